"""Edited text that remembers where each character came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Edit = tuple[int, int, str]
"""Replace `text[start:end]` with this string."""


def overwritten(text: str, ranges: Iterable[tuple[int, int]], filler: str) -> str:
    """The text, at its own length, with these ranges (in order) filled with one character."""
    pieces: list[str] = []
    copied = 0
    for start, end in ranges:
        if end > copied:
            pieces += text[copied:start], filler * (end - max(start, copied))
            copied = end
    return "".join(pieces) + text[copied:]


class Rewritten:
    __slots__ = ("_edits", "_source", "_starts", "text")

    def __init__(self, text: str, source: "Rewritten | None" = None) -> None:
        self.text = text
        self._source = source
        self._starts: list[int] = []
        self._edits: list[Edit] = []

    def edited(self, edits: Iterable[Edit]) -> "Rewritten":
        """Apply edits given in text order. One that overlaps an earlier edit is dropped."""
        result = Rewritten("", self)
        pieces: list[str] = []
        text, copied, growth = self.text, 0, 0
        for edit in edits:
            start, end, replacement = edit
            if start < copied:
                continue
            pieces += text[copied:start], replacement
            result._starts.append(start + growth)
            result._edits.append(edit)
            growth += len(replacement) - (end - start)
            copied = end
        if not pieces:
            return self
        result.text = "".join(pieces) + text[copied:]
        return result

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stood before any edit."""
        step = self
        while step._source:
            if index := bisect_right(step._starts, start):
                first, last, replacement = step._edits[index - 1]
                past = start - step._starts[index - 1] - len(replacement)
                start = first if past < 0 else last + past
            if index := bisect_left(step._starts, end):
                _, last, replacement = step._edits[index - 1]
                end = last + max(end - step._starts[index - 1] - len(replacement), 0)
            step = step._source
        return start, end
