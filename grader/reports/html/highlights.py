"""Write any stretch of a message as HTML, with its formulas set, its evidence marked and its checked numbers shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from html import escape

from grader.report import CriterionResult, Report
from grader.reports.html.formulas import Formula, find_formulas, typeset

_NUMBER = {True: ' class="right" title="Checked: right"', False: ' class="wrong" title="Checked: wrong"', None: ""}
_TOO_LONG_FOR_A_LINE = 40


class Highlighter:
    """The message is cut wherever a span or a formula starts or ends. Each segment knows what covers it."""

    def __init__(self, report: Report, turn: int, text: str) -> None:
        self.text = text
        self.formulas = {formula.start: formula for formula in find_formulas(text)}
        evidence = [(span, each) for each in report.criteria for span in each.evidence if span.turn == turn]
        numbers = [(number.span, number.right) for number in report.checked_numbers if number.span.turn == turn]
        covers = [*self.formulas.values()], [span for span, _ in (*evidence, *numbers)]
        self.cuts = sorted({0, len(text), *(edge for kind in covers for it in kind for edge in (it.start, it.end))})
        self.cited: list[list[CriterionResult]] = [[] for _ in self.cuts]
        self.checked: list[set[bool]] = [set() for _ in self.cuts]
        for span, criterion in evidence:
            for segment in self._segments(span.start, span.end):
                self.cited[segment].append(criterion)
        for span, right in numbers:
            for segment in self._segments(span.start, span.end):
                self.checked[segment].add(right)

    def html(self, start: int, end: int) -> str:
        """Neighbours that the same criteria cite share one mark."""
        parts: list[str] = []
        opened = ""
        for content, criteria in self._runs(start, end):
            if (mark := _mark(criteria)) != opened:
                parts.append(f"{'</mark>' if opened else ''}{mark}")
                opened = mark
            parts.append(content)
        return "".join(parts) + ("</mark>" if opened else "")

    def _runs(self, start: int, end: int) -> Iterator[tuple[str, Sequence[CriterionResult]]]:
        while start < end:
            if formula := self.formulas.get(start):
                stop = formula.end
                content = self._formula(formula)
            else:
                stop = min(end, self.cuts[bisect_right(self.cuts, start)])
                content = escape(self.text[start:stop], quote=False)
                if number := _NUMBER[self._is_right(start, stop)]:
                    content = f"<span{number}>{content}</span>"
            yield content, [each for segment in self._segments(start, stop) for each in self.cited[segment]]
            start = stop

    def _formula(self, formula: Formula) -> str:
        parts = []
        for markup, place in typeset(formula.latex, formula.display):
            parts.append(markup)
            if place:
                parts.append(_NUMBER[self._is_right(formula.latex_start + place[0], formula.latex_start + place[1])])
        content = "".join(parts) or f"<code>{escape(self.text[formula.start : formula.end])}</code>"
        shape = "display" if formula.display else "long" if len(formula.latex) > _TOO_LONG_FOR_A_LINE else "short"
        fault = " has-wrong" if self._is_right(formula.start, formula.end) is False else ""
        return f'<span class="{shape}{fault}">{content}</span>'

    def _is_right(self, start: int, end: int) -> bool | None:
        """None where no number was checked."""
        verdicts = [right for segment in self._segments(start, end) for right in self.checked[segment]]
        return all(verdicts) if verdicts else None

    def _segments(self, start: int, end: int) -> range:
        return range(bisect_right(self.cuts, start) - 1, bisect_left(self.cuts, end))


def _mark(criteria: Sequence[CriterionResult]) -> str:
    if not criteria:
        return ""
    worst = min((each.verdict for each in criteria), key=("fail", "review", "pass").index)
    ids = " ".join(sorted({each.id for each in criteria}))
    return f'<mark class="{worst}" data-criteria="{escape(ids)}">'
