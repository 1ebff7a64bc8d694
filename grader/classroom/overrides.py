"""The instructor's last word: a TOML file of rulings, each tied to exactly what a student handed in."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, ValidationError, computed_field

from grader.classroom.rows import Row, Ruling
from grader.errors import GraderError
from grader.intake.text import decode
from grader.model import StrictModel, describe_invalid
from grader.report import CriterionResult, Report
from grader.rubric import Number, Rubric

_STARTER = """\
# Your rulings. The grader reads this file on every run and never rewrites it.
# To use an entry, remove its "# " marks and fill it in. grades.csv has `key` and `submission` for everyone.
#   verdicts    settles a review or changes a verdict: "pass" or "fail"
#   score       sets the score outright, out of {max_score:g}
#   passed      true or false, beside a score; by default it takes the required criteria's points to pass
#   comment     is shown to the student
#   submission  ties the ruling to what was handed in: if that changes, the ruling lapses
version = 1
"""


class Override(StrictModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    student: str
    submission: str = ""
    verdicts: dict[str, Literal["pass", "fail"]] = Field(default_factory=dict)
    score: Annotated[Number, Field(ge=0)] | None = None
    passed: bool | None = None
    """With `score`. By default a score passes if it reaches the points of the required criteria."""
    comment: str = ""


class _OverridesFile(StrictModel):
    version: Literal[1] = 1
    override: tuple[Override, ...] = ()


class HandScored(Report):
    """A report whose score is the instructor's, whatever its criteria add up to."""

    given_score: Number = Field(exclude=True)
    out_of: Number = Field(exclude=True)
    given_passed: bool = Field(exclude=True)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return self.given_passed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> int | float:
        return self.given_score

    @computed_field  # type: ignore[prop-decorator]
    @property
    def max_score(self) -> int | float:
        return self.out_of

    @computed_field  # type: ignore[prop-decorator]
    @property
    def provisional(self) -> bool:
        return False


def read_overrides(path: Path, rubric: Rubric) -> dict[str, Override]:
    """By the student that each names."""
    try:
        entries = _OverridesFile.model_validate(tomllib.loads(decode(path.read_bytes()))).override
    except tomllib.TOMLDecodeError as error:
        raise GraderError(f'{path}: expected TOML, with text in straight quotes (""): {error}') from None
    except ValidationError as error:
        raise GraderError(f"{path}: {describe_invalid(error)}") from None
    overrides: dict[str, Override] = {}
    for index, entry in enumerate(entries):
        if problem := _problem(entry, overrides, rubric):
            raise GraderError(f"{path}: override[{index}].{problem}")
        overrides[entry.student] = entry
    return overrides


def _problem(entry: Override, earlier: dict[str, Override], rubric: Rubric) -> str | None:
    known = [criterion.id for criterion in rubric.criteria]
    if entry.student in earlier:
        return f"student: expected one entry a student, got a second for {entry.student!r}"
    if unknown := [name for name in entry.verdicts if name not in known]:
        return f"verdicts: expected one of {', '.join(known)}, got {unknown[0]!r}"
    if entry.score is not None and entry.score > rubric.max_score:
        return f"score: expected at most {rubric.max_score:g}, got {entry.score:g}"
    if entry.score is None and entry.passed is not None:
        return "passed: expected a score beside it"
    return None


def apply_override(row: Row, override: Override, rubric: Rubric) -> Row:
    if objection := _objection(row, override):
        return replace(row, warnings=(*row.warnings, f"Override not applied: {objection}."))
    before = row.report
    report = _with_verdicts(before, override, rubric)
    changes = [f"{name}: {before[name].verdict} -> {verdict}" for name, verdict in override.verdicts.items()]
    if override.score is not None:
        report = _with_score(report, override.score, override.passed, rubric)
        changes.append(f"score set to {override.score:g}")
    return replace(row, report=report, ruling=Ruling(tuple(changes), override.comment, override.score is not None))


def _objection(row: Row, override: Override) -> str | None:
    line = f'submission = "{row.fingerprint}"'
    if not override.submission:
        return f"it does not say which submission it is for. For this one, add {line}"
    if override.submission != row.fingerprint:
        return f"the submission has changed since it was written. If the ruling still holds, set {line}"
    if override.verdicts.keys() - {result.id for result in row.report.criteria}:
        return "this submission has no such verdict to change. Give it a score instead"
    return None


def _with_verdicts(report: Report, override: Override, rubric: Rubric) -> Report:
    def ruled(result: CriterionResult) -> CriterionResult:
        verdict = override.verdicts.get(result.id)
        if not verdict:
            return result
        reason = f"The instructor ruled this a {verdict}. {override.comment}".strip()
        advice = (
            "" if verdict == "pass" else next(rubric.fill(c.feedback) for c in rubric.criteria if c.id == result.id)
        )
        return result.model_copy(update={"verdict": verdict, "code": "override", "reason": reason, "feedback": advice})

    if not override.verdicts:
        return report
    criteria = tuple(map(ruled, report.criteria))
    failed = {result.id for result in criteria if result.verdict == "fail"}
    redo = [criterion for criterion in rubric.criteria if criterion.id in failed]
    follow_up = rubric.follow_up(redo) if any(criterion.required for criterion in redo) else None
    return report.model_copy(update={"criteria": criteria, "follow_up": follow_up})


def _with_score(report: Report, score: float, passed: bool | None, rubric: Rubric) -> Report:
    if passed is None:
        passed = score >= sum(criterion.points for criterion in rubric.criteria if criterion.required)
    graded = {"status": "graded", "message": None, "follow_up": None if passed else report.follow_up}
    return HandScored(**dict(report) | graded, given_score=score, out_of=rubric.max_score, given_passed=passed)


def starter_file(rows: Iterable[Row], rubric: Rubric) -> str:
    """An overrides file with an entry, commented out, for each row that needs a look."""
    import tomli_w

    entries = [_STARTER.format(max_score=rubric.max_score)]
    for row in filter(lambda row: row.concerns, rows):
        reviews = ", ".join(f'{each.id} = "pass"' for each in row.report.criteria if each.verdict == "review")
        lines = [
            f"[[override]]  # {ascii(row.name)[1:-1]}",
            *tomli_w.dumps({"student": row.key, "submission": row.fingerprint}).strip().split("\n"),
            f"verdicts = {{ {reviews} }}" if reviews else f"score = {rubric.max_score:g}",
            'comment = ""',
        ]
        entries.append("".join(f"# {line}\n" for line in lines))
    return "\n".join(entries)
