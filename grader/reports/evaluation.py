"""An evaluation in each output format."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from grader.classroom.rows import Row
from grader.claude.result import Result
from grader.evaluation.summary import Evaluation, ModelSummary
from grader.evaluation.tally import Brief
from grader.reports.evaluation_csv import render_evaluation_csv
from grader.reports.evaluation_text import render_evaluation_text
from grader.reports.formats import as_json
from grader.reports.terminal import Style
from grader.rubric import Rubric

Item = TypeVar("Item")

_FIRST_EXAMPLES = 100
_MOST_EXAMPLES = 200
_EXAMPLES_OF_A_KIND = 5


class Digest(NamedTuple):
    """What a worker sends back: no more of a result than the format needs."""

    brief: Brief
    line: str
    result: Result | None


def digest(grade: Callable[[Item], Result], output_format: str, item: Item) -> Digest:
    result = grade(item)
    line = as_json(Row(result)) + "\n" if output_format == "jsonl" else ""
    return Digest(Brief.of(result), line, result if output_format == "html" else None)


class Examples:
    """The replies that an HTML report shows: each model's first ones, then only results of a kind that is rare."""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self._of_model: Counter[str | None] = Counter()
        self._of_kind: Counter[object] = Counter()

    def offer(self, result: Result) -> None:
        kind = (
            result.model,
            result.outcome,
            tuple(each.code for each in result.first.criteria if each.verdict != "pass"),
        )
        room = _MOST_EXAMPLES if self._of_kind[kind] < _EXAMPLES_OF_A_KIND else _FIRST_EXAMPLES
        if self._of_model[result.model] < room:
            self._of_model[result.model] += 1
            self._of_kind[kind] += 1
            self.results.append(result)


def render_evaluation(
    evaluation: Evaluation, examples: Examples, output_format: str, rubric: Rubric, style: Style
) -> str:
    match output_format:
        case "text":
            return render_evaluation_text(evaluation, style)
        case "json":
            return evaluation.model_dump_json(indent=2) + "\n"
        case "csv":
            return render_evaluation_csv(evaluation)
        case "html":
            from grader.reports.html.evaluation import render_evaluation as render_evaluation_html

            return render_evaluation_html(evaluation, examples.results, rubric)
        case "junit":
            from grader.reports.junit import junit_document

            return "".join(
                junit_document("grader eval", (_junit_case(evaluation, model) for model in evaluation.models))
            )
    return ""  # JSON Lines are the digests' own.


def _junit_case(evaluation: Evaluation, model: ModelSummary) -> str:
    from grader.reports.junit import junit_case

    if model.lacking:
        message = f"{model.lacking:,} of {model.samples:,} samples errored or are missing."
        return junit_case(model.model, evaluation.rubric, "error", message, "\n".join(model.problems))
    if model.model in evaluation.below_minimum:
        return junit_case(model.model, evaluation.rubric, "failure", evaluation.against_minimum(model))
    return junit_case(model.model, evaluation.rubric)
