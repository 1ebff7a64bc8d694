"""Group numbers into runs (a list, a row, a column) and align each run with a row of the solution.

A run is chosen by how well it fits as a whole, so that a wrong number takes its role from its neighbours.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from grader import limits
from grader.reading import vocabulary
from grader.reading.divisions import starting_within
from grader.reading.mentions import Mention, bound_on, is_value_of_e
from grader.reading.numbers.arrangement import (
    ONE_BLOCK,
    REGULAR,
    Arrangement,
    Members,
    is_list,
    is_mentioned,
    role_in_words,
)
from grader.reading.numbers.rows import COARSE, RIGHT, Fits, Row, fits
from grader.reading.page import Page

FORMS_RULED_OUT = {
    "score": {"power", "quotient", "product", "sum", "bottom", "range"},
    "weight": {"exponent", "bottom", "range"},
    "share": {"exponent", "power", "bottom", "top", "sum", "range"},
    "total": {"exponent", "power", "range", "word"},
}

# A run's worth is 3 for a perfect fit, plus its regularity, plus or minus what the words around it say.
_ENOUGH = 2.4
_WHOLE = 0.85
_LONGEST_STRIDE = 10
_RIVAL_REACH = 120
_IN_ORDER = [(slot,) for slot in range(limits.SCORES)]
_ROUNDING_OF_A_SUM = Decimal("0.02")


class Run:
    __slots__ = ("end", "members", "row", "start")

    def __init__(self, row: Row, members: Members) -> None:
        self.row = row
        self.take(members)

    @property
    def is_whole(self) -> bool:
        """Tied scores may share one figure."""
        return len(self.members) >= len(set(self.row.values))

    @property
    def is_full(self) -> bool:
        return len(self.members) == len(self.row.values)

    def take(self, members: Members) -> None:
        for mention in members:
            mention.role = self.row.role
        self.members, self.start, self.end = members, members[0].start, members[-1].end


class _Candidate(NamedTuple):
    worth: float
    row: Row
    members: Members


def adds_to_one(members: Members) -> bool:
    return abs(sum((mention.number.value for mention in members), Decimal(-1))) <= _ROUNDING_OF_A_SUM


class Aligner:
    def __init__(self, page: Page, mentions: list[Mention], rows: tuple[Row, ...], large_places: list[int]) -> None:
        self.page, self.mentions, self.large_places = page, mentions, large_places
        self.large_from = min(large_places, default=len(page.text))
        self.size = len(rows[0].values)
        self.rows = list(rows)
        self.runs: list[Run] = []
        self.fits: dict[Mention, Fits] = {mention: fits(mention.number, rows) for mention in mentions}
        self.arrangement = Arrangement(page, mentions)
        columns = [column for column in self.arrangement.table_columns() if len(column) >= self.size]
        self._sequences = [mentions, [each for each in mentions if not self._is_a_label(each)], *columns]
        self.is_exhaustive = True
        self._windows: list[Members] | None = None

    def _is_a_label(self, mention: Mention) -> bool:
        """Scores, and bounds in brackets, come and go between the members of a run."""
        page = self.page
        if mention.form in ("exponent", "word") or self.fits[mention].right_roles == {"score"}:
            return True
        is_in_brackets = "(" in page.text[max(mention.start - 12, 0) : mention.start]
        return is_in_brackets and bool(bound_on(page, mention.start, mention.end))

    def add_rows(self, rows: tuple[Row, ...]) -> None:
        self.rows += rows
        for mention in self.mentions:
            if more := fits(mention.number, rows):
                self.fits[mention] = Fits(self.fits[mention] | more)

    def between(self, start: int, end: int) -> list[Mention]:
        return starting_within(self.mentions, start, end)

    def is_known(self, mention: Mention) -> bool:
        return bool(self.fits[mention].right_roles)

    def claim(self, row: Row, members: Members) -> None:
        self.runs.append(Run(row, members))

    def claim_whole_runs(self) -> None:
        """Evenly spaced numbers that between them match every value of a row: plain lists first, as they are surest."""
        side_by_side = self._matching(self.mentions, longest_stride=1)
        lines = self.arrangement.lines
        self._claim_whole((each for each in side_by_side if lines[each[1][0]] == lines[each[1][-1]]), REGULAR)
        spaced = (each for sequence in self._sequences for each in self._matching(sequence, _LONGEST_STRIDE))
        self._claim_whole(dict.fromkeys(spaced), ONE_BLOCK)

    def _matching(self, sequence: list[Mention], longest_stride: int) -> Iterator[tuple[Row, Members]]:
        hits: dict[Row, list[int]] = {}
        for index, mention in enumerate(sequence):
            if mention.role is None:
                for row, (quality, _) in self.fits[mention].items():
                    if quality >= COARSE and row.role != "total" and mention.form not in FORMS_RULED_OUT[row.role]:
                        hits.setdefault(row, []).append(index)
        for row, indexes in hits.items():
            if len(indexes) < (size := len(row.values)):
                continue
            present = set(indexes)
            for place, first in enumerate(indexes[: len(indexes) - size + 1]):
                for second in indexes[place + 1 : place + 5]:
                    stride = second - first
                    if stride > longest_stride:
                        break
                    if present.issuperset(range(second, first + stride * size, stride)):
                        yield row, tuple(sequence[first : first + stride * size : stride])

    def _claim_whole(self, windows: Iterable[tuple[Row, Members]], least_regular: float) -> None:
        self._claim_best(
            _Candidate(self._worth(row, members, fit, regularity), row, members)
            for row, members in windows
            if (fit := self.fit(row, members)) > _WHOLE
            if (regularity := self.arrangement.regularity(members)) >= least_regular
        )

    def claim_flawed_runs(self) -> None:
        """Evenly spaced numbers that mostly match a row."""
        candidates = []
        for members in self.unclaimed_windows():
            for row in dict.fromkeys(
                row for mention in members for row in self.fits[mention] if len(row.values) == self.size
            ):
                if (fit := self.fit(row, members)) * 3 >= 1:
                    regularity = self.arrangement.regularity(members)
                    worth = self._worth(row, members, fit, regularity) + self._backing(row, members, regularity)
                    candidates.append(_Candidate(worth, row, members))
        self._claim_best(candidates)

    def unclaimed_windows(self) -> list[Members]:
        """Every tidy set of evenly spaced numbers that have no role yet."""
        if self._windows is None:
            spaced = dict.fromkeys(each for sequence in self._sequences for each in self._spaced(sequence))
            self.is_exhaustive = len(spaced) <= limits.LOOSE_RUNS
            considered = islice(spaced, limits.LOOSE_RUNS)
            self._windows = [members for members in considered if self.arrangement.regularity(members) > ONE_BLOCK]
        return [members for members in self._windows if not any(mention.role for mention in members)]

    def _spaced(self, sequence: list[Mention]) -> Iterator[Members]:
        free = [index for index, mention in enumerate(sequence) if mention.role is None]
        is_free = set(free).issuperset
        for place, first in enumerate(free):
            for second in free[place + 1 : place + 1 + _LONGEST_STRIDE]:
                stride = second - first
                if stride <= _LONGEST_STRIDE and is_free(range(second, first + stride * self.size, stride)):
                    yield tuple(sequence[first : first + stride * self.size : stride])

    def _claim_best(self, candidates: Iterable[_Candidate]) -> None:
        for worth, row, members in sorted(candidates, key=lambda each: (-round(each.worth, 2), each.members[0].start)):
            if worth >= _ENOUGH and not any(mention.role for mention in members):
                self.claim(row, members)

    def match(self, row: Row, members: Members) -> list[tuple[float, int | None]]:
        """How closely each member resembles a slot, and which: none is used twice, and the closest choose first."""
        found = [self._resemblance(row, mention) for mention in members]
        if [slots for _, slots in found] == _IN_ORDER[: len(found)]:
            return [(quality, slots[0]) for quality, slots in found]
        matched: list[tuple[float, int | None]] = [(0, None)] * len(members)
        taken = set()
        for _, _, place in sorted((-quality, len(slots), place) for place, (quality, slots) in enumerate(found)):
            quality, slots = found[place]
            for slot in (place, *slots) if place in slots else slots:
                if slot not in taken:
                    taken.add(slot)
                    matched[place] = quality, slot
                    break
        return matched

    def _resemblance(self, row: Row, mention: Mention) -> tuple[float, tuple[int, ...]]:
        """What is said to be e^k is the weight of k, whatever its value."""
        if mention.exponent is None or row.role != "weight":
            return self.fits[mention].get(row, (0, ()))
        slots = tuple(slot for slot, score in enumerate(row.route.scores) if score == mention.exponent)
        return (RIGHT if slots else 0), slots

    def fit(self, row: Row, members: Members) -> float:
        """From 0 to 1."""
        total = 0.0
        for mention, (quality, slot) in zip(members, self.match(row, members), strict=True):
            if mention.form in FORMS_RULED_OUT[row.role] or (mention.number.is_percent and row.role != "share"):
                return 0
            if slot is None and (mention.exponent is not None or (row.role == "weight" and _is_by_product(mention))):
                return 0
            total += quality
        return total / len(row.values)

    def _worth(self, row: Row, members: Members, fit: float, regularity: float) -> float:
        page, start, end = self.page, members[0].start, members[-1].start
        is_after_large = start >= self.large_from
        if row.topic == "large" and not is_after_large:
            return 0
        worth = 3 * fit + regularity
        if page.find(vocabulary.SHIFTED, start, end) and not page.find(
            vocabulary.SHIFTED, page.lines.start(start), start
        ):
            worth -= 0.3  # It straddles the start of the next route.
        # The rest only breaks ties.
        worth += 0.1 * (len({mention.form for mention in members}) == 1) - 0.1 * (row.topic == "aside")
        return worth + 0.05 * (is_after_large == (row.topic == "large")) - (end - start) // 50 / 100

    def _backing(self, row: Row, members: Members, regularity: float) -> float:
        """The evidence, for or against, that a run with a wrong member is a run at all."""
        is_uniform = len({each.form for each in members}) == 1
        if row.role == "score":
            # Scores are short numbers that turn up everywhere: only a tidy list of them can have a wrong one.
            return 0 if is_uniform and regularity == REGULAR and self._lists_scores(row, members) else -_ENOUGH
        role = role_in_words(self.page, members[0])
        # The nearest word may head another column, or be the weight in "dividing each weight".
        is_named = role == row.role or (regularity == REGULAR and is_mentioned(self.page, row.role, members[0]))
        backing = 0.5 * is_named if is_named or regularity == REGULAR else -0.3 * (role not in (None, "score"))
        strangers = [each.number for each in members if row not in self.fits[each]]
        backing -= 0.9 * sum(number.is_exact for number in strangers)
        backing -= 0.5 * (len(set(map(_style, members))) > 1)
        if row.role == "share":
            backing += 0.7 * adds_to_one(members) - any(
                number.value > 2 and not number.is_percent for number in strangers
            )
        odd = [
            each for each, (quality, _) in zip(members, self.match(row, members), strict=True) if quality in (0, COARSE)
        ]
        if regularity == REGULAR and (is_list(self.page, members) or not any(each.number.is_exact for each in odd)):
            return backing
        # In running prose, an odd one out has to look like its neighbours and be nothing else.
        doubts = (
            2 * self.has_rival(row, members) + any(each.number.is_exact for each in odd) + any(map(self.is_known, odd))
        )
        return backing - doubts - 0.4 * (bool(odd) and not is_uniform)

    def _lists_scores(self, row: Row, members: Members) -> bool:
        if row.topic in ("either", "aside") or any(each.form == "word" or each.number.digits > 3 for each in members):
            return False
        is_a_column = self.arrangement.lines[members[0]] != self.arrangement.lines[members[-1]]
        are_first_exponents = members[0].form == "exponent" and all(run.row is not row for run in self.runs)
        return is_a_column or are_first_exponents or is_list(self.page, members)

    def has_rival(self, row: Row, members: Members) -> bool:
        """Whether a value that these lack stands close by, where it serves no other row."""
        lacking = set(range(len(row.values))) - {slot for quality, slot in self.match(row, members) if quality == RIGHT}
        for each in self.between(members[0].start - _RIVAL_REACH, members[-1].end + _RIVAL_REACH):
            quality, slots = self.fits[each].get(row, (0, ()))
            is_free = each.role is None or (each.role == row.role and each.number.digits > 1)
            is_free = is_free and _style(each) in map(_style, members)
            if quality == RIGHT and is_free and each not in members and lacking.intersection(slots):
                return True
        return False


def _style(mention: Mention) -> tuple[bool, bool]:
    """Percentage, fraction or decimal."""
    return mention.number.is_percent, "/" in mention.number.written


def _is_by_product(mention: Mention) -> bool:
    """No weight at all: the value of e, a square on the way to one, or a float's limit."""
    return mention.form == "product" or is_value_of_e(mention.number) or mention.number.value.adjusted() > 30
