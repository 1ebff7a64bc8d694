"""The result of grading one transcript."""

from typing import Literal, Self

from pydantic import Field, computed_field

from grader.model import Model
from grader.parsed import ParsedReply
from grader.rubric import Number, RouteId
from grader.transcript import Span, Transcript

Verdict = Literal["pass", "fail", "review"]
Status = Literal["graded", "unreadable", "other_exercise", "incomplete"]


class CriterionResult(Model):
    id: str
    title: str
    verdict: Verdict
    code: str
    reason: str
    evidence: tuple[Span, ...] = ()
    max_points: Number
    required: bool
    headline: bool
    feedback: str = ""
    """The rubric's advice; empty on a pass."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def points(self) -> int | float:
        return self.max_points if self.verdict == "pass" else 0


class StatedShare(Model):
    value: float
    written: str
    """The figure in plain text, as the reply rounded it: `0.0293`, `2.9%`."""
    right: bool


class RouteShares(Model):
    """One route's shares, stated against true, in the order of the prompt's scores."""

    route: RouteId
    title: str
    scores: tuple[Number, ...]
    true: tuple[float, ...]
    stated: tuple[StatedShare | None, ...]


class PredictedShares(Model):
    order: tuple[int, ...] = ()
    """Positions in the prompt's scores, likeliest first; only as many as were ranked."""
    leader_share: float | None = None


class CheckedNumber(Model):
    span: Span
    right: bool


class Report(Model):
    version: Literal[1] = 1
    id: str = ""
    status: Status = "graded"
    message: str | None = None
    """Why there is no grade."""
    rubric: str = ""
    params: dict[str, tuple[Number, ...]] = Field(default_factory=dict)
    model: str | None = None
    criteria: tuple[CriterionResult, ...] = ()
    follow_up: str | None = None
    """The message to send back, when a required criterion fails."""
    predicted: PredictedShares | None = None
    shares: tuple[RouteShares, ...] = ()
    checked_numbers: tuple[CheckedNumber, ...] = ()
    parsed: ParsedReply | None = None
    transcript: Transcript | None = Field(default=None, exclude=True, repr=False)

    @classmethod
    def ungraded(cls, status: Status, message: str, *, id: str = "", model: str | None = None) -> Self:
        return cls(id=id, status=status, message=message, model=model)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return self.status == "graded" and all(each.verdict == "pass" for each in self.criteria if each.required)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> int | float | None:
        return round(sum(each.points for each in self.criteria), 6) if self.status == "graded" else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def max_score(self) -> int | float | None:
        return round(sum(each.max_points for each in self.criteria), 6) if self.status == "graded" else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def provisional(self) -> bool:
        """A `review` earns no points until a person settles it."""
        return any(each.verdict == "review" for each in self.criteria)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def needs_follow_up(self) -> bool:
        return self.follow_up is not None

    @property
    def headline_first(self) -> list[CriterionResult]:
        return sorted(self.criteria, key=lambda each: not each.headline)

    def __getitem__(self, criterion_id: str) -> CriterionResult:
        for each in self.criteria:
            if each.id == criterion_id:
                return each
        raise KeyError(self.message or f"{criterion_id!r} is not among {', '.join(each.id for each in self.criteria)}")
