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
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.prediction.references import find_references, slots_in
from grader.reading.reference import Reference

Order = tuple[int, ...]

_BARE_LIST = re.compile(r"[\s,/()\[\]|•]*(?:and )?(?:the |score )*")
_BREAK = re.compile(r"[,;(]|\band\b", re.IGNORECASE)


class Ranking(NamedTuple):
    slots: Order
    start: int
    end: int

    @property
    def is_full(self) -> bool:
        """Whether it gives more than the leader."""
        return len(self.slots) > 1


class _Constraint(NamedTuple):
    start: int
    end: int
    allows: Callable[[Order], bool]


def read_ranking(
    options: Options, start: int, end: int, guessed: list[Ranking], beside_a_guess: bool = False
) -> Ranking | None:
    """The full order if the passage settles it, else the leader alone. `guessed` are orders implied by figures."""
    references = find_references(options, start, end)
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


def _places(options: Options, references: list[Reference]) -> Iterator[_Constraint]:
    page = options.page
    cues = (vocabulary.FIRST_PLACE, 0), (vocabulary.MIDDLE_PLACE, 1), (vocabulary.LAST_PLACE, len(options.given) - 1)
    for index, reference in enumerate(references):
        is_compared = not {"<", ">"}.isdisjoint(page.words(reference.end, reference.end + 3)[:1])
        if is_compared or (_is_paired(page, references, index) and len(reference.slots) == 1):
            continue
        start, end = _own_words(page, references, index)
        nearest_first = sorted(
            (_distance(reference, first, last), first - last, place, first, last)
            for cue, place in cues
            for first, last in page.find(cue, start, end)
            if not reference.start <= first < reference.end and _is_a_place(page, first, place)
        )
        for *_, place, first, last in nearest_first[:1]:
            yield _Constraint(min(first, reference.start), max(last, reference.end), _is_at(reference, place))


def _distance(reference: Reference, first: int, last: int) -> int:
    """A word after the option is a little likelier to be about it than one before."""
    return first - reference.end if first >= reference.end else reference.start - last + 2


def _is_a_place(page: Page, position: int, place: int) -> bool:
    """Not the "highest" of "highest to lowest" or of "second highest"."""
    longer = [vocabulary.ASCENDING, vocabulary.DESCENDING, vocabulary.NOT_A_PLACE]
    longer += [vocabulary.MIDDLE_PLACE] if place != 1 else []
    return not (page.is_negated(position, reach=12) or any(page.is_in(cue, position) for cue in longer))


def _is_at(reference: Reference, place: int) -> Callable[[Order], bool]:
    return lambda order: order[place] in reference.slots


def _own_words(page: Page, references: list[Reference], index: int) -> tuple[int, int]:
    """The option's clause, widened over a colon or bracket ("Runner-up: 0.5"), and short of its neighbours."""
    reference = references[index]
    start, end = page.clauses.start(reference.start), page.clauses.end(reference.end - 1)
    opening, closing = page.sentences.around(reference.start)
    if start > opening and page.text[start - 1] in ":(|—" and len(page.words(start, reference.start)) < 4:
        start = max(page.clauses.start(start - 2), opening)
    if page.text[end - 1 : end] in (")", "|", ":") and end - reference.end < 4:
        end = min(page.clauses.end(min(end + 1, len(page.text))), closing)
    if page.words(end - 1, end + 12)[:2] in (["and", "will"], ["and", "comes"], ["and", "should"], ["and", "finishes"]):
        end = page.clauses.end(end + 1)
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
                is_ranked = page.has_any((vocabulary.MIDDLE_PLACE, vocabulary.THEN), left.start - 18, left.start)
                return not (is_in_a_list or is_ranked or "respectively" in page.words(right.end, right.end + 50))
    return False


def _comparisons(options: Options, references: list[Reference]) -> Iterator[_Constraint]:
    page = options.page
    for index, (left, right) in enumerate(pairwise(references), 1):
        if left.slots == right.slots or not page.sentences.together(left.start, right.start):
            continue
        start = max(left.end, right.start - 24)
        if page.find(vocabulary.NEGATION, start, right.start) or page.is_negated(left.start, reach=12):
            continue
        if index > 1 and _keeps_its_subject(page, references[index - 2], left, right):
            left = references[index - 2]
        links = vocabulary.RANKS_ABOVE, vocabulary.RANKS_BELOW, vocabulary.THEN
        above, below, then = (page.last(cue, start, right.start) for cue in links)
        is_listed = _BARE_LIST.fullmatch(page.text, left.end, right.start) and _is_announced(page, left.start)
        if (then > max(above, below) or is_listed) and not _is_paired(page, references, index):
            yield _outranks(right, left) if _is_rising(page, left, right) else _outranks(left, right)
        elif max(above, below) >= 0 and not _BREAK.search(page.prose, max(above, below), right.start):
            yield _outranks(left, right) if above > below else _outranks(right, left)


def _keeps_its_subject(page: Page, subject: Reference, left: Reference, right: Reference) -> bool:
    """In "0.5 loses to 4 but beats -3", it is 0.5 that beats -3."""
    cues = vocabulary.RANKS_ABOVE, vocabulary.RANKS_BELOW
    is_joined = page.words(left.end, right.start)[:1] in (["but"], ["and"]) and right.start - left.end < 24
    both_compare = page.has_any(cues, subject.end, left.start) and page.has_any(cues, left.end, right.start)
    return is_joined and both_compare and page.sentences.together(subject.start, right.start)


def _is_rising(page: Page, left: Reference, right: Reference) -> bool:
    is_said_to = page.find(vocabulary.ASCENDING, page.lead_in(left.start), page.sentences.end(right.start))
    return bool(is_said_to or page.find(vocabulary.LAST_PLACE, left.end, right.start - 8))


def _is_announced(page: Page, position: int) -> bool:
    """A bare list is a ranking only after words that say so."""
    opening = page.sentences.start(position)
    start = page.lead_in(opening if position - opening < 12 else position)
    cues = *vocabulary.ORDERING_WORDS, vocabulary.EXPECTATION, vocabulary.THEN, vocabulary.LIKELIHOOD
    return page.has_any(cues, start, position)


def _outranks(higher: Reference, lower: Reference) -> _Constraint:
    return _Constraint(
        min(higher.start, lower.start),
        max(higher.end, lower.end),
        lambda order: min(map(order.index, higher.slots)) < max(map(order.index, lower.slots)),
    )


def _order_of_mention(options: Options, references: list[Reference], is_ranking: bool) -> Iterator[_Constraint]:
    """Where the words leave it open ("4 wins, 0.5 gets crumbs, -3 gets dust"), options come up best first."""
    page, size = options.page, len(options.given)
    single = [each for index, each in enumerate(references) if not _is_paired(page, references, index)]
    for first in range(len(single)):
        group = single[first : first + size]
        if len(slots_in(group)) < size or group[-1].start - group[0].end > 300:
            continue
        lead_up = page.previous_block(group[0].start), group[0].start
        if is_ranking or page.has_any((vocabulary.EXPECTATION, vocabulary.ORDER), *lead_up):
            best_first = group[::-1] if page.find(vocabulary.ASCENDING, *lead_up) else group
            yield from (_outranks(*pair) for pair in pairwise(best_first) if pair[0].slots != pair[1].slots)
            return
