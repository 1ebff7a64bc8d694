"""Decide which score each member of a run is given to: by its label, else by the order in which things were listed."""

import re
from collections.abc import Iterator, Sequence

from grader.reading import vocabulary
from grader.reading.numbers.arrangement import is_list
from grader.reading.numbers.runs import Aligner, Run
from grader.reading.options import Options
from grader.reading.reference import Reference, distinct_slots

_TRAILING_LABEL = re.compile(
    r"[\s\w]{0,12}?(?:\(|\b(?:for|to|on|from|what)\b)\s*(?:(?:the|each|a|its|score|scores|of|option|logit|poor|for)\s+)*\W?",
    re.IGNORECASE,
)


_LEADING_LABEL = re.compile(
    r"\W{0,4}(?:(?:gets|has|is|takes|keeps|receives|ends up with|should be|share|about|only|still|just)\b\W{0,4}){0,3}"
)


def assign_slots(runs: list[Run], aligner: Aligner, options: Options) -> None:
    listing: Run | None = None
    for run in runs:
        if run.members[0].slot is not None:
            continue
        by_value = [slot for _, slot in aligner.match(run.row, run.members)]
        slots: Sequence[int | None] = by_value
        if run.row.role in ("weight", "share") and all(mention.exponent is None for mention in run.members):
            orders = _labelled(run, runs, options) or _listed(run, listing, options)
            orders = [order for order in orders if max(order) < len(run.row.values)]
            slots = max(orders, key=lambda order: _agreement(run, order, by_value), default=by_value)
        unused = (slot for slot in range(len(run.row.values)) if slot not in slots)
        for mention, slot in zip(run.members, slots, strict=True):
            mention.slot = next(unused) if slot is None else slot
        is_a_ranking = run.row.role == "score" and options.page.in_sentence(vocabulary.EXPECTATION, run.start)
        if run.row.role in ("score", "weight") and run.is_full and not (is_a_ranking and listing):
            listing = run


def _agreement(run: Run, order: Sequence[int], by_value: list[int | None]) -> int:
    values = run.row.values
    return sum(other is not None and values[slot] == values[other] for slot, other in zip(order, by_value, strict=True))


def _labelled(run: Run, runs: list[Run], options: Options) -> list[list[int]]:
    """The readings of the labels beside the members, from the most explicit kind of label that covers them all."""
    page = options.page
    if orders := _labelled_by_column_heads(run, options):
        return orders
    if len(run.members) > 1 and page.lines.together(run.start, run.end - 1) and is_list(page, run.members):
        return []
    start, end = page.sentences.start(run.start), page.sentences.end(run.end - 1)
    for kinds in _kinds_of_label(run, runs, options, start, end):
        if orders := [order for references in kinds if references and (order := _attach(run, references, options))]:
            return orders
    return []


def _labelled_by_column_heads(run: Run, options: Options) -> list[list[int]]:
    heads = [head for mention in run.members if (head := options.page.column_head(mention.start))]
    if len(heads) < len(run.members) or len(set(heads)) < 2:
        return []
    for kinds in _kinds_of_label(run, [], options, min(heads)[0], max(heads)[1]):
        labels = ([_first_within(references, *head) for head in heads] for references in kinds)
        if orders := list(filter(None, map(distinct_slots, labels))):
            return orders
    return []


def _first_within(references: list[Reference], start: int, end: int) -> tuple[int, ...]:
    return next((each.slots for each in references if start <= each.start < end), ())


def _kinds_of_label(
    run: Run, runs: list[Run], options: Options, start: int, end: int
) -> Iterator[list[list[Reference]]]:
    page, given = options.page, run.row.route.given
    scales = given, tuple(score - max(given) for score in given)
    by_score = [options.by_value(scores, start, end) for scores in scales]
    if page.has_tables and given == options.given and "".join(page.words(start, run.start)[1:2]).isalpha():
        yield [options.by_name(start, end)]  # A row's name outranks the score that the row gives it.
    yield by_score
    if len(run.members) < len(given):
        return
    yield [options.by_name(start, end) if given == options.given else [], options.by_index(start, end)]
    ranks = options.by_rank(start, end, tuple(sorted(range(len(given)), key=lambda slot: -given[slot])))
    yield [
        options.by_position(start, end, bare=True),
        options.by_position(start, end),
        ranks,
        *(sorted(references + ranks) for references in by_score if references),
    ]
    if run.row.role == "share":
        beside = (other for other in runs if other.row.role == "weight" and other.start < end and other.end > start)
        weights = (each for other in beside for each in other.members if each.start >= start)
        yield [sorted(Reference(each.start, each.end, (each.slot,)) for each in weights if each.slot is not None)]


def _attach(run: Run, references: list[Reference], options: Options) -> list[int] | None:
    page, members = options.page, run.members
    if len(members) < len(run.row.values) and run.row.role == "weight":
        return None
    edges = [0, *(mention.end for mention in members)]
    trailing: list[tuple[int, ...]] = []
    leading: list[tuple[int, ...]] = []
    for place, mention in enumerate(members):
        sentence_start, sentence_end = page.sentences.around(mention.start)
        limit = min(sentence_end, members[place + 1].start) if place + 1 < len(members) else sentence_end
        after = next((each for each in references if mention.end <= each.start < limit), None)
        is_trailing = after and _TRAILING_LABEL.fullmatch(
            page.text, mention.end, after.start + (page.text[after.start] == "(")
        )
        trailing.append(after.slots if after and is_trailing else ())
        before = [each for each in references if max(edges[place], sentence_start) <= each.start < mention.start]
        # A part of a run takes only a label that is right beside it.
        is_leading = before and (
            len(members) == len(run.row.values)
            or (len(before) == 1 and _LEADING_LABEL.fullmatch(page.text, before[0].end, mention.start))
        )
        leading.append(before[-1].slots if is_leading else ())
    mixed = [after_it or before_it for after_it, before_it in zip(trailing, leading, strict=True)]
    return next(filter(None, map(distinct_slots, (trailing, leading, mixed))), None)


def _listed(run: Run, listing: Run | None, options: Options) -> list[list[int]]:
    """The orders that an unlabelled run may be in."""
    page, given = options.page, run.row.route.given
    is_in_order = is_list(page, run.members) or len({each.form for each in run.members} - {"plain"}) == 1
    if len(run.members) < len(given) or run.row.role == "weight" or not is_in_order:
        return []
    orders = [list(range(len(given)))]
    sentence = page.sentences.around(run.start)
    is_respective = "respectively" in page.text[slice(*sentence)]
    named = options.by_name(sentence[0], run.start) if is_respective and given == options.given else []
    if len(named) >= len(given) and (slots := distinct_slots([each.slots for each in named[-len(given) :]])):
        return [slots]
    if listing and listing.row.route.given == given:
        listed = [mention.slot for mention in listing.members if mention.slot is not None]
        is_table = "|" in page.text[slice(*page.lines.around(run.start))]
        if (is_table and page.blocks.together(listing.start, run.start)) or (
            is_respective and listing.start >= sentence[0]
        ):
            return [listed]
        orders.append(listed)
    ranked = sorted(orders[0], key=lambda slot: -given[slot])
    start = page.sentences.start(max(sentence[0] - 2, 0))
    if page.find(vocabulary.DESCENDING, start, sentence[1]):
        orders.append(ranked)
    if page.find(vocabulary.ASCENDING, start, sentence[1]):
        orders.append(ranked[::-1])
    return orders
