"""Replies from elsewhere: a line of JSON that is either a case or one of a Message Batch's results."""

from pydantic import ValidationError

from grader.bulk import grade_safely
from grader.bulk.files import RawCase
from grader.claude.conversation import Conversation, Turn
from grader.claude.reply import BatchResult
from grader.claude.result import Result
from grader.errors import UnreadableError
from grader.evaluation.tally import UNNAMED_MODEL
from grader.intake.cases import Case
from grader.intake.text import decode
from grader.model import describe_invalid
from grader.report import Report
from grader.rubric import Rubric


def result_of_line(line: RawCase, rubric: Rubric) -> Result:
    """A line that cannot be read becomes an error that names its place."""
    try:
        return result_of_case(line.parse(), rubric)
    except UnreadableError as error:
        problem = str(error)
    if line.data and b'"custom_id"' in line.data:
        try:
            return _result_of_batch(BatchResult.model_validate_json(decode(line.data)), rubric)
        except ValidationError as error:
            problem = f"This is not a batch result: {describe_invalid(error)}"
    report = Report.ungraded("unreadable", f"{line.place}: {problem}", id=line.place)
    return Result.of(report, outcome="error", received=False)


def result_of_case(case: Case, rubric: Rubric) -> Result:
    final = grade_safely(case, rubric)
    roles = [message.role for message in case.messages]
    follow_ups = [
        index
        for index in range(1, len(roles))
        if roles[index - 1 : index + 1] == ["assistant", "user"] and "assistant" in roles[index:]
    ]
    first_try = case.model_copy(update={"messages": case.messages[: follow_ups[0]]}) if follow_ups else None
    # An empty reply is the model's doing. Any other case with no grade is a fault in the file.
    replies = [message.content for message in case.messages if message.role == "assistant"]
    is_empty = bool(replies) and not "".join(replies).strip()
    return Result.of(
        final,
        outcome="graded" if final.status == "graded" else "unusable" if is_empty else "error",
        received=final.status == "graded" or is_empty,
        follow_ups=len(follow_ups),
        first_try=first_try and grade_safely(first_try, rubric),
    )


def _result_of_batch(result: BatchResult, rubric: Rubric) -> Result:
    # Only a reply says which model it is from.
    if not result.reply:
        return Conversation(UNNAMED_MODEL, rubric, id=result.custom_id, error=result.failure).result()
    turns = [Turn(sent=None, reply=result.reply)]
    return Conversation(result.reply.model or UNNAMED_MODEL, rubric, id=result.custom_id, turns=turns).result()
