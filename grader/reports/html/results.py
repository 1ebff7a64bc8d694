"""The report on one transcript, and the report on a class."""

from collections import Counter
from collections.abc import Sequence

from grader.bulk import map_in_order
from grader.classroom.rows import Row
from grader.classroom.tally import Fault, Tally
from grader.report import Report
from grader.reports.html.templating import TEMPLATES
from grader.rubric import Rubric

_BANDS = 10
COMMONEST_FAULTS = 8


def render_html(rows: Sequence[Row], rubric: Rubric, *, jobs: int | None = 1) -> str:
    """One self-contained document. `jobs` processes render the transcripts, where None means one a core."""
    if len(rows) == 1:
        return str(TEMPLATES.render("report.html", row=rows[0], rubric=rubric))
    tally = Tally.of(rows)
    faults = [fault for fault, _ in tally.faults.most_common(COMMONEST_FAULTS)]
    reasons = [_reasons(row.report) for row in rows]
    document = TEMPLATES.render(
        "class.html",
        rubric=rubric,
        rows=rows,
        tally=tally,
        bands=_score_bands(tally),
        faults={fault: next(each[fault] for each in reasons if fault in each) for fault in faults},
        fault_tags=[[f"fault{index}" for index, fault in enumerate(faults) if fault in each] for each in reasons],
        results=list(map_in_order(_render_for_instructor, rows, jobs=jobs)),
    )
    return str(document)


def _render_for_instructor(row: Row) -> str:
    return TEMPLATES.render("student.html", row=row)


def _reasons(report: Report) -> dict[Fault, str]:
    return {Fault(each.title, each.code): each.reason for each in report.criteria if each.verdict == "fail"}


def _score_bands(tally: Tally) -> dict[str, int]:
    """Ten points to a band, and full marks on their own."""
    counts = Counter(min(int(round(percent, 6)) // _BANDS, _BANDS) for percent in tally.percents.elements())
    return {f"{10 * band}–{10 * band + 9}": counts[band] for band in range(_BANDS)} | {"100": counts[_BANDS]}
