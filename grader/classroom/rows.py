"""One line of the results: a report, with whose it is and what the instructor said of it."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple

from grader.report import Report

Outcome = Literal["passed", "failed", "review", "ungraded", "missing"]

_SUBJECT = re.compile(r"softmax|exponent|overflow|\bexp\b|\be ?(?:\^|\*\*)|\b0[.,]\d\d", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    id: str = ""
    """Canvas's user id, where it is known."""
    late: bool = False


class OtherFile(NamedTuple):
    """A file of the student's that was not the one graded."""

    id: str
    score: float | None


class Ruling(NamedTuple):
    """An override that applies."""

    changes: tuple[str, ...]
    comment: str
    sets_score: bool = False

    def __str__(self) -> str:
        return ". ".join(filter(None, ["; ".join(self.changes), self.comment]))


@dataclass(frozen=True, slots=True)
class Row:
    report: Report
    """Any ruling is already applied. A submission that the instructor scored by hand may have no criteria."""
    student: Student | None = None
    fingerprint: str = ""
    """Of everything that was handed in. An override names it, and lapses when it changes."""
    other_files: tuple[OtherFile, ...] = ()
    ruling: Ruling | None = None
    warnings: tuple[str, ...] = ()
    """What the instructor should look at. Not for the student."""
    missing: bool = False

    @property
    def name(self) -> str:
        return self.student.name if self.student else self.report.id

    @property
    def key(self) -> str:
        """What the overrides file calls this row."""
        return (self.student and self.student.id) or self.name

    @property
    def outcome(self) -> Outcome:
        if self.report.status != "graded":
            return "missing" if self.missing else "ungraded"
        if self.report.provisional:
            return "review"
        return "passed" if self.report.passed else "failed"

    def short(self, file_id: str) -> str:
        """A file's path without the folders that all of this row's files share, which are the instructor's own."""
        others = [PurePath(self.report.id), *(PurePath(file.id) for file in self.other_files)]
        path = PurePath(file_id)
        shared = next((folder for folder in path.parents if all(folder in other.parents for other in others)), None)
        return path.relative_to(shared).as_posix() if shared else file_id

    @property
    def is_unrelated(self) -> bool:
        """It earns nothing and never touches the subject, as with an essay handed in by mistake."""
        transcript = self.report.transcript
        if self.report.score != 0 or not transcript:
            return False
        return not any(_SUBJECT.search(message.content) for message in transcript.messages)

    @property
    def notes(self) -> list[str]:
        """A likely wrong file, the choice among several files and the instructor's ruling, as sentences."""
        notes = []
        if self.is_unrelated:
            notes.append("Nothing here is about the exercise, so this may be the wrong file. Hand in the whole chat.")
        if self.other_files:
            others = ", ".join(
                f"{self.short(file.id)} ({'not gradable' if file.score is None else f'scores {file.score:g}'})"
                for file in self.other_files
            )
            notes.append(
                f"Of {len(self.other_files) + 1} files, {self.short(self.report.id)} counts. Set aside: {others}."
            )
        if self.ruling:
            notes.append(f"Instructor's override: {self.ruling}")
        return notes

    @property
    def concerns(self) -> list[str]:
        """Why a person should look at this row. The rows that have any make up the review queue."""
        unsettled = [each for each in self.report.criteria if each.verdict == "review" and self.report.provisional]
        return [
            *([self.report.message] if self.report.message and not self.missing else []),
            *(f"Review {each.id}: {each.reason}" for each in unsettled),
            *self.warnings,
        ]
