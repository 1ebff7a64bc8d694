"""How numbers stand on the page: in lists, in columns, or loosely in prose."""

import re
from itertools import groupby, pairwise

from grader.reading import vocabulary
from grader.reading.cues import Range, Vocabulary
from grader.reading.mentions import Mention
from grader.reading.page import Page
from grader.solution import Role

Members = tuple[Mention, ...]

REGULAR, ONE_SENTENCE, ONE_BLOCK, APART, UNRELATED = 0.5, 0.25, 0.0, -0.5, -2.0
FURTHEST_NEIGHBOUR = 400

_LIST_GLUE = re.compile(r"(?:[\s,;|/*'\"•&+≈~]|\b(?:and|then|about|roughly|approximately|around)\b)*+")
_LABELS = re.compile(r"[-\d.\s,]+|\b(?:and|the|[A-Z]\w*|[a-z])\b")
_NAMED_ITEM = re.compile(r"(?:,| and|, and) (?:the )?[a-z]+ ")
_ROLE_WORDS: dict[Role, Vocabulary] = {
    "score": vocabulary.SCORE,
    "weight": vocabulary.WEIGHT,
    "share": vocabulary.SHARE,
}


def is_list(page: Page, members: Members) -> bool:
    return all(_LIST_GLUE.fullmatch(page.text, left.end, right.start) for left, right in pairwise(members))


def role_in_words(page: Page, mention: Mention) -> Role | None:
    """What the column head, or else the nearest words before it, call this number."""
    start, end = page.column_head(mention.start) or (0, 0)
    if not any(page.find(words, start, end) for words in _ROLE_WORDS.values()):
        start, end = max(page.blocks.start(mention.start) - 80, mention.start - 120), mention.start
    position, role = max((page.last(words, start, end), role) for role, words in _ROLE_WORDS.items())
    return role if position >= 0 else None


def is_mentioned(page: Page, role: Role, before: Mention) -> bool:
    return bool(page.find(_ROLE_WORDS[role], before.start - 120, before.start))


def _are_parallel(page: Page, members: Members) -> bool:
    """The same words between each pair, labels aside: `p_1 = 0.97, p_2 = 0.001, p_3 = 0.03`."""
    glues = [page.text[left.end : right.start] for left, right in pairwise(members)]
    return (
        len(glues) > 1
        and max(map(len, glues)) < 50
        and (len({_LABELS.sub("", glue) for glue in glues}) == 1 or all(map(_NAMED_ITEM.fullmatch, glues)))
    )


class Arrangement:
    def __init__(self, page: Page, mentions: list[Mention]) -> None:
        self.page = page
        self.lines = {mention: page.lines.number(mention.start) for mention in mentions}
        self.rows = [list(row) for _, row in groupby(mentions, key=self.lines.__getitem__)]
        self.heads: dict[Mention, Range] = {
            mention: head for mention in mentions if page.has_tables and (head := page.column_head(mention.start))
        }
        self._places = {mention: (place, len(row) - place) for row in self.rows for place, mention in enumerate(row)}

    def table_columns(self) -> list[list[Mention]]:
        """The last number of each cell, down every column of every pipe table, without the row of totals."""
        page = self.page
        columns: dict[Range, dict[int, Mention]] = {}
        for mention, head in self.heads.items():
            line = self.lines[mention]
            if not page.find(vocabulary.TOTAL, page.lines.cuts[line], mention.start):
                columns.setdefault(head, {})[line] = mention
        return [list(cells.values()) for cells in columns.values()]

    def regularity(self, members: Members) -> float:
        """How much these look like the items of one list or column."""
        page, first, last = self.page, members[0], members[-1]
        steps = set()
        for left, right in pairwise(members):
            if right.start - left.end > FURTHEST_NEIGHBOUR:
                return UNRELATED
            steps.add(self.lines[right] - self.lines[left])
        if len(steps) == 1 and steps != {0}:
            if self._is_column(members):
                return REGULAR if max(steps) <= 2 else ONE_SENTENCE if max(steps) <= 5 else ONE_BLOCK
        elif is_list(page, members):
            crosses_cells = len({"|" in page.text[left.end : right.start] for left, right in pairwise(members)}) > 1
            return UNRELATED if crosses_cells else REGULAR
        elif steps == {0} and "|" not in page.text[first.end : last.start] and _are_parallel(page, members):
            return REGULAR
        else:
            sentences = page.sentences.number(last.start) - page.sentences.number(first.start)
            if sentences == 0 or (steps == {0} and sentences == len(members) - 1):
                return ONE_SENTENCE
        return ONE_BLOCK if page.blocks.together(first.start, last.start) else APART

    def _is_column(self, members: Members) -> bool:
        if members[0] in self.heads or members[-1] in self.heads:
            return len({self.heads.get(each) for each in members}) == 1
        forms = {each.form for each in members}
        in_line = any(len({self._places[each][side] for each in members}) == 1 for side in (0, 1))
        return in_line or (len(forms) == 1 and forms != {"plain"})
