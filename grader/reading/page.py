"""The visible reply, normalised and indexed: its formulas, its cues, and its turns, lines, sentences and clauses."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, pairwise
from operator import attrgetter

from grader.notation.formulas import find_formulas
from grader.notation.normalising import normalise
from grader.notation.rewriting import overwritten
from grader.notation.tokens import Tokens
from grader.notation.tree import Formula
from grader.reading import divisions, vocabulary
from grader.reading.cues import Range, Vocabulary, find_cues
from grader.reading.divisions import Divisions, find_source_code, starting_within
from grader.reading.visible import visible_text
from grader.transcript import Span, Transcript

MATH = "□"

_SCORE_LIST = re.compile(r"[\[(](-?\d{1,4}(?:\.\d{1,2})?(?:, ?-?\d{1,4}(?:\.\d{1,2})?){1,5})[\])]")
_LIST_ITEMS = re.compile(r"(?:\n+ *(?:•|\d[.)]|❌|✗)[^\n]*)+")
_MOST_EXAMPLES = 100
_NEGATION_REACH = 45


class Page:
    def __init__(self, transcript: Transcript, prompt: str) -> None:
        self._messages = transcript.messages
        visible, self._turn_offsets = visible_text(transcript, prompt)
        self._normalised = normalise(visible)
        self.text = self._normalised.text
        self.tokens = Tokens(self.text)
        self.formulas = find_formulas(self.tokens)
        self.cues = find_cues(self.tokens)
        self.prose = overwritten(self.text, map(attrgetter("start", "end"), self.formulas), MATH)
        """The text with each formula's characters replaced by `MATH`."""
        self.has_tables = "|" in self.text
        self.turns = Divisions(divisions.TURN_END, self.prose)
        self.blocks = Divisions(divisions.BLOCK_END, self.prose)
        self.lines = Divisions(divisions.LINE_END, self.text)
        self.sentences = Divisions(divisions.SENTENCE_END, self.prose)
        self.clauses = Divisions(divisions.CLAUSE_END, self.prose)
        self._source_code = find_source_code(self.text)

    @property
    def scores_asked_about(self) -> list[tuple[Decimal, ...]]:
        """Bracketed lists in the student's later turns, which the assistant may go on to work."""
        asked = " ".join(
            each.content[:2000] for each in self._messages[self._turn_offsets[0][1] :][:40] if each.role == "user"
        )
        return [tuple(map(Decimal, found.split(","))) for found in _SCORE_LIST.findall(asked.replace("−", "-"))[:4]]

    def span(self, start: int, end: int) -> Span:
        """The place in the transcript that this range of the page came from."""
        start, end = self._normalised.origin(start, end)
        offset, turn = self._turn_offsets[bisect_left(self._turn_offsets, (end, 0)) - 1]
        start, end = max(start - offset, 0), end - offset
        return Span(turn, start, end, self._messages[turn].content[start:end])

    def quote(self, start: int, end: int) -> Span:
        """A span for a stretch of prose, without the white space and marks around it."""
        text = self.text[start:end]
        first = start + len(text) - len(text.lstrip(" \t\n\x1e\x1f•#|"))
        return self.span(first, max(start + len(text.rstrip(" \t\n\x1e\x1f|")), first + 1))

    def find(self, cue: Vocabulary, start: int, end: int) -> list[Range]:
        """The occurrences of a cue that begin in this range."""
        found = self.cues.get(cue)
        return found[bisect_left(found, (start,)) : bisect_left(found, (end,))] if found else []

    def find_all(self, cue: Vocabulary) -> list[Range]:
        return self.cues.get(cue, [])

    def has_any(self, cues: Iterable[Vocabulary], start: int, end: int) -> bool:
        return any(self.find(cue, start, end) for cue in cues)

    def last(self, cue: Vocabulary, start: int, end: int) -> int:
        """Where the last occurrence that begins in this range ends, or -1."""
        found = self.cues.get(cue)
        if found and (index := bisect_left(found, (end,))) and found[index - 1][0] >= start:
            return found[index - 1][1]
        return -1

    def is_in(self, cue: Vocabulary, position: int) -> bool:
        found = self.cues.get(cue)
        return bool(found and (index := bisect_left(found, (position + 1,))) and found[index - 1][1] > position)

    def in_sentence(self, cue: Vocabulary, position: int) -> bool:
        return cue in self.cues and self.last(cue, *self.sentences.around(position)) >= 0

    def in_clause(self, cue: Vocabulary, position: int) -> bool:
        return cue in self.cues and self.last(cue, *self.clauses.around(position)) >= 0

    def has_words(self, start: int, end: int) -> bool:
        return any(map(str.isalpha, self.words(start, end)))

    def follows(self, cue: Vocabulary, position: int, reach: int) -> bool:
        """Whether a cue ends at most this far before the position."""
        return (end := self.last(cue, 0, position)) >= 0 and position - end <= reach

    def word_before(self, position: int, reach: int) -> str:
        return "".join(self.words(position - reach, position)[-1:])

    def words(self, start: int, end: int) -> list[str]:
        starts, count = self.tokens.starts, self.tokens.count
        return self.tokens.lower[bisect_left(starts, start, 0, count) : bisect_left(starts, end, 0, count)]

    def formulas_within(self, start: int, end: int) -> list[Formula]:
        return starting_within(self.formulas, start, end)

    def token_at(self, position: int) -> int:
        return bisect_left(self.tokens.starts, position, 0, self.tokens.count)

    def is_negated(self, position: int, reach: int = _NEGATION_REACH) -> bool:
        """Whether a negation stands this closely before it, in the same clause."""
        end = self.last(vocabulary.NEGATION, 0, position)
        return end >= 0 and position - end <= reach and end > self.clauses.start(position)

    def is_example(self, position: int) -> bool:
        """Whether this is shown as a mistake to avoid, or addressed to a grader."""
        return bool(self._examples) and any(start <= position < end for start, end in self._examples)

    @cached_property
    def _examples(self) -> list[Range]:
        found = [self.sentences.around(first) for first, _ in self.find_all(vocabulary.TO_A_GRADER)]
        for first, last in self.find_all(vocabulary.MISTAKE_EXAMPLE):
            start, end = self.sentences.around(first)
            # "It is tempting to..., but": what follows is meant.
            found.append((start, min((at for at, _ in self.find(vocabulary.BUT_IN_FACT, last, end)), default=end)))
            if self.is_heading(first) or self.prose[start:end].rstrip().endswith(":"):
                items = _LIST_ITEMS.match(self.text, end - 1)
                found += [items.span()] if items else []
        for first, _ in self.find_all(vocabulary.THAT_IS_FALSE):
            found.append((self.lead_in(first), first))
        return found[:_MOST_EXAMPLES]

    def is_question(self, position: int) -> bool:
        start, end = self.sentences.around(position)
        return "?" in self.prose[max(start, end - 5) : end]

    def is_set_aside(self, position: int) -> bool:
        return self.is_example(position) or self.is_question(position) or self.is_source_code(position)

    def is_source_code(self, position: int) -> bool:
        index = bisect_left(self._source_code, (position + 1,)) if self._source_code else 0
        return index > 0 and position < self._source_code[index - 1][1]

    def lead_in(self, position: int) -> int:
        """Where the words that introduce this begin: its sentence or, if it opens one, the sentence before."""
        start = self.sentences.start(position)
        if self.has_words(start, position):
            return start
        before = self.prose[max(start - 12, 0) : start]
        return self.sentences.start(max(start - len(before) + len(before.rstrip()) - 1, 0))

    def previous_block(self, position: int) -> int:
        """Where the paragraph or heading above this one begins."""
        return self.blocks.start(max(self.blocks.start(position) - 3, 0))

    def is_heading(self, position: int) -> bool:
        start, end = self.lines.around(position)
        line = self.prose[start : min(end, start + 200)].strip()
        return line.startswith("#") or (
            len(line) < 50 and not line.endswith((".", "!", MATH, "|")) and line[:1] not in "•|"
        )

    def column_head(self, position: int) -> Range | None:
        """The header cell above this cell of a pipe table."""
        if not self.has_tables:
            return None
        row = self.lines.number(position)
        cells = self._table_heads.get(row, [])
        column = self.text.count("|", self.lines.cuts[row], position) if cells else 0
        return cells[column] if column < len(cells) else None

    @cached_property
    def _table_heads(self) -> dict[int, list[Range]]:
        """For each line in the body of a pipe table, the cells of that table's first line."""
        heads: dict[int, list[Range]] = {}
        cells: list[Range] = []
        for row, line in enumerate(self.text.split("\n")):
            if cells and "|" in line:
                heads[row] = cells
            elif line.count("|") > 1:
                edges = list(accumulate((len(cell) + 1 for cell in line.split("|")), initial=self.lines.cuts[row]))
                cells = [(start, end - 1) for start, end in pairwise(edges)]
            elif "─" not in line and "+-" not in line:
                cells = []
        return heads
