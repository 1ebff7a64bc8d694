"""What the instructor reads after the rows: how the class did, what to look at, and what the import changes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.classroom.rows import Row
from grader.classroom.tally import Tally
from grader.reports.terminal import Style, label, one_line

if TYPE_CHECKING:
    from grader.classroom.marks import GradebookImport

_OUTCOME_WORDS = {
    "passed": "passed",
    "failed": "failed",
    "review": "awaiting review",
    "ungraded": "not graded",
    "missing": "handed in nothing",
}


def totals(tally: Tally) -> str:
    counts = {str(outcome): count for outcome, count in tally.outcomes.items()}
    parts = ", ".join(f"{counts[outcome]:,} {words}" for outcome, words in _OUTCOME_WORDS.items() if outcome in counts)
    mean = "" if tally.mean_percent is None else f" Mean score {tally.mean_percent:.1f}%."
    return f"{tally.outcomes.total():,} in all: {parts}.{mean}"


def pass_rates(tally: Tally) -> list[str]:
    width = max(map(len, tally.verdicts), default=0)
    rates = [(one_line(title), counts["pass"], counts.total()) for title, counts in tally.verdicts.items()]
    return [
        f"  {title:<{width}}  {passes / total:>4.0%}  {passes:,} of {total:,} pass" for title, passes, total in rates
    ]


def queue_entry(row: Row, style: Style) -> str:
    """Empty for a row that needs no look."""
    if not row.concerns:
        return ""
    heading = f"  {style.paint(label(row), bold=True)}  [submission {row.fingerprint}]"
    return "\n".join([heading, *(style.wrap(concern, " " * 4) for concern in row.concerns)])


def render_summary(tally: Tally, queue: Sequence[str], queue_length: int, style: Style) -> str:
    lines = ["", style.paint(totals(tally), bold=True), *pass_rates(tally)]
    if queue_length:
        lines += ["", style.paint(f"To look at ({queue_length:,}):", bold=True), *queue]
    if queue_length > len(queue):
        lines.append(f"  and {queue_length - len(queue):,} more, which the CSV and HTML reports list.")
    return "\n".join(lines) + "\n"


def render_changes(plan: "GradebookImport") -> str:
    heading = f"Gradebook import for {plan.assignment.header}, out of {plan.assignment.points_possible():g}:"
    lines = [
        one_line(heading),
        *(
            one_line(f"{each.student.name} ({each.student.id}): {each.old or 'no mark'} -> {each.new}")
            for each in plan.changes
        ),
        *(f"{label(each.row)}: left out, {one_line(each.why)}" for each in plan.left_out),
    ]
    return "\n  ".join(lines) + "\n"
