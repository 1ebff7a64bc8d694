"""Group numbers into runs (a list, a row, a column) and align each run with a row of the solution.

A run is chosen by how well it fits as a whole, so that a wrong number takes its role from its neighbours.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, pairwise

from grader.reading import vocabulary
from grader.reading.figures import Mention, Role, bound_on, is_value_of_e
from grader.reading.page import Page
from grader.reading.rows import COARSE, RIGHT, Fits, Row, fits

_LIST_GLUE = re.compile(r"(?:[\s,;|/*'\"•&+]|\b(?:and|then|about|roughly|approximately|around)\b|[≈~])*")
_LONGEST_STRIDE = 10
_FURTHEST_NEIGHBOUR = 400
_REGULAR, _ONE_SENTENCE = 0.5, 0.25
_ENOUGH = 2.4
_ROLE_WORDS: dict[Role, vocabulary.Vocabulary] = {
    "score": vocabulary.SCORE,
    "weight": vocabulary.WEIGHT,
    "share": vocabulary.SHARE,
}
_FORMS_RULED_OUT = {
    "score": ("power", "quotient", "product", "sum", "bottom", "range"),
    "weight": ("exponent", "bottom", "range"),
    "share": ("exponent", "power", "bottom", "top", "sum", "range"),
    "total": ("exponent", "power", "range", "word"),
}


@dataclass(slots=True, eq=False)
class Run:
    row: Row
    members: tuple[Mention, ...]
    fit: float
    """From 0, for a run known only by the words around it, to 1."""

    @property
    def is_whole(self) -> bool:
        """Tied scores may share one figure."""
        return len(self.members) >= len(set(self.row.values))

    @property
    def start(self) -> int:
        return self.members[0].start

    @property
    def end(self) -> int:
        return self.members[-1].end


def is_list(page: Page, members: tuple[Mention, ...]) -> bool:
    return all(_LIST_GLUE.fullmatch(page.text, left.end, right.start) for left, right in pairwise(members))


def role_in_words(page: Page, mention: Mention) -> Role | None:
    """What the column head, or else the nearest words before it, call this number."""
    start, end = page.column_head(mention.start) or (0, 0)
    if not any(page.find(words, start, end) for words in _ROLE_WORDS.values()):
        start, end = max(page.blocks.around(mention.start)[0] - 80, mention.start - 120), mention.start
    position, role = max((page.last(words, start, end), role) for role, words in _ROLE_WORDS.items())
    return role if position >= 0 else None


class Aligner:
    def __init__(self, page: Page, mentions: list[Mention], rows: tuple[Row, ...], large_from: int) -> None:
        self.page, self.mentions, self.large_from = page, mentions, large_from
        self.size = len(rows[0].values)
        self.runs: list[Run] = []
        self.fits: dict[Mention, Fits] = {}
        self.rows: list[Row] = []
        self.add_rows(rows)
        self.heads: dict[Mention, tuple[int, int]] = {}
        self.columns: dict[Mention, tuple[int, int]] = {}
        """Each number's place in its line, from the left and from the right."""
        for _, group in groupby(mentions, key=lambda mention: page.lines.number(mention.start)):
            line = list(group)
            self.columns |= {mention: (place, len(line) - place) for place, mention in enumerate(line)}
        labels = {row for row in rows if row.role == "score"}
        unlabelled = [each for each in mentions if each.form != "exponent" and not self._is_only_in(each, labels) and not (page.text[max(each.start - 12, 0) : each.start].count("(") and bound_on(page, each.start, each.end))]
        self.sequences = [mentions, unlabelled, *self._table_columns()]

    def _table_columns(self) -> list[list[Mention]]:
        """The last number of each cell, down every column of every pipe table."""
        columns: dict[tuple[int, int], dict[int, Mention]] = {}
        for mention in self.mentions if "|" in self.page.text else ():
            if (head := self.page.column_head(mention.start)) and not self.page.find(vocabulary.TOTAL, self.page.lines.around(mention.start)[0], mention.start):
                columns.setdefault(head, {})[self.page.lines.number(mention.start)] = mention
                self.heads[mention] = head
        return [list(cells.values()) for cells in columns.values() if len(cells) >= self.size]

    def add_rows(self, rows: tuple[Row, ...]) -> None:
        self.rows += rows
        for mention in self.mentions:
            found = fits(mention.number, rows)
            self.fits[mention] = self.fits[mention] | found if mention in self.fits else found

    def _is_only_in(self, mention: Mention, rows: set[Row]) -> bool:
        right = [row for row, (quality, _) in self.fits[mention].items() if quality == RIGHT]
        return mention.form == "word" or (bool(right) and rows.issuperset(right))

    def claim(self, row: Row, members: tuple[Mention, ...], fit: float) -> None:
        for mention in members:
            mention.role = row.role
        self.runs.append(Run(row, members, fit))

    def claim_whole_runs(self) -> None:
        """Evenly spaced numbers that between them match every value of a row."""
        self._claim_best([candidate for sequence in self.sequences for candidate in self._whole_runs(sequence)])

    def claim_flawed_runs(self) -> None:
        """Evenly spaced numbers that mostly match a row."""
        candidates = []
        for members in self.unclaimed_windows():
            for row in {row for mention in members for row in self.fits[mention] if len(row.values) == self.size}:
                fit = self.fit(row, members)
                if fit * 3 >= 1 and (worth := self._worth(row, members, fit, with_words=True)) >= _ENOUGH:
                    candidates.append((worth, row, members, fit))
        self._claim_best(candidates)

    def unclaimed_windows(self) -> Iterator[tuple[Mention, ...]]:
        seen = set()
        for sequence in self.sequences:
            free = [index for index, mention in enumerate(sequence) if mention.role is None]
            for place, first in enumerate(free):
                for second in free[place + 1 : place + 1 + _LONGEST_STRIDE]:
                    stride = second - first
                    members = tuple(sequence[first : first + stride * self.size : stride])
                    if stride > _LONGEST_STRIDE or len(members) < self.size:
                        break
                    if all(mention.role is None for mention in members) and members not in seen:
                        seen.add(members)
                        if self.regularity(members) > 0:
                            yield members

    def _whole_runs(self, sequence: list[Mention]) -> Iterator[tuple[float, Row, tuple[Mention, ...], float]]:
        hits: dict[Row, list[int]] = {}
        for index, mention in enumerate(sequence):
            if mention.role is None:
                for row, (quality, _) in self.fits[mention].items():
                    if quality >= COARSE and row.role != "total":
                        hits.setdefault(row, []).append(index)
        for row, indexes in hits.items():
            present = set(indexes)
            for place, first in enumerate(indexes[: len(indexes) - self.size + 1]):
                for second in indexes[place + 1 : place + 5]:
                    places = range(first, first + (second - first) * self.size, second - first)
                    if second - first <= _LONGEST_STRIDE and present.issuperset(places):
                        members = tuple(sequence[index] for index in places)
                        fit = self.fit(row, members)
                        if fit > 0.85 and self.regularity(members) >= 0 and (worth := self._worth(row, members, fit, with_words=False)) >= _ENOUGH:
                            yield worth, row, members, fit

    def _claim_best(self, candidates: list[tuple[float, Row, tuple[Mention, ...], float]]) -> None:
        for _, row, members, fit in sorted(candidates, key=lambda candidate: (-round(candidate[0], 2), candidate[2][0].start)):
            if all(mention.role is None for mention in members):
                self.claim(row, members, fit)

    def slots(self, row: Row, members: tuple[Mention, ...]) -> list[int | None]:
        """The slot that each member's value resembles, none used twice, the closest fits choosing first."""
        chosen: list[int | None] = [None] * len(members)
        found = [self._resemblance(row, mention) for mention in members]
        for place in sorted(range(len(members)), key=lambda place: (-found[place][0], len(found[place][1]))):
            free = [slot for slot in found[place][1] if slot not in chosen]
            chosen[place] = place if place in free else free[0] if free else None
        return chosen

    def _resemblance(self, row: Row, mention: Mention) -> tuple[float, tuple[int, ...]]:
        """What is said to be e^k is the weight of k, whatever its value."""
        if mention.exponent is None or row.role != "weight":
            return self.fits[mention].get(row, (0, ()))
        slots = tuple(slot for slot, score in enumerate(row.route.scores) if score == mention.exponent)
        return (RIGHT if slots else 0), slots

    def fit(self, row: Row, members: tuple[Mention, ...]) -> float:
        if any(mention.form in _FORMS_RULED_OUT[row.role] for mention in members):
            return 0
        if row.role == "weight" and any((each.exponent is not None or each.form == "product" or is_value_of_e(each.number)) and not self._resemblance(row, each)[0] for each in members):
            return 0
        if row.role != "share" and any(mention.number.is_percent for mention in members):
            return 0
        slots = self.slots(row, members)
        if any(slot is None and each.exponent is not None for each, slot in zip(members, slots, strict=True)):
            return 0
        return sum(self._resemblance(row, each)[0] for each, slot in zip(members, slots, strict=True) if slot is not None) / self.size

    def _worth(self, row: Row, members: tuple[Mention, ...], fit: float, with_words: bool) -> float:
        page, start, end = self.page, members[0].start, members[-1].start
        worth = 3 * fit + self.regularity(members) - (end - start) // 50 / 100
        if page.find(vocabulary.SHIFTED, start, end) and not page.find(vocabulary.SHIFTED, page.lines.around(start)[0], start):
            worth -= 0.3  # It straddles the start of the next route.
        if len({mention.form for mention in members}) == 1:
            worth += 0.1
        is_after_large = members[0].start >= self.large_from
        if row.topic == "large" and not is_after_large:
            return 0
        worth -= 0.1 * (row.topic == "aside")
        worth += 0.05 * (is_after_large == (row.topic == "large"))
        if with_words and row.role == "score":
            # Scores are short numbers that turn up everywhere: only a tidy list of them can have a wrong one.
            is_tidy = self.regularity(members) == _REGULAR and all(each.form != "word" and each.number.digits < 4 for each in members)
            return worth if is_tidy and row.topic not in ("either", "aside") and len({each.form for each in members}) == 1 else 0
        if with_words:
            role = role_in_words(self.page, members[0])
            worth += 0.5 if role == row.role else -0.3 * (role is not None and role != "score")
            odd = [each for each, slot in zip(members, self.slots(row, members), strict=True) if slot is None or self._resemblance(row, each)[0] == COARSE]
            if not odd and self.regularity(members) < _REGULAR and self._has_rival(row, members):
                return 0
            if odd and self.regularity(members) < _REGULAR:
                # In running prose, an odd one out has to look like its neighbours and be nothing else.
                is_something_else = any(quality == RIGHT for each in odd for quality, _ in self.fits[each].values())
                worth -= self._has_rival(row, members) + any(each.number.is_exact for each in odd)
                worth -= is_something_else + 0.4 * (len({each.form for each in members}) > 1)
            worth += 0.7 * (row.role == "share" and adds_to_one(members))
            worth -= sum(0.9 for each in members if each.number.is_exact and row not in self.fits[each])
            worth -= 0.5 * (len({(each.number.is_percent, "/" in each.number.written) for each in members}) > 1)
            worth -= row.role == "share" and any(each.number.value > 2 for each in members if not each.number.is_percent and row not in self.fits[each])
        return worth

    def _has_rival(self, row: Row, members: tuple[Mention, ...]) -> bool:
        """Whether the value that these lack stands close by, where it serves no other row."""
        lacking = set(range(self.size)) - {slot for each, slot in zip(members, self.slots(row, members), strict=True) if self._resemblance(row, each)[0] == RIGHT}
        start, end = members[0].start - 120, members[-1].end + 120
        return any(
            start < each.start < end and each.role in (None, row.role) and each not in members and quality == RIGHT and lacking & set(slots)
            for each in self.mentions
            for quality, slots in [self.fits[each].get(row, (0, ()))]
            if each.number.digits > 1 or each.role is None
        )

    def regularity(self, members: tuple[Mention, ...]) -> float:
        """How much these look like the items of one list or column."""
        page = self.page
        if any(right.start - left.end > _FURTHEST_NEIGHBOUR for left, right in pairwise(members)):
            return -2
        steps = {right - left for left, right in pairwise(page.lines.number(each.start) for each in members)}
        if len(steps) == 1 and steps != {0}:
            is_aligned = any(len({self.columns[each][side] for each in members}) == 1 for side in (0, 1)) or len({each.form for each in members} - {"plain"}) == 1 and members[0].form == members[1].form == members[-1].form
            if members[0] in self.heads or members[-1] in self.heads:
                is_aligned = len({self.heads.get(each) for each in members}) == 1
            return (_REGULAR if max(steps) <= 2 else _ONE_SENTENCE if max(steps) <= 5 else 0) if is_aligned else -0.5 * (page.blocks.number(members[0].start) != page.blocks.number(members[-1].start))
        if is_list(page, members):
            crosses_cells = len({"|" in page.text[left.end : right.start] for left, right in pairwise(members)}) > 1
            return -2 if crosses_cells else _REGULAR
        sentences = page.sentences.number(members[-1].start) - page.sentences.number(members[0].start)
        if sentences == 0 or (steps == {0} and sentences == len(members) - 1):
            return _ONE_SENTENCE
        return 0 if page.blocks.number(members[0].start) == page.blocks.number(members[-1].start) else -0.5

    def claim_strays(self) -> None:
        """Right values that are in no even run: gather those that stand near each other."""
        groups: dict[Row, list[Mention]] = {}
        for mention in self.mentions:
            row = None if mention.role else self._likeliest_row(mention)
            if row is None:
                continue
            group = groups.setdefault(row, [])
            if group and (mention.start - group[-1].end > _FURTHEST_NEIGHBOUR or None in self.slots(row, (*group, mention))):
                self.claim(row, tuple(group), len(group) / self.size)
                group.clear()
            group.append(mention)
        for row, group in groups.items():
            self.claim(row, tuple(group), len(group) / self.size)
        for run in self.runs:
            if not run.is_whole and len(run.members) == self.size - 1 > 1 and (odd := self._odd_one_out(run)):
                odd.role = run.row.role
                run.members = tuple(sorted((*run.members, odd), key=lambda mention: mention.start))

    def _odd_one_out(self, run: Run) -> Mention | None:
        """The one number beside a run that lacks one: written like its members, and right for nothing."""
        page, model = self.page, run.members[0]
        start, end = page.sentences.around(run.start)[0], page.sentences.around(run.end - 1)[1]
        odd = [
            each
            for each in self.mentions
            if start <= each.start < end and each.role is None and each.form == model.form and each.exponent is None
            if each.number.is_percent == model.number.is_percent and not each.number.is_exact and each.number.value > 0
            if not any(quality == RIGHT for quality, _ in self.fits[each].values()) and not is_value_of_e(each.number)
        ]
        is_plausible = len(odd) == 1 and (run.start - 25 < odd[0].start < run.end + 25 if run.row.role == "weight" else odd[0].number.value < 1) and not self._has_rival(run.row, run.members)
        return odd[0] if is_plausible and not page.in_sentence(vocabulary.EXPECTATION, odd[0].start) else None

    def _likeliest_row(self, mention: Mention) -> Row | None:
        if mention.exponent is not None:
            topics = ("large", "shifted", "direct") if mention.start >= self.large_from else ("direct", "shifted")
            owners = [row for row in self.rows if row.role == "weight" and mention.exponent in row.route.scores]
            return next((row for topic in topics for row in owners if row.topic == topic), None)
        rows = [
            row
            for row, (quality, _) in self.fits[mention].items()
            if (quality == RIGHT or (row.role == "share" and mention.number.written.startswith("1/") and mention.number.value < Decimal("0.02")))
            and row.role in ("weight", "share") and mention.form not in _FORMS_RULED_OUT[row.role]
            if row.topic != "large" or mention.start >= self.large_from
        ]
        if mention.number.value in self.rows[0].values and mention.form == "plain" and mention.number.value != 1:
            return None
        if not rows or (mention.number.value != 1 and (mention.form == "word" or not mention.number.value)):
            return None
        role = "weight" if mention.form in ("power", "top", "addend") else role_in_words(self.page, mention)
        if mention.number.is_exact and mention.number.digits < 2 and (role != "weight" or mention.form == "top"):
            return None
        is_large = mention.start >= self.large_from
        return max(rows, key=lambda row: (row.role == role, (row.topic == "large") == is_large, row.role == "share"), default=None)


def adds_to_one(members: tuple[Mention, ...]) -> bool:
    return abs(sum(mention.number.value for mention in members) - 1) <= Decimal("0.02")
