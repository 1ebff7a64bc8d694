"""Cases: conversations in JSON Lines, one a line, each with its own parameters and expected verdicts."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from grader.errors import UnreadableError
from grader.intake.content import usual_role, visible_text
from grader.model import Model, describe_invalid
from grader.transcript import Message, Transcript

EXPECTATIONS = ("pass", "fail", "review", "either")


def _as_plain_message(message: Any) -> Any:
    if not isinstance(message, dict) or not isinstance(message.get("role"), str):
        return message
    plain = message | {"role": usual_role(message["role"])}
    if isinstance(message.get("content"), list):
        plain["content"] = visible_text(message["content"])
    return plain


def _known_expectation(expectation: str) -> str:
    if expectation.partition(":")[0] not in EXPECTATIONS:
        raise ValueError(f"expected one of {', '.join(EXPECTATIONS)}, or a verdict and a code, as in fail:wrong_factor")
    return expectation


class Case(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    version: Literal[1] = 1
    id: str
    messages: tuple[Annotated[Message, BeforeValidator(_as_plain_message)], ...]
    params: dict[str, Any] = Field(default_factory=dict)
    """Validated by the rubric that they are applied to."""
    expected: dict[str, Annotated[str, AfterValidator(_known_expectation)]] = Field(default_factory=dict)
    rubric: str | None = None
    model: str | None = None

    @property
    def transcript(self) -> Transcript:
        return Transcript(messages=self.messages)


def parse_case(line: str | bytes) -> Case:
    """One line of a file of cases. The error names the field and what was expected."""
    try:
        return Case.model_validate_json(line)
    except ValidationError as error:
        raise UnreadableError(f"This is not a case: {describe_invalid(error)}") from None


def is_case(line: str) -> bool:
    """Whether a file that starts with this line holds cases, and not a Claude Code log or some other JSON."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return line.lstrip().startswith("{") and '"id"' in line and '"messages"' in line
    return isinstance(record, dict) and ("expected" in record or {"id", "messages"} <= record.keys())
