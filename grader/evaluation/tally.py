"""Count results one at a time, so that a long run needs no more memory than a short one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple, Self, get_args

from grader.claude.result import Outcome, Result
from grader.evaluation.summary import (
    CriterionSummary,
    Evaluation,
    Fault,
    Latency,
    ModelSummary,
    Stage,
    Thinking,
    Tokens,
    Verdicts,
)
from grader.report import Report, Verdict
from grader.rubric import Rubric

UNNAMED_MODEL = "(no model)"
_PROBLEMS_KEPT = 5


def overall_verdict(report: Report) -> Verdict:
    """`review` only where settling one could still make the reply pass."""
    required = {each.verdict for each in report.criteria if each.required}
    return "fail" if "fail" in required else "review" if "review" in required else "pass"


class _Criterion(NamedTuple):
    id: str
    title: str
    required: bool
    headline: bool


class _Grade(NamedTuple):
    verdict: Verdict
    score: float
    criteria: tuple[tuple[_Criterion, Verdict, str, str], ...]
    """Each with its verdict, reason code and reason."""

    @classmethod
    def of(cls, report: Report) -> Self | None:
        if report.score is None:
            return None
        criteria = tuple(
            (_Criterion(each.id, each.title, each.required, each.headline), each.verdict, each.code, each.reason)
            for each in report.headline_first
        )
        return cls(overall_verdict(report), report.score, criteria)


class Brief(NamedTuple):
    """What a tally needs of a result: cheap to send back from a worker."""

    result: Result
    """Without its grade or transcript."""
    grades: dict[Stage, _Grade | None]

    @classmethod
    def of(cls, result: Result) -> Self:
        facts = {name: getattr(result, name) for name in Result.model_fields.keys() - Report.model_fields.keys()}
        bare = Result(**facts | {"model": result.model, "message": result.message, "first_try": None})
        return cls(bare, {"first_try": _Grade.of(result.first), "final": _Grade.of(result)})


class Tally:
    def __init__(self) -> None:
        self._models: defaultdict[str, _ModelTally] = defaultdict(_ModelTally)

    def add(self, brief: Brief) -> None:
        self._models[brief.result.model or UNNAMED_MODEL].add(brief)

    def summary(
        self, rubric: Rubric, *, settings: Mapping[str, str] | None = None, min_pass_rate: float | None = None
    ) -> Evaluation:
        return Evaluation(
            rubric=rubric.name,
            title=rubric.title,
            max_score=rubric.max_score,
            settings=dict(settings or {}),
            min_pass_rate=min_pass_rate,
            models=tuple(tally.summary(model) for model, tally in self._models.items()),
        )


class _ModelTally:
    def __init__(self) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.problems: Counter[str] = Counter()
        self.received = self.followed_up = 0
        self.verdicts: Counter[tuple[Stage, str | None, Verdict]] = Counter()
        self.scores: defaultdict[Stage, Counter[float]] = defaultdict(Counter)
        self.criteria: dict[str, _Criterion] = {}
        self.faults: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.examples: dict[tuple[str, str], str] = {}
        self.thought: Counter[bool] = Counter()
        self.seconds: Counter[float] = Counter()
        self.metered = self.input_tokens = self.output_tokens = 0

    def add(self, brief: Brief) -> None:
        result = brief.result
        self.outcomes[result.outcome] += 1
        self.received += result.received
        self.followed_up += result.follow_ups > 0
        # Messages may all differ, so only so many kinds are remembered.
        has_room = result.message in self.problems or len(self.problems) < 100 * _PROBLEMS_KEPT
        if result.message and result.outcome != "missing" and has_room:
            self.problems[result.message] += 1
        if result.thought is not None:
            self.thought[result.thought] += 1
        if result.seconds is not None:
            self.seconds[round(result.seconds, 2)] += 1
        if result.output_tokens is not None:
            self.metered += 1
            self.input_tokens += result.input_tokens or 0
            self.output_tokens += result.output_tokens
        for stage, grade in brief.grades.items():
            if grade:
                self._add_grade(stage, grade)

    def _add_grade(self, stage: Stage, grade: _Grade) -> None:
        self.verdicts[stage, None, grade.verdict] += 1
        self.scores[stage][grade.score] += 1
        for criterion, verdict, code, reason in grade.criteria:
            self.criteria.setdefault(criterion.id, criterion)
            self.verdicts[stage, criterion.id, verdict] += 1
            if stage == "first_try" and verdict == "fail":
                self.faults[criterion.id][code] += 1
                self.examples.setdefault((criterion.id, code), reason)

    def summary(self, model: str) -> ModelSummary:
        return ModelSummary(
            model=model,
            samples=self.outcomes.total(),
            received=self.received,
            outcomes={outcome: self.outcomes[outcome] for outcome in get_args(Outcome)},
            problems=dict(self.problems.most_common(_PROBLEMS_KEPT)),
            followed_up=self.followed_up,
            first_try=self._verdicts("first_try", None),
            final=self._verdicts("final", None),
            mean_first_score=_mean(self.scores["first_try"]),
            mean_score=_mean(self.scores["final"]),
            criteria=tuple(map(self._criterion, self.criteria.values())),
            tokens=self._tokens(),
            latency=self._latency(),
            thinking=Thinking(thought=self.thought[True], known=self.thought.total()) if self.thought else None,
        )

    def _verdicts(self, stage: Stage, criterion: str | None) -> Verdicts:
        return Verdicts(
            passed=self.verdicts[stage, criterion, "pass"],
            failed=self.verdicts[stage, criterion, "fail"],
            review=self.verdicts[stage, criterion, "review"],
        )

    def _criterion(self, criterion: _Criterion) -> CriterionSummary:
        return CriterionSummary(
            **criterion._asdict(),
            first_try=self._verdicts("first_try", criterion.id),
            final=self._verdicts("final", criterion.id),
            faults=tuple(
                Fault(code=code, count=count, example=self.examples[criterion.id, code])
                for code, count in self.faults[criterion.id].most_common()
            ),
        )

    def _tokens(self) -> Tokens | None:
        if not self.metered:
            return None
        return Tokens(input=self.input_tokens, output=self.output_tokens, mean_output=self.output_tokens / self.metered)

    def _latency(self) -> Latency | None:
        if not self.seconds:
            return None
        return Latency(median=_percentile(self.seconds, 50), p95=_percentile(self.seconds, 95))


def _mean(counts: Counter[float]) -> float | None:
    return sum(value * count for value, count in counts.items()) / counts.total() if counts else None


def _percentile(counts: Counter[float], percent: int) -> float:
    """By nearest rank."""
    values, total = sorted(counts), counts.total()
    ranks = accumulate(counts[value] for value in values)
    return next(value for value, rank in zip(values, ranks, strict=True) if 100 * rank >= percent * total)
