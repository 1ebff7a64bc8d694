"""What the Messages API answers, kept whole: fields that are not named here survive being stored."""

from typing import Any

from pydantic import ConfigDict

from grader.claude.result import Outcome
from grader.intake.content import visible_text
from grader.model import Model


class _Verbatim(Model):
    model_config = ConfigDict(extra="allow")


class Usage(_Verbatim):
    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None
    output_tokens_details: dict[str, Any] | None = None

    @property
    def all_input_tokens(self) -> int:
        return sum(filter(None, (self.input_tokens, self.cache_creation_input_tokens, self.cache_read_input_tokens)))


class Reply(_Verbatim):
    content: list[dict[str, Any]]
    model: str | None = None
    stop_reason: str | None = None
    stop_details: dict[str, Any] | None = None
    usage: Usage | None = None

    @property
    def text(self) -> str:
        return visible_text(self.content)

    @property
    def thought(self) -> bool:
        details = (self.usage and self.usage.output_tokens_details) or {}
        in_blocks = any(block.get("type") in ("thinking", "redacted_thinking") for block in self.content)
        return in_blocks or bool(details.get("thinking_tokens"))

    @property
    def problem(self) -> tuple[Outcome, str] | None:
        """Why this reply must not be graded."""
        match self.stop_reason:
            case "end_turn" if self.text.strip():
                return None
            case "end_turn":
                return "unusable", "The reply is empty."
            case "refusal":
                details = [
                    str(why) for key in ("category", "explanation") if (why := (self.stop_details or {}).get(key))
                ]
                return "refused", "The model refused to answer" + (f" ({': '.join(details)})." if details else ".")
            case "max_tokens":
                return "cut_off", "The reply was cut off at the token limit. Raise --max-tokens; thinking counts too."
            case "model_context_window_exceeded":
                return "cut_off", "The reply was cut off: the context window is full. Shorten the conversation."
            case other:
                return "unusable", f"The reply is unfinished: its stop reason is {other}."


class _ErrorDetail(Model):
    type: str = "error"
    message: str = ""


class _ErrorResponse(Model):
    error: _ErrorDetail = _ErrorDetail()


class _BatchOutcome(Model):
    type: str
    message: Reply | None = None
    error: _ErrorResponse | None = None


class BatchResult(Model):
    """One line of a Message Batch's results."""

    custom_id: str
    result: _BatchOutcome

    @property
    def reply(self) -> Reply | None:
        return self.result.message

    @property
    def failure(self) -> str:
        """Why there is no reply."""
        if self.result.error:
            return f"The request failed in its batch: {self.result.error.error.type}: {self.result.error.error.message}"
        return f"The request got no reply in its batch: {self.result.type}."
