"""How a class did, counted one row at a time so that a long run needs no more memory than a short one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from grader.classroom.rows import Outcome, Row
from grader.report import Verdict


class Fault(NamedTuple):
    criterion: str
    """Its title."""
    code: str


class Brief(NamedTuple):
    """What a tally needs of a row: cheap to send back from a worker."""

    outcome: Outcome
    passed: bool
    """True also of a reply with an optional criterion still to review."""
    percent: float | None
    verdicts: tuple[tuple[str, Verdict, str], ...]

    @classmethod
    def of(cls, row: Row) -> Self:
        report = row.report
        percent = 100 * (report.score or 0) / report.max_score if report.max_score else None
        return cls(
            row.outcome,
            report.passed,
            percent,
            tuple((each.title, each.verdict, each.code) for each in report.headline_first),
        )


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    passed: int = 0
    percents: Counter[float] = field(default_factory=Counter)
    """How many got each score, out of 100."""
    verdicts: defaultdict[str, Counter[Verdict]] = field(default_factory=lambda: defaultdict(Counter))
    """By the criterion's title."""
    faults: Counter[Fault] = field(default_factory=Counter)

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        tally = cls()
        for row in rows:
            tally.add(Brief.of(row))
        return tally

    def add(self, brief: Brief) -> None:
        self.outcomes[brief.outcome] += 1
        self.passed += brief.passed
        if brief.percent is not None:
            self.percents[brief.percent] += 1
        for title, verdict, code in brief.verdicts:
            self.verdicts[title][verdict] += 1
            if verdict == "fail":
                self.faults[Fault(title, code)] += 1

    @property
    def graded(self) -> int:
        return self.percents.total()

    @property
    def mean_percent(self) -> float | None:
        return sum(percent * count for percent, count in self.percents.items()) / self.graded if self.graded else None
