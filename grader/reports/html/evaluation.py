"""The report on an evaluation: rates with their intervals, differences, faults, and the replies behind them."""

from collections.abc import Sequence

from grader.classroom.rows import Row
from grader.claude.result import Result
from grader.evaluation.summary import Difference, Evaluation, Fault, ModelSummary, Stage
from grader.reports.evaluation_wording import STAGES, WHOLE, meaning, percent, points, sample_rows
from grader.reports.html.results import COMMONEST_FAULTS
from grader.reports.html.templating import TEMPLATES
from grader.rubric import Rubric


def render_evaluation(evaluation: Evaluation, results: Sequence[Result], rubric: Rubric) -> str:
    """`results` are the replies that can be opened. They need not be all that were counted."""
    places = {model.model: place for place, model in enumerate(evaluation.models)}
    document = TEMPLATES.render(
        "evaluation.html",
        evaluation=evaluation,
        rubric=rubric,
        replies=[(Row(result), _tags(result, places.get(result.model or "", 0))) for result in results],
        faults=[_commonest_faults(model, place) for place, model in enumerate(evaluation.models)],
        differences=_differences_worth_showing(evaluation),
        stage_titles=STAGES,
        part_titles={None: WHOLE} | evaluation.criterion_titles,
        facts=sample_rows(evaluation),
        percent=percent,
        points=points,
        meaning=meaning,
    )
    return str(document)


def _commonest_faults(model: ModelSummary, place: int) -> list[tuple[str, str, Fault]]:
    """Each with its tag and its criterion's title."""
    faults = [
        (f"model{place}:{criterion.id}:{fault.code}", criterion.title, fault)
        for criterion in model.criteria
        for fault in criterion.faults
    ]
    return sorted(faults, key=lambda each: -each[2].count)[:COMMONEST_FAULTS]


def _differences_worth_showing(evaluation: Evaluation) -> dict[tuple[str, str, Stage], list[Difference]]:
    groups: dict[tuple[str, str, Stage], list[Difference]] = {}
    for each in evaluation.differences:
        if each.criterion is None or each.significant:
            groups.setdefault((each.model, each.other, each.stage), []).append(each)
    return groups


def _tags(result: Result, place: int) -> list[str]:
    """What the list of replies can be narrowed to: a model, or one of its first tries' faults."""
    faults = [f"{each.id}:{each.code}" for each in result.first.criteria if each.verdict == "fail"]
    return [f"model{place}", *(f"model{place}:{fault}" for fault in faults)]
