"""Read a predicted order out of a passage.

Each thing said ("4 wins", "0.5 beats -3", "-3 comes last") rules some orders out, until only one is left.
"""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.options import Options, Reference
from grader.reading.page import Page

Order = tuple[int, ...]

_BARE_LIST = re.compile(r"[\s,()\[\]|•]*(?:and )?(?:the |score )*")
_ORDINAL = r"(first|second|third|1st|2nd|3rd)\b(?: (?:entry|score|option|one|item|element))?"
_ORDINAL_LIST = re.compile(
    rf"\b{_ORDINAL}(?:\W+(?:then|the)\b)*\W+{_ORDINAL}(?:\W+(?:then|and|the)\b)*\W+{_ORDINAL}", re.IGNORECASE
)
_SAME_OPTION = re.compile(
    r"[\s(),:=|]*(?:(?:the|with|a|score|scores|scored|scoring|of|at|entry|option|has|is|on|for|logit)\b[\s:=]*)*"
)
_MOST_REFERENCES = 60


class Ranking(NamedTuple):
    slots: Order
    start: int
    end: int


class _Constraint(NamedTuple):
    start: int
    end: int
    allows: Callable[[Order], bool]


def read_ranking(
    options: Options, start: int, end: int, guessed: list[Ranking], beside_a_guess: bool = False
) -> Ranking | None:
    """The full order if the passage settles it, else the leader alone. `guessed` are orders implied by figures."""
    references = _references(options, start, end)
    stated = sorted([*_places(options, references), *_comparisons(options, references)], key=lambda each: each.end)
    implied = [_exactly(ranking) for ranking in guessed if start <= ranking.start < end]
    if len(set(options.given)) == 1 and (tie := options.page.find(vocabulary.TIED, start, end)):
        return Ranking(options.solution.order, *tie[0])
    orders = _possible_orders(options.given)
    used: list[_Constraint] = []
    for constraint in (*stated, *implied, *_order_of_mention(options, references, beside_a_guess or bool(stated))):
        allowed = [order for order in orders if constraint.allows(order)]
        if 0 < len(allowed) < len(orders):
            orders = allowed
            used.append(constraint)
        if len(orders) == 1 and used:
            return Ranking(orders[0], min(each.start for each in used), max(each.end for each in used))
    if used and len({options.given[order[0]] for order in orders}) == 1:
        return Ranking(orders[0][:1], used[0].start, max(used[0].end, used[-1].end))
    return None


@lru_cache(maxsize=256)
def _possible_orders(scores: tuple[Decimal, ...]) -> list[Order]:
    """Tied scores stay together."""
    groups = [[slot for slot, score in enumerate(scores) if score == value] for value in dict.fromkeys(scores)]
    return [tuple(slot for group in order for slot in group) for order in permutations(groups)]


def _exactly(ranking: Ranking) -> _Constraint:
    return _Constraint(ranking.start, ranking.end, lambda order: order == ranking.slots)


def _references(options: Options, start: int, end: int) -> list[Reference]:
    """Every mention of an option, with "the third score (0.5)" as one, and without the scores merely restated."""
    page = options.page
    by_value = [
        each
        for each in options.by_value(options.given, start, end)
        if not page.is_in(vocabulary.SIZE_OF_A_GAP, each.start) and "^" not in page.text[each.start - 3 : each.start]
    ]
    by_index = options.by_index(start, end)
    by_value = [each for each in by_value if not any(other.start <= each.start < other.end for other in by_index)]
    if _is_plain_ranking(page, by_value, len(options.given)):
        return by_value
    named = by_value + by_index + options.by_name(start, end)
    opening, closing = options.naming[1]
    if start <= opening < closing <= end and not any(
        page.find(cue, opening, closing) for cue in vocabulary.RANKING_WORDS
    ):
        after_naming = [each for each in named if not opening <= each.start < closing]
        named = after_naming if len({each.slots for each in after_naming}) > 1 else named
    is_named = {slot for each in named for slot in each.slots}
    by_position = [
        each
        for each in options.by_position(start, end) + options.by_size(start, end)
        if _names_an_option(page, each, named, len(is_named) == len(options.given))
    ]
    is_uncovered = len(is_named | {each.slots[0] for each in options.by_position(start, end)}) < len(options.given) == 3
    if is_uncovered and (match := _ORDINAL_LIST.search(page.text, start, end)):
        return [Reference(*match.span(group), (vocabulary.POSITIONS[match[group].lower()],)) for group in (1, 2, 3)]
    top = options.solution.order[0]
    if is_named == set(range(len(options.given))) - {top}:
        named += [Reference(*found, (top,)) for found in page.find(vocabulary.LEADER, start, min(named).start)[:1]]
    merged: list[Reference] = []
    for each in sorted(named + by_position)[:_MOST_REFERENCES]:
        if page.is_example(each.start) or page.is_question(each.start) or page.is_source_code(each.start):
            continue
        if (
            merged
            and set(merged[-1].slots) & set(each.slots)
            and (
                _SAME_OPTION.fullmatch(page.text, merged[-1].end, each.start)
                or page.last(vocabulary.SCORE, merged[-1].end, each.start)
                > each.start - 6
                > merged[-1].end
                > each.start - 30
            )
        ):
            if len(each.slots) == 1 or len(merged[-1].slots) == 1:
                merged[-1] = Reference(merged[-1].start, each.end, min(merged[-1].slots, each.slots, key=len))
                continue
        merged.append(each)
    return _without_restated_scores(page, merged, len(options.given))


