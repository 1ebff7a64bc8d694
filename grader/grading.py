"""The pipeline: read a transcript, judge it against a rubric, and report."""

from pathlib import Path

from grader.catalog import DEFAULT_RUBRIC, Params, load_rubric
from grader.checks import CHECKS
from grader.errors import UnreadableError
from grader.parsed import ParsedReply
from grader.report import CriterionResult, Report
from grader.rubric import Rubric
from grader.solution import solve
from grader.transcript import Transcript


def grade(
    source: str | bytes | Transcript,
    *,
    rubric: Rubric | str | Path = DEFAULT_RUBRIC,
    params: Params | None = None,
    id: str = "",
) -> Report:
    """Grade pasted text, a file's bytes (`id` is its name) or a transcript. What cannot be graded says why."""
    from grader.intake import read_transcript

    rubric = load_rubric(rubric, params)
    try:
        transcript = source if isinstance(source, Transcript) else read_transcript(source, rubric, name=id)
    except UnreadableError as error:
        return Report.ungraded("unreadable", str(error), id=id)
    return grade_transcript(transcript, rubric, id=id, may_be_other_exercise=True)


def grade_transcript(
    transcript: Transcript,
    rubric: Rubric,
    *,
    id: str = "",
    model: str | None = None,
    may_be_other_exercise: bool = False,
) -> Report:
    """Grade a transcript that is known to answer this rubric's prompt, unless told that it may not."""
    parsed = ParsedReply()
    results = []
    for criterion in rubric.criteria:
        finding = CHECKS[criterion.check](**criterion.settings).judge(parsed, solve(rubric))
        results.append(
            CriterionResult(
                id=criterion.id,
                title=criterion.title,
                max_points=criterion.points,
                required=criterion.required,
                headline=criterion.headline,
                **finding._asdict(),
            )
        )
    return Report(
        id=id,
        model=model,
        rubric=rubric.name,
        params=rubric.params,
        criteria=tuple(results),
        parsed=parsed,
        transcript=transcript,
    )
