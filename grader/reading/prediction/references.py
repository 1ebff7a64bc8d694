"""Find each place where a passage points at one of the options, whichever way it does so."""

import re

from grader.reading import vocabulary
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.reference import Reference

_ORDINAL = r"(first|second|third|1st|2nd|3rd)\b(?: (?:entry|score|option|one|item|element))?"
_ORDINAL_LIST = re.compile(
    rf"\b{_ORDINAL}(?:\W+(?:then|the)\b)*\W+{_ORDINAL}(?:\W+(?:then|and|the)\b)*\W+{_ORDINAL}", re.IGNORECASE
)
_SAME_OPTION = re.compile(
    r"[\s(),:=|]*(?:(?:the|with|a|score|scores|scored|scoring|of|at|entry|option|has|is|on|for|logit)\b[\s:=]*)*"
)
_MOST_REFERENCES = 60


def find_references(options: Options, start: int, end: int) -> list[Reference]:
    """Every mention of an option, with "the third score (0.5)" as one, and without the scores merely restated."""
    page, size = options.page, len(options.given)
    by_index = options.by_index(start, end)
    by_value = [each for each in options.by_value(options.given, start, end) if _is_a_score(page, each, by_index)]
    by_value = [each for each in by_value if not _is_a_count(page, each, by_value)]
    if _is_plain_ranking(page, by_value, size):
        return by_value
    named = _past_the_naming(options, by_value + by_index + options.by_name(start, end), start, end)
    covered = slots_in(named)
    ordinals = options.by_position(start, end)
    if len(covered | slots_in(ordinals)) < size == 3 and (match := _ORDINAL_LIST.search(page.text, start, end)):
        return [Reference(*match.span(group), (vocabulary.POSITIONS[match[group].lower()],)) for group in (1, 2, 3)]
    described = ordinals + options.by_size(start, end)
    found = named + [each for each in described if _names_an_option(page, each, named, len(covered) == size)]
    top = options.solution.order[0]
    if covered == set(range(size)) - {top}:
        found += [Reference(*place, (top,)) for place in page.find(vocabulary.LEADER, start, min(named).start)[:1]]
    meant = [each for each in sorted(found)[:_MOST_REFERENCES] if not page.is_set_aside(each.start)]
    return _without_restated_scores(page, _merged(page, meant), size)


def slots_in(references: list[Reference]) -> set[int]:
    return {slot for each in references for slot in each.slots}


def _is_a_score(page: Page, number: Reference, indexes: list[Reference]) -> bool:
    """Not a gap, an exponent or a subscript that has the same value."""
    is_exponent = "^" in page.text[number.start - 3 : number.start]
    is_subscript = any(each.start <= number.start < each.end for each in indexes)
    return not (is_exponent or is_subscript or page.is_in(vocabulary.SIZE_OF_A_GAP, number.start))


def _is_a_count(page: Page, number: Reference, references: list[Reference]) -> bool:
    """Where a sentence has already written the score 4, its "four" is something else."""
    earlier = (each for each in references if page.sentences.start(number.start) <= each.start < number.start)
    return page.text[number.start].isalpha() and any(
        each.slots == number.slots and not page.text[each.start].isalpha() for each in earlier
    )


def _past_the_naming(options: Options, references: list[Reference], start: int, end: int) -> list[Reference]:
    """To give the options their names is not to rank them."""
    opening, closing = options.naming.place
    if not start <= opening < closing <= end or options.page.has_any(vocabulary.RANKING_WORDS, opening, closing):
        return references
    others = [each for each in references if not opening <= each.start < closing]
    return others if len({each.slots for each in others}) > 1 else references


def _merged(page: Page, references: list[Reference]) -> list[Reference]:
    merged: list[Reference] = []
    for each in references:
        if merged and _is_same_mention(page, merged[-1], each):
            merged[-1] = Reference(merged[-1].start, each.end, min(merged[-1].slots, each.slots, key=len))
        else:
            merged.append(each)
    return merged


def _is_same_mention(page: Page, left: Reference, right: Reference) -> bool:
    if set(left.slots).isdisjoint(right.slots) or min(len(left.slots), len(right.slots)) > 1:
        return False
    is_its_score = page.last(vocabulary.SCORE, left.end, right.start) > right.start - 6
    return (is_its_score and 6 < right.start - left.end < 30) or _stand_together(page, left, right)


def _stand_together(page: Page, left: Reference, right: Reference) -> bool:
    return bool(_SAME_OPTION.fullmatch(page.text, left.end, right.start))


def _is_plain_ranking(page: Page, references: list[Reference], size: int) -> bool:
    """The usual case: the first scores mentioned are all of them, side by side and not in the prompt's order."""
    group = references[:size]
    slots = [each.slots[0] for each in group]
    is_compact = len(set(slots)) == size and group[-1].start - group[0].end < 40 and not page.is_example(group[0].start)
    return is_compact and slots != sorted(slots) and not page.is_question(group[0].start)


def _names_an_option(page: Page, ordinal: Reference, named: list[Reference], all_are_named: bool) -> bool:
    """In "the third (0.5)" it does; in "-3 the last" and "the middle one goes to 0.5" it is a rank."""
    following = (each for each in named if each.slots == ordinal.slots and 0 <= each.start - ordinal.end < 14)
    if any(_stand_together(page, ordinal, each) for each in following):
        return True
    if not all_are_named and " " in page.text[ordinal.start : ordinal.end]:
        return True
    start, end = page.clauses.around(ordinal.start)
    return not any(start <= each.start < (end if all_are_named else ordinal.start) for each in named)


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
    if page.has_any(vocabulary.RANKING_WORDS, start, end):
        return True
    opening = page.lead_in(start)
    if [word for word in page.words(start - 7, start) if word.isalpha()][-1:] in (["for"], ["with"], ["given"]):
        return False
    ordering = max(page.last(cue, opening, start) for cue in vocabulary.ORDERING_WORDS)
    ordering = max(ordering, page.last(vocabulary.EXPECTATION, max(opening, start - 16), start))
    naming = page.last(vocabulary.SCORE, opening, start)
    follows_the_scores = page.find(vocabulary.SAME_ORDER, opening, start) and "[" not in page.text[start - 2 : start]
    return ordering >= 0 and (ordering > naming or bool(follows_the_scores))