def _is_plain_ranking(page: Page, references: list[Reference], size: int) -> bool:
    """The usual case: the first scores mentioned are all of them, side by side and not in the prompt's order."""
    group = references[:size]
    slots = [each.slots[0] for each in group]
    is_compact = len(set(slots)) == size and group[-1].start - group[0].end < 40 and not page.is_example(group[0].start)
    return is_compact and slots != sorted(slots) and not page.is_question(group[0].start)


def _names_an_option(page: Page, ordinal: Reference, named: list[Reference], all_are_named: bool) -> bool:
    """In "the third (0.5)" it does; in "-3 the last" and "the middle one goes to 0.5" it is a rank."""
    if any(
        each.slots == ordinal.slots
        and 0 <= each.start - ordinal.end < 14
        and _SAME_OPTION.fullmatch(page.text, ordinal.end, each.start)
        for each in named
    ):
        return True
    start, end = page.clauses.around(ordinal.start)
    return not any(start <= each.start < (end if all_are_named else ordinal.start) for each in named) or (
        not all_are_named and " " in page.text[ordinal.start : ordinal.end]
    )


def _without_restated_scores(page: Page, references: list[Reference], size: int) -> list[Reference]:
    kept: list[Reference] = []
    place = 0
    while place < len(references):
        group = references[place : place + size]
        in_given_order = len(group) == size and all(slot in each.slots for slot, each in enumerate(group))
        if in_given_order and group[-1].start - group[0].end < 80 and not _is_offered_as_ranking(page, group):
            place += size
        else:
            kept.append(references[place])
            place += 1
    return kept


def _is_offered_as_ranking(page: Page, group: list[Reference]) -> bool:
    start, end = group[0].start, group[-1].end
    if any(page.find(cue, start, end) for cue in vocabulary.RANKING_WORDS):
        return True
    opening = page.lead_in(start)
    if [word for word in page.words(start - 7, start) if word.isalpha()][-1:] in (["for"], ["with"], ["given"]):
        return False
    ordering = max(
        page.last(cue, opening, start) for cue in (vocabulary.ORDER, vocabulary.DESCENDING, vocabulary.ASCENDING)
    )
    ordering = max(ordering, page.last(vocabulary.EXPECTATION, max(opening, start - 16), start))
    naming = page.last(vocabulary.SCORE, opening, start)
    follows_the_scores = page.find(vocabulary.SAME_ORDER, opening, start) and "[" not in page.text[start - 2 : start]
    return ordering >= 0 and (ordering > naming or bool(follows_the_scores))


def _places(options: Options, references: list[Reference]) -> Iterator[_Constraint]:
    page, size = options.page, len(options.given)
    for index, reference in enumerate(references):
        if _is_paired(page, references, index) and len(reference.slots) == 1:
            continue
        start, end = _own_words(page, references, index)
        cues = ((vocabulary.FIRST_PLACE, 0), (vocabulary.MIDDLE_PLACE, 1), (vocabulary.LAST_PLACE, size - 1))
        found = [
            (
                first - reference.end if first >= reference.end else reference.start - last + 2,
                first - last,
                place,
                first,
                last,
            )
            for cue, place in cues
            for first, last in page.find(cue, start, end)
            if not (reference.start <= first < reference.end or page.is_negated(first, reach=12))
            if not any(page.is_in(cue, first) for cue in (vocabulary.ASCENDING, vocabulary.DESCENDING))
            if not (
                page.is_in(vocabulary.NOT_A_PLACE, first) or (place != 1 and page.is_in(vocabulary.MIDDLE_PLACE, first))
            )
        ]
        if found:
            *_, place, first, last = min(found)
            yield _Constraint(min(first, reference.start), max(last, reference.end), _is_at(reference, place))


def _is_at(reference: Reference, place: int) -> Callable[[Order], bool]:
    return lambda order: order[place] in reference.slots


