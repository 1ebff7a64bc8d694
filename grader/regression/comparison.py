"""One case against its labels, and the accuracy of many."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.bulk import grade_raw_case
from grader.bulk.files import RawCase
from grader.catalog import bundled_rubrics, load_rubric
from grader.report import Report
from grader.rubric import Rubric


class Compared(NamedTuple):
    criterion: str
    expected: str
    """A verdict, or a verdict and a reason code: `fail:wrong_factor`."""
    verdict: str
    code: str

    @property
    def expected_verdict(self) -> str:
        return self.expected.partition(":")[0]

    @property
    def matches(self) -> bool:
        return self.expected in (self.verdict, f"{self.verdict}:{self.code}")

    def __str__(self) -> str:
        return f"{self.criterion}: expected {self.expected}, got {self.verdict}:{self.code}"


class Comparison(NamedTuple):
    place: str
    report: Report
    compared: tuple[Compared, ...] = ()
    error: str | None = None
    """Why the labels could not all be compared."""

    @property
    def mismatches(self) -> list[Compared]:
        return [each for each in self.compared if not each.matches]

    @property
    def problems(self) -> list[str]:
        return [*filter(None, [self.error]), *map(str, self.mismatches)]


def compare(raw: RawCase, rubric: Rubric) -> Comparison:
    case, report = grade_raw_case(raw, rubric)
    if not case or report.message:
        return Comparison(raw.place, report, error=report.message)
    compared = tuple(
        Compared(each.id, expected, each.verdict, each.code)
        for each in report.criteria
        if not (expected := case.expected.get(each.id, "either")).startswith("either")
    )
    graded = [each.id for each in report.criteria]
    # Labels for a fuller rubric can check a lighter one, but a misspelt label must not pass unseen.
    unknown = [name for name in case.expected if name not in graded and not _is_bundled_criterion(name)]
    error = f"expected: expected criteria among {', '.join(graded)}, got {unknown[0]!r}" if unknown else None
    return Comparison(raw.place, report, compared, error)


def _is_bundled_criterion(name: str) -> bool:
    return any(criterion.id == name for rubric in bundled_rubrics() for criterion in load_rubric(rubric).criteria)


@dataclass
class Counts:
    compared: int = 0
    matched: int = 0
    expected_fails: int = 0
    false_passes: int = 0
    false_fails: int = 0
    reviews: int = 0

    def add(self, each: Compared) -> None:
        self.compared += 1
        self.matched += each.matches
        self.expected_fails += each.expected_verdict == "fail"
        self.false_passes += each.expected_verdict == "fail" and each.verdict == "pass"
        self.false_fails += each.expected_verdict == "pass" and each.verdict == "fail"
        self.reviews += each.verdict == "review"


@dataclass
class Accuracy:
    cases: Counter[bool] = field(default_factory=Counter)
    """By whether they matched in full."""
    overall: Counts = field(default_factory=Counts)
    by_criterion: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))

    def add(self, compared: tuple[Compared, ...], *, matched: bool) -> None:
        self.cases[matched] += 1
        for each in compared:
            self.overall.add(each)
            self.by_criterion[each.criterion].add(each)
