"""Read a predicted order out of a passage."""

import re
from itertools import pairwise
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.options import Options, Reference, distinct_slots
from grader.reading.page import Page

_BARE_LIST = re.compile(r"[\s,()\[\]]*(?:and)?[\s,]*")
_ORDINAL_LIST = re.compile(r"\b(first|second|third|1st|2nd|3rd)\b(?:\W+(?:then\W+)?(first|second|third|1st|2nd|3rd)\b)(?:\W+(?:then\W+|and\W+)?(first|second|third|1st|2nd|3rd)\b)", re.IGNORECASE)


class Ranking(NamedTuple):
    slots: tuple[int, ...]
    start: int
    end: int


def read_ranking(options: Options, start: int, end: int) -> Ranking | None:
    """The fullest order given in this passage, by whichever way of naming the options covers most of them."""
    page, best = options.page, None
    for references in _ways_of_naming(options, start, end):
        references = _without_restated_scores(page, references, len(options.given))
        ranking = _ranked(page, references, options) if references else None
        if ranking and (best is None or len(ranking.slots) > len(best.slots)):
            best = ranking
        if best and len(best.slots) == len(options.given):
            break
    return best


def _ways_of_naming(options: Options, start: int, end: int):  # type: ignore[no-untyped-def]
    page = options.page
    by_value = [
        each
        for each in options.by_value(options.given, start, end)
        if not page.is_in(vocabulary.SIZE_OF_A_GAP, each.start) and "^" not in page.text[each.start - 3 : each.start]
        if not page.is_example(each.start)
    ]
    by_index = options.by_index(start, end)
    yield by_index if len({each.slots for each in by_index}) == len(options.given) and ">" in page.text[start:end] else []
    yield by_value
    by_name = options.by_name(start, end)
    yield by_name
    yield by_index
    by_position = options.by_position(start, end)
    yield by_position
    yield sorted(by_value + by_name + by_position)
    if match := _ORDINAL_LIST.search(page.text, start, end):
        yield [Reference(*match.span(group), (vocabulary.POSITIONS[match[group].lower()],)) for group in (1, 2, 3)]


def _without_restated_scores(page: Page, references: list[Reference], size: int) -> list[Reference]:
    """Drop the scores where they are only listed or named in the prompt's order, and not offered as a ranking."""
    kept: list[Reference] = []
    place = 0
    while place < len(references):
        group = references[place : place + size]
        in_given_order = len(group) == size and all(slot in each.slots for slot, each in enumerate(group))
        if in_given_order and not _is_ranking(page, group):
            place += size
        else:
            kept.append(references[place])
            place += 1
    return kept


def _is_ranking(page: Page, group: list[Reference]) -> bool:
    start, end = group[0].start, group[-1].end
    if any(page.find(cue, start, end) for cue in vocabulary.RANKING_WORDS):
        return True
    sentence = page.sentences.around(start)[0]
    if start - sentence < 4:
        sentence = page.sentences.around(max(sentence - 3, 0))[0]
    ordering = max(page.last(cue, sentence, start) for cue in (vocabulary.ORDER, vocabulary.DESCENDING, vocabulary.ASCENDING))
    if ordering < 0:
        ordering = page.last(vocabulary.EXPECTATION, max(sentence, start - 16), start)
    naming = page.last(vocabulary.SCORE, sentence, start)
    return ordering >= 0 and (ordering > naming or bool(page.find(vocabulary.SAME_ORDER, sentence, start)) and ":" in page.text[naming:start])


def _ranked(page: Page, references: list[Reference], options: Options) -> Ranking | None:
    size = len(options.given)
    chains = [chain for first in range(len(references) - size + 1) if (chain := _chain(page, references[first : first + size]))]
    placed = _by_places(page, references, size)
    if chains and not (placed and len(placed.slots) == size and placed.end < chains[0].start):
        return chains[0]
    return placed


