"""The exercise as an Inspect AI task, for any provider that Inspect knows. Needs the `inspect` extra."""

from math import nan

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from grader.bulk import grade_safely
from grader.catalog import DEFAULT_RUBRIC, load_rubric
from grader.evaluation.tally import overall_verdict
from grader.evaluation.variants import variant
from grader.intake.cases import Case
from grader.report import Report
from grader.transcript import Message

_VALUES = {"pass": 1.0, "fail": 0.0, "review": nan}
"""Inspect leaves NaN out of its metrics, and counts it as unscored."""

_UNGRADED = {
    "max_tokens": "The reply was cut off at the token limit.",
    "model_length": "The reply was cut off: the context window is full.",
    "content_filter": "The model refused to answer.",
    "tool_calls": "The reply is unfinished: it ends in a tool call.",
}


@task
def your_turn(
    samples: int = 20, follow_ups: int = 0, variants: bool = False, seed: int = 0, rubric: str = DEFAULT_RUBRIC
) -> Task:
    """The arguments mean what the options of `grader eval` do."""
    exercise = load_rubric(rubric)
    dataset = []
    for number in range(1, samples + 1):
        params = variant(exercise, seed, number) if variants else exercise.params
        dataset.append(Sample(load_rubric(exercise, params).prompt, id=number, metadata={"params": params}))
    return Task(dataset, solver=with_follow_ups(follow_ups, rubric), scorer=rubric_scorer(rubric))


@solver
def with_follow_ups(follow_ups: int = 0, rubric: str = DEFAULT_RUBRIC) -> Solver:
    """Generate a reply, and send it back while it falls short, at most `follow_ups` times."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state = await generate(state)
        for _ in range(follow_ups):
            if not (follow_up := _grade(state, rubric).follow_up):
                break
            state.messages.append(ChatMessageUser(content=follow_up))
            state = await generate(state)
        return state

    return solve


@scorer(metrics={"*": [mean(), stderr()]})
def rubric_scorer(rubric: str = DEFAULT_RUBRIC) -> Scorer:
    """`passed`, `score` and each criterion. A sample's own scores go in its metadata, as `params`."""
    names = ["passed", "score", *(criterion.id for criterion in load_rubric(rubric).criteria)]

    async def score(state: TaskState, target: Target) -> Score:
        report = _grade(state, rubric)
        if report.score is None:
            return Score(value=dict.fromkeys(names, nan), explanation=report.message)
        verdicts = {each.id: _VALUES[each.verdict] for each in report.criteria}
        return Score(
            value={"passed": _VALUES[overall_verdict(report)], "score": report.score, **verdicts},
            explanation="\n".join(f"- {each.verdict}: {each.title}. {each.reason}" for each in report.headline_first),
            metadata={"report": report.model_dump(mode="json", exclude={"parsed"})},
        )

    return score


def _grade(state: TaskState, rubric: str) -> Report:
    output = state.output
    if output.choices and output.stop_reason in _UNGRADED:
        return Report.ungraded("incomplete", _UNGRADED[output.stop_reason])
    if not output.completion.strip():
        return Report.ungraded("incomplete", output.error or "The reply is empty.")
    # `text` leaves out reasoning blocks.
    messages = tuple(Message(role=message.role, content=message.text) for message in state.messages)
    case = Case(id=str(state.sample_id), messages=messages, params=state.metadata.get("params", {}))
    return grade_safely(case, load_rubric(rubric))
