"""The outcome of `grader check`, in each output format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from grader.classroom.rows import Row
from grader.regression.comparison import Accuracy, Comparison, Counts
from grader.reports.formats import as_json, json_list
from grader.reports.junit import junit_case, junit_document
from grader.reports.spreadsheet import BOM, Cell, csv_line
from grader.reports.terminal import PLAIN, Style, one_line


def render_comparison(comparison: Comparison, output_format: str, style: Style) -> str:
    place, report, compared, error = comparison
    mismatches = [each._asdict() for each in comparison.mismatches]
    outcome = {"place": place, "matched": not comparison.problems, "mismatches": mismatches, "error": error}
    match output_format:
        case "json":
            return json.dumps({"id": report.id, **outcome})
        case "jsonl":
            return as_json(Row(report), None, **outcome) + "\n"
        case "csv":
            lines: list[list[Cell]] = [
                [report.id, *each, each.matches, report[each.criterion].reason] for each in compared
            ]
            if error:
                lines.append([report.id, "", "", "", "", False, error])
            return "".join(map(csv_line, lines))
        case "junit":
            file = place.rstrip("0123456789").removesuffix(":")
            if not comparison.problems:
                return junit_case(report.id, file)
            message = "; ".join(comparison.problems)
            return junit_case(report.id, file, "error" if error else "failure", message, explain(comparison))
    return explain(comparison, style)


def explain(comparison: Comparison, style: Style = PLAIN) -> str:
    """Each mismatch with the grader's reason and its quote. Empty when all match."""
    if not comparison.problems:
        return ""
    place, report, _, error = comparison
    name = place if report.id == place else f"{report.id} ({place})"
    lines = [f"{style.paint('ERROR' if error else 'MISMATCH', fg='red', bold=True)} {one_line(name)}"]
    if error:
        lines.append(style.wrap(error, "  "))
    for each in comparison.mismatches:
        result = report[each.criterion]
        lines += [style.wrap(str(each), "  "), style.wrap(result.reason, "    "), *style.quotes(result, "    ")]
    return "\n".join(lines) + "\n\n"


def frame_comparisons(pieces: Iterable[str], accuracy: Accuracy, output_format: str) -> Iterator[str]:
    """`accuracy` is read only after the last piece, so it may fill as they come."""
    match output_format:
        case "json":
            yield '{"version": 1, "cases": '
            yield from json_list(pieces)
            criteria = {name: asdict(counts) for name, counts in accuracy.by_criterion.items()}
            yield f', "overall": {json.dumps(asdict(accuracy.overall))}, "criteria": {json.dumps(criteria)}}}\n'
        case "csv":
            yield BOM + csv_line(["id", "criterion", "expected", "verdict", "code", "matched", "reason"])
            yield from pieces
        case "junit":
            yield from junit_document("grader check", pieces)
        case _:
            yield from pieces


def accuracy_table(accuracy: Accuracy) -> str:
    rows = {**accuracy.by_criterion, "all criteria": accuracy.overall}
    width = max(map(len, rows))
    headings = "".join(f"{heading:>20}" for heading in ("accuracy", "false passes", "review rate"))
    lines = [f"{'criterion':<{width}}{headings}", *(f"{name:<{width}}{_rates(each)}" for name, each in rows.items())]
    return "\n".join([*lines, "", f"{accuracy.cases[True]:,} of {accuracy.cases.total():,} cases match."]) + "\n"


def _rates(counts: Counts) -> str:
    pairs = (
        (counts.matched, counts.compared),
        (counts.false_passes, counts.expected_fails),
        (counts.reviews, counts.compared),
    )
    return "".join(f"{f'{part}/{whole}':>13} {f'{part / whole:.1%}' if whole else '-':>6}" for part, whole in pairs)
