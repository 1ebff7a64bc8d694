"""Decide which marks go to Canvas. Canvas takes a blank cell as a change, so a student with no new mark has no row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.gradebook import Assignment, Enrolled, Gradebook
from grader.classroom.rows import Row

_NO_MARK_YET = {"missing": "handed in nothing", "ungraded": "not graded", "review": "awaiting review"}


class Change(NamedTuple):
    student: Enrolled
    old: str
    new: str


class LeftOut(NamedTuple):
    row: Row
    why: str


@dataclass(frozen=True)
class MarkPolicy:
    completion: bool = False
    """Full marks for any reply that earned a point: the score is for what Claude wrote, not the student."""
    replace_marks: bool = False
    replace_excused: bool = False


@dataclass(frozen=True)
class GradebookImport:
    gradebook: Gradebook
    assignment: Assignment
    changes: tuple[Change, ...]
    left_out: tuple[LeftOut, ...]

    @property
    def table(self) -> list[list[str]]:
        width = len(self.gradebook.identity_headers)
        return [
            [*self.gradebook.identity_headers, self.assignment.header],
            ["    Points Possible", *[""] * (width - 1), f"{self.assignment.points_possible():.2f}"],
            *([*change.student.cells[:width], change.new] for change in self.changes),
        ]


def plan_import(
    rows: Iterable[Row], gradebook: Gradebook, assignment: Assignment, policy: MarkPolicy
) -> GradebookImport:
    decisions = [_decide(row, gradebook, assignment, policy) for row in rows]
    changes = tuple(each for each in decisions if isinstance(each, Change))
    return GradebookImport(
        gradebook, assignment, changes, tuple(each for each in decisions if isinstance(each, LeftOut))
    )


def _decide(row: Row, gradebook: Gradebook, assignment: Assignment, policy: MarkPolicy) -> Change | LeftOut:
    student = gradebook.students.get(row.student.id) if row.student else None
    if not student:
        return LeftOut(row, "not in the gradebook")
    old = student.cells[assignment.column]
    if old.upper() == "N/A":
        return LeftOut(row, "the assignment is not set for this student")
    if old.upper() == "EX" and not policy.replace_excused:
        return LeftOut(row, "excused (--replace-excused changes that)")
    if row.outcome in _NO_MARK_YET:
        return LeftOut(row, _NO_MARK_YET[row.outcome])
    earned = (row.report.score or 0) / (row.report.max_score or 1)
    if policy.completion and not (row.ruling and row.ruling.sets_score):
        if not earned:
            return LeftOut(row, "earned no point, so it may not be an attempt; an override can score it")
        earned = 1
    new = f"{earned * assignment.points_possible():.2f}"
    if old.replace(",", ".") == new:
        return LeftOut(row, f"already has {old}")
    if old and old.upper() != "EX" and not policy.replace_marks:
        return LeftOut(row, f"keeps {old} (--replace-marks would give {new})")
    return Change(student, old, new)
