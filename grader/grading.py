"""The pipeline: read a transcript, judge it against a rubric, and report."""

from decimal import DefaultContext, localcontext
from pathlib import Path

from grader.catalog import DEFAULT_RUBRIC, Params, load_rubric
from grader.checks import CHECKS
from grader.checks.base import Check, Finding
from grader.checks.shares import stated_shares
from grader.errors import UnreadableError
from grader.parsed import ParsedReply
from grader.reading import read_reply
from grader.reading.exercise import other_scores
from grader.report import CriterionResult, PredictedShares, Report, RouteShares, StatedShare
from grader.rubric import Criterion, Rubric, format_scores
from grader.solution import Solution, solve
from grader.transcript import Transcript


def grade(
    source: str | bytes | Path | Transcript,
    *,
    rubric: Rubric | str | Path = DEFAULT_RUBRIC,
    params: Params | None = None,
    id: str = "",
) -> Report:
    """Grade pasted text, a file, its bytes (`id` is its name) or a transcript. What cannot be graded says why."""
    from grader.intake import read_transcript

    rubric = load_rubric(rubric, params)
    if isinstance(source, Path):
        id, source = id or source.name, source.read_bytes()
    if not isinstance(source, str | bytes | Transcript):
        raise TypeError(f"expected text, bytes, a Path or a Transcript, got {type(source).__name__}")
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
    # The caller's own decimal settings must not change a verdict.
    with localcontext(DefaultContext):
        solution = solve(rubric)
        try:
            reply = read_reply(transcript, rubric.prompt, solution)
        except UnreadableError as error:
            return Report.ungraded("unreadable", str(error), id=id, model=model)
        if may_be_other_exercise and (found := other_scores(transcript, rubric, reply)):
            message = _other_exercise(found, rubric)
            return Report(id=id, model=model, status="other_exercise", message=message, params=rubric.params | found)
        findings = [_judge(criterion, reply, solution, transcript) for criterion in rubric.criteria]
        shares = _route_shares(rubric, reply, solution)
    judged = list(zip(rubric.criteria, findings, strict=True))
    failed = [criterion for criterion, finding in judged if finding.verdict == "fail"]
    return Report(
        id=id,
        model=model,
        rubric=rubric.name,
        params=rubric.params,
        criteria=[_result(criterion, finding, rubric) for criterion, finding in judged],
        follow_up=rubric.follow_up(failed) if any(criterion.required for criterion in failed) else None,
        predicted=_predicted(reply),
        shares=shares,
        checked_numbers=[number for finding in findings for number in finding.checked_numbers],
        parsed=reply,
        transcript=transcript,
    )


def _other_exercise(found: Params, rubric: Rubric) -> str:
    lists = {name: (format_scores(scores), format_scores(rubric.params[name])) for name, scores in found.items()}
    differences = " and ".join(f"{theirs} in place of {ours}" for theirs, ours in lists.values())
    options = " ".join(f"--param '{name}={theirs}'" for name, (theirs, _) in lists.items())
    return f"This is for other scores: {differences}. Send the prompt exactly as given, or grade it with {options}."


def _judge(criterion: Criterion, reply: ParsedReply, solution: Solution, transcript: Transcript) -> Finding:
    check = CHECKS[criterion.check].model_validate(criterion.settings)
    return _in_doubt(check.judge(reply, solution), check, reply, transcript)


def _in_doubt(finding: Finding, check: Check, reply: ParsedReply, transcript: Transcript) -> Finding:
    """Not understood is not wrong: a fault that the file's form or the language could explain is for a person."""
    is_a_fail = finding.verdict == "fail"
    if (lost := transcript.losses) and (is_a_fail or lost & check.upset_by):
        doubt = (
            f"This form of file has lost its {' and '.join(sorted(lost))}; hand in the text from Claude's Copy button."
        )
        return finding._replace(verdict="review", code="math_lost", reason=f"{doubt} As read: {finding.reason}")
    if is_a_fail and check.needs_english and not reply.in_english:
        doubt = "The reply is not in English, and this criterion depends on its words."
        return finding._replace(verdict="review", code="other_language", reason=doubt)
    return finding


def _result(criterion: Criterion, finding: Finding, rubric: Rubric) -> CriterionResult:
    return CriterionResult(
        id=criterion.id,
        title=criterion.title,
        verdict=finding.verdict,
        code=finding.code,
        reason=finding.reason,
        evidence=finding.evidence,
        max_points=criterion.points,
        required=criterion.required,
        headline=criterion.headline,
        feedback="" if finding.verdict == "pass" else rubric.fill(criterion.feedback),
    )


def _predicted(reply: ParsedReply) -> PredictedShares | None:
    order, guess = reply.prediction.order, reply.prediction.leader_share
    if not (order or guess):
        return None
    return PredictedShares(order=order.slots if order else (), leader_share=guess.share if guess else None)


def _route_shares(rubric: Rubric, reply: ParsedReply, solution: Solution) -> list[RouteShares]:
    return [
        RouteShares(
            route=name,
            title=route.title,
            scores=rubric.params[route.scores],
            true=[float(share) for share in solution[name].shares],
            stated=[
                marked
                and StatedShare(
                    value=float(marked.figure.number.value), written=marked.figure.number.written, right=marked.right
                )
                for marked in stated_shares(reply, name)
            ],
        )
        for name, route in rubric.routes.items()
    ]
