"""One run of `grader grade`: from the options to the outputs and the exit status."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from grader.bulk import map_in_order
from grader.bulk.files import RawCase
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.inputs import STANDARD_INPUT, Inputs
from grader.classroom.marks import MarkPolicy
from grader.classroom.rows import Row
from grader.classroom.submission import Marker, Submission
from grader.classroom.tally import Brief, Tally
from grader.cli.class_folder import ClassFolder, save_fixtures
from grader.cli.options import chosen_rubric
from grader.cli.output import notify, open_output, protect_folders, protect_inputs, text_style, tracked
from grader.errors import GraderError
from grader.reports.class_summary import queue_entry, render_summary
from grader.reports.formats import Layout, render_rows
from grader.reports.terminal import label

_QUEUE_SHOWN = 50


class Done(NamedTuple):
    """What a worker sends back: text and a few counts. The row itself comes only if a later step needs it."""

    piece: str
    brief: Brief
    queue_entry: str
    override: str | None
    notice: str
    message: str
    row: Row | None


def _work(marker: Marker, layout: Layout, keep_rows: bool, work: Submission | RawCase) -> Done:
    row, override = marker.mark(work)
    notice = f"{label(row)}: {row.warnings[-1]}" if override and not row.ruling else ""
    message = f"{label(row)}: {row.report.message}" if row.report.message else ""
    kept = replace(row, report=row.report.model_copy(update={"parsed": None})) if keep_rows else None
    entry = queue_entry(row, layout.style) if layout.format == "text" else ""
    return Done(layout.render(row), Brief.of(row), entry, override, notice, message, kept)


@dataclass
class _Gathered:
    tally: Tally = field(default_factory=Tally)
    rows: list[Row] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)
    queue_length: int = 0
    overrides_met: set[str | None] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)
    first_message: str = ""

    def pieces(self, results: Iterable[Done]) -> Iterator[str]:
        for done in results:
            self.tally.add(done.brief)
            self.overrides_met.add(done.override)
            self.queue_length += bool(done.queue_entry)
            if done.queue_entry and len(self.queue) < _QUEUE_SHOWN:
                self.queue.append(done.queue_entry)
            self.first_message = self.first_message or done.message
            if done.notice:
                self.notices.append(done.notice)
            if done.row:
                self.rows.append(done.row)
            yield done.piece


@dataclass(frozen=True)
class GradeRun:
    paths: tuple[str, ...]
    rubric_name: str | None
    params: tuple[str, ...]
    output_format: str
    out: Path | None
    jobs: int | None
    details: bool
    each_file: bool
    out_dir: Path | None
    gradebook: Path | None
    assignment: str | None
    marks: str | None
    replace_marks: bool
    replace_excused: bool
    overrides: Path | None
    save_fixtures: Path | None

    def run(self) -> int:
        gradebook = read_gradebook(self.gradebook) if self.gradebook else None
        policy = MarkPolicy(self.marks == "completion", self.replace_marks, self.replace_excused)
        folder = ClassFolder(self.out_dir, gradebook, self.assignment, policy) if self.out_dir else None
        overrides = self.overrides or (folder.overrides if folder and folder.overrides.exists() else None)
        marker = self._marker(gradebook, overrides)
        outputs = [self.out, *(folder.replaced_files() if folder else ())]
        protect_inputs(outputs, [*self.paths, self.gradebook, overrides, self.rubric_name])
        protect_folders([self.out_dir, self.save_fixtures], self.paths)

        if STANDARD_INPUT in self.paths and sys.stdin.isatty():
            notify("Paste the conversation, then press Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).")
        inputs = Inputs(self.paths, sys.stdin.buffer, gradebook, each_file=self.each_file)
        if inputs.total == 0:
            raise GraderError(f"There are no files to grade in {', '.join(self.paths)}.")
        gathered = self._grade(inputs, marker)

        unmet = [name for name in marker.overrides if name not in gathered.overrides_met]
        for notice in *gathered.notices, *(f"Override not applied: nobody is called {name!r}." for name in unmet):
            notify(notice)
        if folder:
            folder.write(gathered.rows, marker.rubric, self.jobs, with_starter=not overrides)
        if self.save_fixtures:
            save_fixtures(self.save_fixtures, gathered.rows)
        if not gathered.tally.graded:
            raise GraderError(f"Nothing could be graded. {gathered.first_message}")
        return int(gathered.tally.passed < gathered.tally.outcomes.total())

    def _marker(self, gradebook: Gradebook | None, overrides: Path | None) -> Marker:
        rubric = chosen_rubric(self.rubric_name, self.params)
        enrolled = frozenset(gradebook.students) if gradebook else None
        if not overrides:
            return Marker(rubric, enrolled=enrolled)
        from grader.classroom.overrides import read_overrides

        return Marker(rubric, read_overrides(overrides, rubric), enrolled)

    def _grade(self, inputs: Inputs, marker: Marker) -> _Gathered:
        work = iter(inputs)
        first = list(islice(work, 2))
        # The shape of JSON follows from the call, for scripts' sake; text suits itself to what was found.
        single = len(first) == 1 if self.output_format == "text" else inputs.is_one_file
        layout = Layout(self.output_format, marker.rubric, text_style(self.out), single, self.details)
        keep_rows = bool(self.out_dir or self.save_fixtures or self.output_format == "html")
        results = map_in_order(
            partial(_work, marker, layout, keep_rows), chain(first, work), jobs=self.jobs, size=attrgetter("size")
        )
        gathered = _Gathered()
        with (
            open_output(self.out, self.output_format) as write,
            tracked(results, "Grading", inputs.total, self.out) as done,
        ):
            for text in layout.frame(gathered.pieces(done)):
                write(text)
            if self.output_format == "html":
                write(render_rows(gathered.rows, "html", marker.rubric, jobs=self.jobs))
            if self.output_format == "text" and not single:
                write(render_summary(gathered.tally, gathered.queue, gathered.queue_length, layout.style))
        return gathered
