"""One run of `grader check`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from grader.bulk import map_in_order
from grader.bulk.files import RawCase, cases_in, lines_of, split_cases
from grader.classroom.rows import Row
from grader.cli.output import notify, open_output, text_style, tracked
from grader.errors import GraderError
from grader.regression.comparison import Accuracy, Compared, compare
from grader.reports.comparison import accuracy_table, frame_comparisons, render_comparison
from grader.reports.formats import render_rows
from grader.reports.terminal import Style
from grader.rubric import Rubric


class Done(NamedTuple):
    piece: str
    compared: tuple[Compared, ...]
    matched: bool
    row: Row | None = None


def _work(rubric: Rubric, output_format: str, style: Style, raw: RawCase) -> Done:
    comparison = compare(raw, rubric)
    matched = not comparison.problems
    if output_format == "html":  # As warnings, the mismatches lead the report.
        return Done("", comparison.compared, matched, Row(comparison.report, warnings=tuple(comparison.problems)))
    return Done(render_comparison(comparison, output_format, style), comparison.compared, matched)


def run_check(paths: Sequence[str], rubric: Rubric, output_format: str, out: Path | None, jobs: int | None) -> int:
    accuracy = Accuracy()
    rows = []

    def pieces(results: Iterable[Done]) -> Iterator[str]:
        for done in results:
            accuracy.add(done.compared, matched=done.matched)
            if done.row:
                rows.append(done.row)
            yield done.piece

    work = partial(_work, rubric, output_format, text_style(out))
    results = map_in_order(work, _cases(paths), jobs=jobs, size=attrgetter("size"))
    with open_output(out, output_format) as write, tracked(results, "Checking", None, out) as done:
        for text in frame_comparisons(pieces(done), accuracy, output_format):
            write(text)
        if rows:
            write(render_rows(rows, "html", rubric, jobs=jobs))
        if output_format == "text" and accuracy.overall.compared:
            write(accuracy_table(accuracy))
    if not accuracy.overall.compared:
        raise GraderError(
            f"Nothing could be compared: no case in {', '.join(paths)} has an `expected` verdict to check."
        )
    if out or output_format != "text":
        notify(accuracy_table(accuracy).rstrip())
    return int(accuracy.cases[False] > 0)


def _cases(paths: Sequence[str]) -> Iterator[RawCase]:
    for path in paths:
        yield from split_cases(path, lines_of(sys.stdin.buffer)) if path == "-" else cases_in(path)
