"""Grade what one student handed in, or one case, into a row."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from grader.bulk import grade_raw_case, grade_safely
from grader.bulk.files import RawCase
from grader.classroom.rows import OtherFile, Row, Student
from grader.report import Report
from grader.rubric import Rubric

if TYPE_CHECKING:
    from grader.classroom.overrides import Override

_TRANSCRIPTS_OF_SEVERAL_PEOPLE = 3


class File(NamedTuple):
    id: str
    data: bytes = b""
    problem: str = ""
    """Why it could not be read."""


class Submission(NamedTuple):
    student: Student | None
    files: tuple[File, ...]
    aliases: tuple[str, ...] = ()
    """What the student was called before the gradebook gave the full name."""

    @property
    def size(self) -> int:
        return sum(len(file.data) for file in self.files)


@dataclass(frozen=True)
class Marker:
    """All that a worker needs to turn a submission into a row."""

    rubric: Rubric
    overrides: Mapping[str, "Override"] = field(default_factory=dict)
    enrolled: frozenset[str] | None = None
    """The ids in the gradebook, if there is one."""

    def mark(self, work: Submission | RawCase) -> tuple[Row, str | None]:
        """The row, and the `student` of the override that was meant for it."""
        if isinstance(work, RawCase):
            row = Row(grade_raw_case(work, self.rubric)[1], fingerprint=_fingerprint([work.data or b""]))
            names = [row.key]
        else:
            row = self._grade(work)
            names = [row.key, row.name, *work.aliases]
        name = next((name for name in names if name in self.overrides), None)
        if name is None:
            return row, None
        from grader.classroom.overrides import apply_override

        return apply_override(row, self.overrides[name], self.rubric), name

    def _grade(self, submission: Submission) -> Row:
        student, files, _ = submission
        if not files:
            nothing = Report.ungraded("unreadable", "Nothing was handed in.", id=student.name if student else "")
            return Row(nothing, student, fingerprint="none", missing=True)
        reports = [
            Report.ungraded("unreadable", file.problem, id=file.id)
            if file.problem
            else grade_safely(file.data, self.rubric, file.id)
            for file in files
        ]
        best = max(reversed(reports), key=_merit)
        others = tuple(OtherFile(report.id, report.score) for report in reports if report is not best)
        fingerprint = _fingerprint(file.problem.encode() or file.data for file in files)
        return Row(best, student, fingerprint, others, warnings=tuple(self._warnings(student, best, others)))

    def _warnings(self, student: Student | None, best: Report, others: tuple[OtherFile, ...]) -> Iterable[str]:
        if self.enrolled is not None and not (student and student.id in self.enrolled):
            yield "No student in the gradebook has this id or name."
        if others and best.score is not None and not best.passed:
            yield f"The best of {len(others) + 1} files does not pass. They may be parts of one conversation."
        if sum(bool(other.score) for other in others) >= _TRANSCRIPTS_OF_SEVERAL_PEOPLE:
            yield "This is a lot of transcripts for one student. --each-file gives a result for each."
        if student and best.score == 0:
            yield "It earned no point. It may be the wrong file."


def _merit(report: Report) -> tuple[bool, float, bool]:
    """A screenshot that a person can grade counts for more than a cover note that scores 0."""
    return report.passed, report.score or 0, report.score is None


def _fingerprint(contents: Iterable[bytes]) -> str:
    digest = sha256(b"".join(sorted(sha256(content).digest() for content in contents))).hexdigest()
    return f"s{digest[:11]}"  # The letter stops a spreadsheet from taking 12e345 for a number.
