"""How to ask, and how to reach the API."""

from dataclasses import dataclass

DEFAULT_MODEL = "claude-sonnet-5-6"
EFFORTS = ("low", "medium", "high", "xhigh", "max")


@dataclass(frozen=True)
class Asking:
    """What shapes a reply, besides the model and the prompt."""

    system: str | None = None
    effort: str | None = None
    max_tokens: int = 16_000
    follow_ups: int = 0


@dataclass(frozen=True)
class Connection:
    base_url: str | None = None
    retries: int = 2
    timeout: float = 600
    """Seconds for one reply, retries and the pauses between them included."""
