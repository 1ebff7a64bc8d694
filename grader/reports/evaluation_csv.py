"""An evaluation as one long table, which filters and pivots well."""

from collections.abc import Iterator

from grader.evaluation.summary import Evaluation, ModelSummary, Stage
from grader.reports.spreadsheet import Cell, csv_document

WHOLE = "overall"
COLUMNS = (
    *("model", "compared_with", "criterion", "stage"),
    *("passed", "failed", "review", "pass_rate", "difference", "low", "high", "significant", "commonest_faults"),
    *("mean_score", "samples", "received", "graded", "refused", "cut_off", "unusable", "error", "missing"),
    *("thought_first", "input_tokens", "output_tokens", "median_seconds", "p95_seconds"),
)


def render_evaluation_csv(evaluation: Evaluation) -> str:
    """A row for each model, criterion and stage; then one for each difference, with `compared_with` filled in."""
    rows = [row for model in evaluation.models for stage in evaluation.stages for row in _model_rows(model, stage)]
    rows += [
        {
            "model": difference.model,
            "compared_with": difference.other,
            "criterion": difference.criterion or WHOLE,
            "stage": difference.stage,
            "difference": difference.value,
            "low": difference.low,
            "high": difference.high,
            "significant": difference.significant,
        }
        for difference in evaluation.differences
    ]
    return csv_document([COLUMNS, *([_rounded(row.get(column)) for column in COLUMNS] for row in rows)])


def _model_rows(model: ModelSummary, stage: Stage) -> Iterator[dict[str, Cell]]:
    yield _rate_row(model, None, stage) | {
        "mean_score": model.mean_at(stage),
        "samples": model.samples,
        "received": model.received,
        **{str(outcome): count for outcome, count in model.outcomes.items()},
        "thought_first": model.thinking.thought if model.thinking else None,
        "input_tokens": model.tokens.input if model.tokens else None,
        "output_tokens": model.tokens.output if model.tokens else None,
        "median_seconds": model.latency.median if model.latency else None,
        "p95_seconds": model.latency.p95 if model.latency else None,
    }
    for criterion in model.criteria:
        faults = "; ".join(f"{fault.code} ({fault.count})" for fault in criterion.faults if stage == "first_try")
        yield _rate_row(model, criterion.id, stage) | {"commonest_faults": faults}


def _rate_row(model: ModelSummary, criterion: str | None, stage: Stage) -> dict[str, Cell]:
    verdicts = (model.part(criterion) or model).at(stage)
    row = {"model": model.model, "criterion": criterion or WHOLE, "stage": stage, **dict(verdicts)}
    if rate := verdicts.rate:
        row |= {"pass_rate": rate.value, "low": rate.low, "high": rate.high}
    return row


def _rounded(cell: Cell) -> Cell:
    return round(cell, 4) if isinstance(cell, float) else cell