def _own_words(page: Page, references: list[Reference], index: int) -> tuple[int, int]:
    """The option's clause, widened over a colon or bracket ("Runner-up: 0.5"), and short of its neighbours."""
    reference = references[index]
    start, end = page.clauses.around(reference.start)[0], page.clauses.around(reference.end - 1)[1]
    opening, closing = page.sentences.around(reference.start)
    if start > opening and page.text[start - 1] in ":(|—" and len(page.words(start, reference.start)) < 4:
        start = max(page.clauses.around(start - 2)[0], opening)
    if page.text[end - 1 : end] in (")", "|", ":") and end - reference.end < 4:
        end = min(page.clauses.around(min(end + 1, len(page.text)))[1], closing)
    if page.words(end - 1, end + 12)[:2] in (["and", "will"], ["and", "comes"], ["and", "should"], ["and", "finishes"]):
        end = page.clauses.around(end + 1)[1]
    if index and references[index - 1].end > start:
        start = reference.start
    return start, min(end, references[index + 1].start) if index + 1 < len(references) else end


def _is_paired(page: Page, references: list[Reference], index: int) -> bool:
    """In "0.5 and -3 share the scraps", neither is ranked; in "followed by 0.5 and -3", both are."""
    for first in (index - 1, index):
        if 0 <= first < len(references) - 1:
            left, right = references[first], references[first + 1]
            if left.slots != right.slots and page.words(left.end, right.start) in (["and"], ["and", "the"], ["or"]):
                is_in_a_list = first > 0 and left.start - references[first - 1].end < 3
                is_ranked = any(
                    page.find(cue, left.start - 18, left.start) for cue in (vocabulary.MIDDLE_PLACE, vocabulary.THEN)
                )
                return not (is_in_a_list or is_ranked or "respectively" in page.words(right.end, right.end + 50))
    return False


def _comparisons(options: Options, references: list[Reference]) -> Iterator[_Constraint]:
    page = options.page
    for left, right in pairwise(references):
        if left.slots == right.slots or page.sentences.number(left.start) != page.sentences.number(right.start):
            continue
        start = max(left.end, right.start - 24)
        if page.find(vocabulary.NEGATION, start, right.start) or page.is_negated(left.start, reach=12):
            continue
        above, below, then = (
            page.last(cue, start, right.start)
            for cue in (vocabulary.RANKS_ABOVE, vocabulary.RANKS_BELOW, vocabulary.THEN)
        )
        is_sequence = then > max(above, below) or (
            _BARE_LIST.fullmatch(page.text, left.end, right.start) and _is_announced(page, left.start)
        )
        if is_sequence and not _is_paired(page, references, references.index(right)):
            is_rising = page.find(vocabulary.ASCENDING, page.lead_in(left.start), page.sentences.around(right.start)[1])
            is_rising = is_rising or page.find(vocabulary.LAST_PLACE, left.end, right.start - 8)
            yield _outranks(right, left) if is_rising else _outranks(left, right)
        elif (
            max(above, below) >= 0
            and not any(mark in page.prose[max(above, below) : right.start] for mark in ",;(")
            and "and" not in page.words(max(above, below), right.start)
        ):
            yield _outranks(left, right) if above > below else _outranks(right, left)


def _is_announced(page: Page, position: int) -> bool:
    """A bare list is a ranking only after words that say so."""
    start = page.lead_in(
        page.sentences.around(position)[0] if position - page.sentences.around(position)[0] < 12 else position
    )
    cues = (
        vocabulary.ORDER,
        vocabulary.EXPECTATION,
        vocabulary.DESCENDING,
        vocabulary.ASCENDING,
        vocabulary.THEN,
        vocabulary.LIKELIHOOD,
    )
    return any(page.find(cue, start, position) for cue in cues)


def _outranks(higher: Reference, lower: Reference) -> _Constraint:
    return _Constraint(
        min(higher.start, lower.start),
        max(higher.end, lower.end),
        lambda order: min(map(order.index, higher.slots)) < max(map(order.index, lower.slots)),
    )


def _order_of_mention(options: Options, references: list[Reference], is_ranking: bool) -> Iterator[_Constraint]:
    """Where the words leave it open ("4 wins, 0.5 gets crumbs, -3 gets dust"), options come up best first."""
    page = options.page
    single = [each for index, each in enumerate(references) if not _is_paired(page, references, index)]
    for first in range(len(single)):
        group = single[first : first + len(options.given)]
        if (
            len({slot for each in group for slot in each.slots}) < len(options.given)
            or group[-1].start - group[0].end > 300
        ):
            continue
        opening = page.blocks.around(max(page.blocks.around(group[0].start)[0] - 3, 0))[0]
        if (
            is_ranking
            or page.find(vocabulary.EXPECTATION, opening, group[0].start)
            or page.find(vocabulary.ORDER, opening, group[0].start)
        ):
            is_rising = page.find(vocabulary.ASCENDING, opening, group[0].start)
            yield from (
                _outranks(*(pair[::-1] if is_rising else pair))
                for pair in pairwise(group)
                if pair[0].slots != pair[1].slots
            )
            return
