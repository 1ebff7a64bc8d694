"""Cut a text into turns, blocks, lines, sentences and clauses, and find the lines of source code in it."""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import TypeVar

from grader.reading.cues import Range

_Placed = TypeVar("_Placed")
_START = attrgetter("start")

_FULL_STOP = r"(?<![\n ]\d\.)(?<!\A\d\.)(?<!i\.e\.)(?<!e\.g\.)(?<!vs\.)(?<!\.\.)[\x1f\"')]*[ \x1f]"
_CONJUNCTION = (
    r"but|whereas|while|so|because|since|and|though|although|which|bc|cause|cuz"
    r"|as(?! (?:much|many|far|likely|large|big))"
)
# Each starts with a set of characters, which the engine can skip to.
TURN_END = re.compile("\x1e")
BLOCK_END = re.compile(r"\n[ \t\x1e\x1f]*\n")
LINE_END = re.compile("\n")
SENTENCE_END = re.compile(rf"[\n.!?](?:(?<=\n)|{_FULL_STOP})")
CLAUSE_END = re.compile(rf"[\n,;:—|().!? ](?:(?<= )(?:- |(?=(?:{_CONJUNCTION})\b))|(?<![ .!?])|(?<! ){_FULL_STOP})")

_FENCE = re.compile(r"```[^\n]*\n(.*?)(?:```|\Z)", re.DOTALL)
_KEYWORD = r"(?:def|import|from|for|if|return|let|const|var|fn|function|double|float|int)\b[^\n]*?[(=:{]"
_PRINTING = r"@?print|console\.|[^\n#]{0,80}%\d*\.\df"
_ASSIGNED_CALL = r"[\w, ]{1,30}(?:=|<-) *[\w.]+\((?:[^\n#=/]|/(?!/))*$"
_UP_TO_A_COMMENT = r"(?:[^\n#/]|/(?!/))*"
_SOURCE_LINE = re.compile(rf"^[ \t•]*(?:(?:{_KEYWORD}|{_PRINTING}){_UP_TO_A_COMMENT}|{_ASSIGNED_CALL})", re.MULTILINE)


def starting_within(items: list[_Placed], start: int, end: int) -> list[_Placed]:
    """Of formulas or mentions in the order written, those that begin in this range."""
    return items[bisect_left(items, start, key=_START) : bisect_left(items, end, key=_START)]


def find_source_code(text: str) -> list[Range]:
    """In fenced blocks, what is program rather than comment or output."""
    return [line.span() for fence in _FENCE.finditer(text) for line in _SOURCE_LINE.finditer(text, *fence.span(1))]


class Divisions:
    """A text cut at every match of a pattern."""

    __slots__ = ("cuts",)

    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self.cuts = [0, *map(re.Match.end, pattern.finditer(text)), len(text) + 1]

    def number(self, position: int) -> int:
        return bisect_right(self.cuts, position) - 1

    def around(self, position: int) -> Range:
        index = bisect_right(self.cuts, position)
        return self.cuts[index - 1], self.cuts[index]

    def start(self, position: int) -> int:
        return self.cuts[bisect_right(self.cuts, position) - 1]

    def end(self, position: int) -> int:
        return self.cuts[bisect_right(self.cuts, position)]

    def together(self, position: int, other: int) -> bool:
        return bisect_right(self.cuts, position) == bisect_right(self.cuts, other)

    def within(self, start: int, end: int) -> list[Range]:
        """The divisions that overlap this range, clipped to it."""
        inner = self.cuts[bisect_right(self.cuts, start) : bisect_left(self.cuts, end)]
        return list(zip([start, *inner], [*inner, end], strict=True))
