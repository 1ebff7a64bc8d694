"""Reports as text, for a terminal or a feedback file. Our own marks are ASCII, so that any console can show them."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

import click

from grader.classroom.rows import Row
from grader.report import CriterionResult, Report, RouteShares

# Control characters but for tab and newline, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_COLOURS = {"pass": "green", "passed": "green", "fail": "red", "failed": "red"}
_QUOTE_CHARACTERS = 240
_QUOTES = 3
_INDENT = " " * 10


def printable(text: str) -> str:
    """Text that cannot move the cursor, recolour the screen or break an XML document."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def score_text(report: Report) -> str:
    return "-" if report.score is None else f"{report.score:g}/{report.max_score:g}"


@dataclass(frozen=True)
class Style:
    colour: bool = False
    width: int = 100

    def paint(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self.colour else text

    def mark(self, word: str, width: int = 0) -> str:
        """A verdict or an outcome."""
        return self.paint(word.upper().ljust(width), fg=_COLOURS.get(word, "yellow"), bold=True)

    def wrap(self, text: str, indent: str = "", hanging: str | None = None) -> str:
        return textwrap.fill(
            one_line(text),
            max(self.width, 40),
            initial_indent=indent,
            subsequent_indent=indent if hanging is None else hanging,
            break_long_words=False,
            break_on_hyphens=False,
        )

    def quotes(self, result: CriterionResult, indent: str = _INDENT) -> list[str]:
        quotes = list(dict.fromkeys(one_line(span.quote) for span in result.evidence))[:_QUOTES]
        if quotes and len(together := " | ".join(quotes)) <= self.width - len(f"{indent}> "):
            quotes = [together]
        cut = [quote if len(quote) <= _QUOTE_CHARACTERS else f"{quote[:_QUOTE_CHARACTERS]}..." for quote in quotes]
        return [self.paint(self.wrap(quote, f"{indent}> ", f"{indent}  "), fg="cyan") for quote in cut]


PLAIN = Style()


def render_report(report: Report, style: Style = PLAIN) -> str:
    return render_row(Row(report), style)


def render_row(row: Row, style: Style = PLAIN, *, advice: bool = False) -> str:
    """A line a criterion with its reason and quote, stated against true shares, the score, and what to send back."""
    report = row.report
    sections = [
        _heading(row, style),
        [line for result in report.headline_first for line in _criterion(result, style, advice)],
        _shares_table(report.shares, style),
        _conclusion(row, style),
        _follow_up(report, style),
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def summary_line(row: Row, style: Style) -> str:
    """A row of a class list: outcome, score, whose it is and what fell short."""
    indent = " " * 19
    line = f"{style.mark(row.outcome, 8)} {score_text(row.report):>8}  {label(row):<28}  {shortfalls(row)}"
    return "\n".join([line.rstrip(), *(style.wrap(note, indent) for note in row.notes)]) + "\n"


def shortfalls(row: Row) -> str:
    if row.report.message:
        return one_line(row.report.message).partition(". ")[0]
    short = [each for each in row.report.headline_first if each.verdict != "pass"]
    return ", ".join(each.id + ("?" if each.verdict == "review" else "") for each in short)


def label(row: Row) -> str:
    """Whose row this is: `Student, B (1002, late)`."""
    details = [row.student.id, "late" if row.student.late else ""] if row.student else []
    return one_line(f"{row.name} ({', '.join(filter(None, details))})" if any(details) else row.name)


def _heading(row: Row, style: Style) -> list[str]:
    lines = [style.paint(label(row), bold=True)] if row.name not in ("", "-") else []
    if row.report.id not in ("", row.name):
        lines.append(one_line(row.short(row.report.id)))
    return lines + [style.wrap(note) for note in row.notes]


def _criterion(result: CriterionResult, style: Style, advice: bool) -> list[str]:
    title = one_line(result.title) + ("" if result.required else " (optional)")
    points = f"{result.points:g}/{result.max_points:g}"
    lines = [
        f"  {style.mark(result.verdict, 7)} {style.paint(title.ljust(40), bold=True)} {points:>7}",
        style.wrap(result.reason, _INDENT),
        *style.quotes(result),
    ]
    if advice and result.feedback:
        lines.append(style.wrap(f"Advice: {result.feedback}", _INDENT))
    return lines


def _shares_table(routes: tuple[RouteShares, ...], style: Style) -> list[str]:
    stated_routes = [route for route in routes if any(route.stated)]
    if not stated_routes:
        return []
    width = max(len(route.title) for route in stated_routes)
    lines = [style.paint(f"  {'Shares':<{width}} {'score':>7} {'stated':>11} {'true':>11}", bold=True)]
    for route in stated_routes:
        for place, (score, stated, true) in enumerate(zip(route.scores, route.stated, route.true, strict=True)):
            title = "" if place else one_line(route.title)
            written = one_line(stated.written) if stated else "-"
            figure = f"{true:.6f}" if true >= 1e-4 else f"{true:.2e}"
            wrong = style.paint("  wrong", fg="red") if stated and not stated.right else ""
            lines.append(f"  {title:<{width}} {score:>7g} {written:>11} {figure:>11}{wrong}")
    return lines


def _conclusion(row: Row, style: Style) -> list[str]:
    if row.report.status != "graded":
        return [style.mark("not graded"), style.wrap(row.report.message or "")]
    provisional = " (provisional: REVIEW earns no points until a person settles it)" if row.report.provisional else ""
    return [f"{style.mark(row.outcome)}  {style.paint(f'Score {score_text(row.report)}', bold=True)}{provisional}"]


def _follow_up(report: Report, style: Style) -> list[str]:
    if not report.follow_up:
        return []
    lines = report.follow_up.splitlines()
    message = [style.wrap(line, "  ", "    " if line.startswith("- ") else "  ") for line in lines]
    return ["This reply needs a follow-up. Send this in the same chat:", "", *message]
