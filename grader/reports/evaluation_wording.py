"""The words and figures that an evaluation's text and HTML reports share."""

from grader.claude.result import Outcome
from grader.evaluation.intervals import Estimate
from grader.evaluation.summary import Difference, Evaluation, ModelSummary, Stage

WHOLE = "Whole exercise"
STAGES: dict[Stage, str] = {"first_try": "first try", "final": "after follow-up"}
_APART: dict[Outcome, str] = {
    "refused": "Refused",
    "cut_off": "Cut off",
    "unusable": "Nothing to grade",
    "error": "Errors",
    "missing": "Not yet sampled",
}


def percent(rate: float) -> str:
    """Whole percents, but never 0 or 100 for a rate that is neither."""
    if rate in (0, 1) or 0.005 < rate < 0.995:
        return f"{100 * rate:.0f}"
    return f"{min(max(100 * rate, 0.1), 99.9):.1f}"


def sample_rows(evaluation: Evaluation) -> list[list[str]]:
    """A title and a cell a model, for each fact that some model has a figure for."""
    columns = [_facts(model) for model in evaluation.models]
    rows = ((title, [column[title] for column in columns]) for title in columns[0])
    return [[title, *(cell or "-" for cell in cells)] for title, cells in rows if any(cells)]


def _facts(model: ModelSummary) -> dict[str, str | None]:
    thinking, tokens, latency = model.thinking, model.tokens, model.latency
    counts = {
        "In all": model.samples,
        "Graded": model.outcomes["graded"],
        **{f"{title} (not in the rates)": model.outcomes[outcome] for outcome, title in _APART.items()},
        "Answered a follow-up": model.followed_up,
    }
    return {
        **{title: f"{count:,}" if count else None for title, count in counts.items()},
        "Thought first (weakens a prediction)": f"{thinking.thought:,} of {thinking.known:,}" if thinking else None,
        "Tokens in / out": f"{tokens.input:,} / {tokens.output:,}" if tokens else None,
        "Seconds, median / 95th percentile": f"{latency.median:.2f} / {latency.p95:.2f}" if latency else None,
    }


def points(estimate: Estimate) -> str:
    return f"{100 * estimate.value:+.1f} ({100 * estimate.low:+.1f} to {100 * estimate.high:+.1f})"


def meaning(difference: Difference) -> str:
    return "more than chance explains" if difference.significant else "could be chance"
