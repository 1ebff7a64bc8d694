"""What an evaluation found. `grader.evaluation.tally` counts it up; reports only present it."""

from itertools import combinations
from typing import Literal

from pydantic import Field, computed_field

from grader.claude.result import Outcome
from grader.evaluation.intervals import CONFIDENCE, Estimate
from grader.model import Model

Stage = Literal["first_try", "final"]


class Verdicts(Model):
    passed: int = 0
    failed: int = 0
    review: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def rate(self) -> Estimate | None:
        """Passes among the verdicts that were decided; None when none was."""
        decided = self.passed + self.failed
        return Estimate.wilson(self.passed, decided) if decided else None


class Staged(Model):
    first_try: Verdicts
    final: Verdicts
    """After any follow-ups."""

    def at(self, stage: Stage) -> Verdicts:
        return self.first_try if stage == "first_try" else self.final


class Fault(Model):
    code: str
    count: int
    example: str
    """The reason given to the first reply that had this fault."""


class CriterionSummary(Staged):
    id: str
    title: str
    required: bool
    headline: bool
    faults: tuple[Fault, ...]
    """Why first tries failed, commonest first."""


class Tokens(Model):
    input: int
    output: int
    """Thinking included."""
    mean_output: float
    """For one sample, follow-ups included."""


class Latency(Model):
    """Seconds to the first reply, retries included."""

    median: float
    p95: float


class Thinking(Model):
    """Hidden working before the reply weakens its "prediction"."""

    thought: int
    known: int
    """The replies whose source shows whether they thought."""


class ModelSummary(Staged):
    """One model's results. Its own `first_try` and `final` are for the exercise as a whole."""

    model: str
    samples: int
    received: int
    """The samples that got a reply, be it a refusal or a cut-off."""
    outcomes: dict[Outcome, int]
    """How the samples ended; these add up to `samples`."""
    problems: dict[str, int]
    """The commonest reasons why a sample that was asked for has no grade."""
    followed_up: int
    mean_first_score: float | None
    mean_score: float | None
    criteria: tuple[CriterionSummary, ...]
    """Headline criteria first."""
    tokens: Tokens | None
    latency: Latency | None
    thinking: Thinking | None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pass_rate_of_received(self) -> float | None:
        """What `--min-pass-rate` tests: no model meets it by refusing the samples that it would get wrong."""
        return self.final.passed / self.received if self.received else None

    @property
    def lacking(self) -> int:
        """The samples that a further run could still supply."""
        return self.outcomes["error"] + self.outcomes["missing"]

    def mean_at(self, stage: Stage) -> float | None:
        return self.mean_first_score if stage == "first_try" else self.mean_score

    def part(self, criterion: str | None) -> Staged | None:
        """One criterion's verdicts, or for None the whole exercise's."""
        return self if criterion is None else next((each for each in self.criteria if each.id == criterion), None)


class Difference(Estimate):
    """`model`'s pass rate less `other`'s."""

    model: str
    other: str
    criterion: str | None
    """None for the exercise as a whole."""
    stage: Stage

    @computed_field  # type: ignore[prop-decorator]
    @property
    def significant(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0


class Evaluation(Model):
    version: Literal[1] = 1
    rubric: str
    title: str
    max_score: float
    confidence: float = CONFIDENCE
    settings: dict[str, str] = Field(default_factory=dict)
    """How the replies were sampled, by option name; empty for replies from elsewhere."""
    min_pass_rate: float | None = None
    models: tuple[ModelSummary, ...]

    @property
    def stages(self) -> tuple[Stage, ...]:
        """The stages worth showing: without follow-ups, the final grade is the first try."""
        return ("first_try", "final") if any(model.followed_up for model in self.models) else ("first_try",)

    @property
    def criterion_titles(self) -> dict[str, str]:
        return {criterion.id: criterion.title for model in self.models for criterion in model.criteria}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def differences(self) -> tuple[Difference, ...]:
        return tuple(
            Difference(model=one.model, other=other.model, criterion=criterion, stage=stage, **dict(ours.minus(theirs)))
            for one, other in combinations(self.models, 2)
            for stage in self.stages
            for criterion in (None, *self.criterion_titles)
            if (ours := _rate(one, criterion, stage)) and (theirs := _rate(other, criterion, stage))
        )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def complete(self) -> bool:
        return not any(model.lacking for model in self.models)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def below_minimum(self) -> tuple[str, ...]:
        """The models that do not meet `min_pass_rate`."""
        minimum = self.min_pass_rate or 0
        return tuple(model.model for model in self.models if (model.pass_rate_of_received or 0) < minimum)

    def against_minimum(self, model: ModelSummary) -> str:
        return (
            f"{model.model} passed {model.final.passed:,} of the {model.received:,} replies received "
            f"({model.pass_rate_of_received or 0:.1%}); the minimum is {self.min_pass_rate or 0:.1%}."
        )


def _rate(model: ModelSummary, criterion: str | None, stage: Stage) -> Estimate | None:
    part = model.part(criterion)
    return part.at(stage).rate if part else None