def _chain(page: Page, group: list[Reference]) -> Ranking | None:
    """`4 > 0.5 > -3`, "4, then 0.5, then -3", "4 beats 0.5 beats -3": nothing between the options but links."""
    slots = distinct_slots([each.slots for each in group])
    if slots is None or page.sentences.number(group[0].start) != page.sentences.number(group[-1].start):
        return None
    rising = []
    for left, right in pairwise(group):
        if any(page.find(cue, left.end, right.start) for cue in (vocabulary.MIDDLE_PLACE, vocabulary.LAST_PLACE)) or right.start - left.end > 22:
            return None
        is_below = bool(page.find(vocabulary.RANKS_BELOW, left.end, right.start))
        is_linked = page.find(vocabulary.RANKS_ABOVE, left.end, right.start) or _BARE_LIST.fullmatch(page.text, left.end, right.start)
        if not (is_below or is_linked or page.find(vocabulary.TIED, left.end, right.start)):
            return None
        rising.append(is_below)
    links = [page.text[left.end : right.start] for left, right in pairwise(group)]
    if len(set(rising)) > 1 or ("and" in links[-1].split() and "then" not in links[-1] and not _BARE_LIST.fullmatch(links[0])):
        return None
    sentence = page.sentences.around(group[0].start)
    if rising[0] or page.find(vocabulary.ASCENDING, sentence[0] - 3, sentence[1]):
        slots.reverse()
    return Ranking(tuple(slots), group[0].start, group[-1].end)


def _by_places(page: Page, references: list[Reference], size: int) -> Ranking | None:
    """Options given a place in words keep it; the others follow in the order in which they come up."""
    places: dict[int, int] = {}
    unplaced: list[int] = []
    used: list[Reference] = []
    for index, reference in enumerate(references):
        slot = next((slot for slot in reference.slots if slot not in places and slot not in unplaced), reference.slots[0])
        if slot in places:
            continue
        left = references[index - 1].end if index else 0
        right = references[index + 1].start if index + 1 < len(references) else len(page.text)
        if _is_paired(page, references, index):
            continue
        place = _place(page, reference, (left, right), size)
        if place is not None and (place not in places.values() or len(reference.slots) > 1):
            places[slot] = place
            unplaced = [other for other in unplaced if other != slot]
        elif slot not in unplaced:
            unplaced.append(slot)
        else:
            continue
        used.append(reference)
        if len(places) == size:
            break
    if not places and len(unplaced) < size:
        return None
    free = [place for place in range(size) if place not in places.values()]
    if len(places) + len(unplaced) == size or len(places) == size - 1:
        unplaced += [slot for slot in range(size) if slot not in places and slot not in unplaced]
        places |= dict(zip(unplaced, free[-len(unplaced) :], strict=False))
    elif 0 not in places.values():
        return None
    ordered = sorted(places, key=places.__getitem__)
    return Ranking(tuple(ordered if len(ordered) == size else ordered[:1]), used[0].start, used[-1].end)


def _is_paired(page: Page, references: list[Reference], index: int) -> bool:
    """ "0.5 and -3 share the scraps" does not rank the two."""
    for first in (index - 1, index):
        if first >= 0 and first + 1 < len(references):
            left, right = references[first], references[first + 1]
            if left.slots != right.slots and page.words(left.end, right.start) in (["and"], ["and", "the"], ["or"]):
                before = page.words(max(page.clauses.around(left.start)[0], left.start - 20), left.start)
                is_second_of_three = first > 0 and (left.start - references[first - 1].end < 4 or "by" in before or "then" in before)
                return not is_second_of_three and not any(page.find(cue, left.start - 20, left.start) for cue in (vocabulary.MIDDLE_PLACE, vocabulary.RANKS_ABOVE))
    return False


def _place(page: Page, reference: Reference, neighbours: Range, size: int) -> int | None:
    """The place that the nearest rank word in this option's own clause gives it."""
    start, end = page.clauses.around(reference.start)
    if not page.words(start, reference.start) or page.text[start - 1] == "(":
        # "Runner-up: 0.5" and "the leader (4)": the word stands just outside the clause.
        line_start = page.sentences.around(reference.start)[0]
        if page.text[start - 1] in ":(|" and start > line_start:
            start = page.clauses.around(start - 2)[0]
    if page.text[end - 1 : end] in (")", "|", ":") and end - reference.end < 4:
        end = min(page.clauses.around(min(end + 1, len(page.text)))[1], page.sentences.around(reference.start)[1])
    start, end = max(start, neighbours[0]), min(end, neighbours[1])
    found = [
        (first - reference.end if first >= reference.end else reference.start - last + 2, -last + first, place)
        for cue, place in ((vocabulary.FIRST_PLACE, 0), (vocabulary.MIDDLE_PLACE, 1), (vocabulary.LAST_PLACE, size - 1))
        for first, last in page.find(cue, start, end)
        if not (reference.start <= first < reference.end or page.is_negated(first, reach=12))
        if not (place == 0 and page.is_in(vocabulary.MIDDLE_PLACE, first)) and not page.is_in(vocabulary.NOT_A_PLACE, first)
    ]
    return min(found)[2] if found else None
