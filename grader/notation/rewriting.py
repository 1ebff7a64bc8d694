"""Edited text that remembers where each character came from."""

from bisect import bisect_right
from collections.abc import Iterable

Edit = tuple[int, int, str]
"""Replace `text[start:end]` with this string."""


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
        text, pieces, copied, growth = self.text, [], 0, 0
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
        if self._source is None:
            return start, end
        return self._source.origin(self._before(start)[0], self._before(end - 1)[1])

    def _before(self, position: int) -> tuple[int, int]:
        index = bisect_right(self._starts, position) - 1
        if index < 0:
            return position, position + 1
        start, end, replacement = self._edits[index]
        past = position - self._starts[index] - len(replacement)
        return (start, end) if past < 0 else (end + past, end + past + 1)
