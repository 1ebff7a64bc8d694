"""What `grader ask` reports: the final grade, beside the first try when there was a follow-up."""

from grader.classroom.rows import Row
from grader.claude.result import Result
from grader.report import Report
from grader.reports.formats import render_rows
from grader.reports.terminal import Style, render_report
from grader.rubric import Rubric

_THOUGHT_FIRST = (
    "The model thought before it replied. That working is hidden and is not graded, "
    "so its prediction may not have come before the arithmetic."
)


def render_attempts(result: Result, output_format: str, rubric: Rubric, style: Style) -> str:
    if output_format in ("json", "jsonl"):
        return render_rows([Row(result)], output_format, rubric)
    attempts: list[Report] = [result]
    if result.first_try:
        sent = f"{result.follow_ups} follow-up{'' if result.follow_ups == 1 else 's'}"
        attempts = [
            result.first_try.model_copy(update={"id": f"{result.id}: first try", "follow_up": None}),
            result.model_copy(update={"id": f"{result.id}: final, after {sent}"}),
        ]
    if output_format != "text":
        return render_rows([Row(attempt) for attempt in attempts], output_format, rubric)
    note = [style.wrap(_THOUGHT_FIRST) + "\n"] if result.thought else []
    return "\n".join([*(render_report(attempt, style) for attempt in attempts), *note])
