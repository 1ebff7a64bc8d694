"""Rows in each output format. A row is rendered alone, by the worker that graded it; the pieces are then framed."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.classroom.rows import Row
from grader.reports.spreadsheet import BOM, Cell, csv_line
from grader.reports.terminal import PLAIN, Style, label, render_row, score_text, shortfalls, summary_line
from grader.rubric import Rubric

_CSV_BEFORE = "student", "student_id", "late", "outcome", "score", "max_score"
_CSV_AFTER = "reasons", "notes", "follow_up", "status", "id", "key", "submission"


@dataclass(frozen=True)
class Layout:
    format: str
    rubric: Rubric
    style: Style = PLAIN
    single: bool = False
    """There is one row, by the nature of the call: JSON is then an object, not a list, and text is in full."""
    details: bool = False

    def render(self, row: Row) -> str:
        match self.format:
            case "json" | "jsonl":
                return as_json(row, indent=2 if self.format == "json" else None)
            case "csv":
                return csv_line(self._cells(row))
            case "junit":
                return _junit_case(row, self.rubric)
            case "text" if self.single or self.details:
                return render_row(row, self.style) + ("" if self.single else "\n")
            case "text":
                return summary_line(row, self.style)
        return ""  # An HTML report is made from all of the rows at once.

    def frame(self, pieces: Iterable[str]) -> Iterator[str]:
        match self.format:
            case "json" if not self.single:
                yield from json_list(pieces)
            case "json" | "jsonl":
                yield from (f"{piece}\n" for piece in pieces)
            case "csv":
                yield BOM + csv_line([*_CSV_BEFORE, *(each.id for each in self.rubric.criteria), *_CSV_AFTER])
                yield from pieces
            case "junit":
                from grader.reports.junit import junit_document

                yield from junit_document("grader grade", pieces)
            case _:
                yield from pieces

    def _cells(self, row: Row) -> list[Cell]:
        report, student = row.report, row.student
        verdicts = {each.id: each.verdict for each in report.criteria}
        reasons = [f"{each.id}: {each.reason}" for each in report.headline_first if each.verdict != "pass"]
        return [
            *(row.name, student and student.id, student and student.late),
            *(row.outcome, report.score, report.max_score),
            *(verdicts.get(each.id) for each in self.rubric.criteria),
            *(report.message or " | ".join(reasons), " ".join([*row.notes, *row.warnings]), report.needs_follow_up),
            *(report.status, report.id, row.key, row.fingerprint),
        ]


def render_rows(
    rows: Sequence[Row], output_format: str, rubric: Rubric, style: Style = PLAIN, *, jobs: int | None = 1
) -> str:
    """A whole document, for rows that are already in memory."""
    if output_format == "html":
        from grader.reports.html import render_html

        return render_html(rows, rubric, jobs=jobs)
    layout = Layout(output_format, rubric, style, single=len(rows) == 1)
    return "".join(layout.frame(map(layout.render, rows)))


def as_json(row: Row, indent: int | None = None, **more: Any) -> str:
    if row.student or row.ruling or row.warnings:
        more |= {
            "student": row.student and row.student._asdict(),
            "outcome": row.outcome,
            "submission": row.fingerprint,
            "other_files": [file._asdict() for file in row.other_files],
            "override": row.ruling and row.ruling._asdict(),
            "warnings": row.warnings,
        }
    if more:
        return json.dumps(row.report.model_dump(mode="json") | more, indent=indent)
    return row.report.model_dump_json(indent=indent, ensure_ascii=True)


def json_list(pieces: Iterable[str]) -> Iterator[str]:
    yield "["
    for index, piece in enumerate(pieces):
        yield f"{',' if index else ''}\n{piece}"
    yield "\n]\n"


def _junit_case(row: Row, rubric: Rubric) -> str:
    from grader.reports.junit import junit_case

    if row.report.message:
        return junit_case(label(row), rubric.name, "error", row.report.message, render_row(row))
    if row.report.passed:
        return junit_case(label(row), rubric.name, details=" ".join(row.notes))
    return junit_case(
        label(row), rubric.name, "failure", f"{score_text(row.report)} {shortfalls(row)}", render_row(row)
    )
