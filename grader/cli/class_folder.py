"""The files that an instructor takes away: grades, the report, feedback, the Canvas import, and fixtures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath
from textwrap import shorten

from grader.classroom.gradebook import Gradebook
from grader.classroom.marks import MarkPolicy, plan_import
from grader.classroom.rows import Row
from grader.cli.output import notify, write_output
from grader.reports.class_summary import render_changes
from grader.reports.formats import render_rows
from grader.reports.spreadsheet import csv_document
from grader.reports.terminal import render_row
from grader.rubric import Rubric

_NAME_CHARACTERS = 50


class ClassFolder:
    def __init__(self, path: Path, gradebook: Gradebook | None, assignment: str | None, policy: MarkPolicy) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.report = path / "report.html"
        self.feedback = path / "feedback"
        self.canvas_import = path / "canvas-import.csv"
        self.overrides = path / "overrides.toml"
        self._plan = None
        if gradebook:
            column = gradebook.assignment(assignment)
            column.points_possible()  # A column that cannot be filled is refused before any grading.
            self._plan = partial(plan_import, gradebook=gradebook, assignment=column, policy=policy)

    def replaced_files(self) -> list[Path]:
        return [self.grades, self.report, self.canvas_import, *self.feedback.glob("*.txt")]

    def write(self, rows: Sequence[Row], rubric: Rubric, jobs: int | None, *, with_starter: bool) -> None:
        written = [self.report.name, self.grades.name, f"{self.feedback.name}/"]
        # The import goes first: were a later step to fail, an earlier run's marks must not be left to upload.
        if self._plan:
            plan = self._plan(rows)
            write_output(self.canvas_import, csv_document(plan.table))
            notify(f"\n{render_changes(plan)}")
            written.append(self.canvas_import.name)
        elif self.canvas_import.exists():
            notify(f"{self.canvas_import} is from an earlier run. Give --gradebook to bring it up to date.")
        write_output(self.grades, render_rows(rows, "csv", rubric))
        self._write_feedback(rows, rubric)
        write_output(self.report, render_rows(rows, "html", rubric, jobs=jobs))
        if with_starter:
            from grader.classroom.overrides import starter_file

            write_output(self.overrides, starter_file(rows, rubric))
            written.append(self.overrides.name)
        notify(f"Wrote to {self.path}: {', '.join(written)}")

    def _write_feedback(self, rows: Sequence[Row], rubric: Rubric) -> None:
        earlier = {path.name for path in self.feedback.glob("*.txt")}
        for row, name in zip(rows, _feedback_names(rows), strict=True):
            write_output(self.feedback / name, f"{rubric.title}\n\n{render_row(row, advice=True)}")
            earlier.discard(name)
        if earlier:
            notify(f"In {self.feedback}, these are from an earlier run: {shorten(', '.join(sorted(earlier)), 300)}")


def _feedback_names(rows: Sequence[Row]) -> Iterator[str]:
    """Safe on any file system, and distinct even where case is ignored."""
    taken: Counter[str] = Counter()
    for row in rows:
        name, number = (row.student.name, row.student.id) if row.student else (PurePath(row.name).stem, "")
        stem = "-".join(re.findall(r"[^\W_]+", f"{name[:_NAME_CHARACTERS]} {number[:20]} feedback".lower()))
        taken[stem] += 1
        yield f"{stem}.txt" if taken[stem] == 1 else f"{stem}-{taken[stem]}.txt"


def save_fixtures(folder: Path, rows: Sequence[Row]) -> None:
    from grader.regression.saving import fixture_of_ruling

    fixtures = {row.fingerprint: text for row in rows if (text := fixture_of_ruling(row.report))}
    for fingerprint, text in fixtures.items():
        write_output(folder / f"override-{fingerprint}.toml", text)
    if fixtures:
        notify(f"Fixtures saved in {folder}: {len(fixtures)}. They hold students' words, so read them before sharing.")
    else:
        notify("No fixture was saved: no override that applies changes a verdict.")
