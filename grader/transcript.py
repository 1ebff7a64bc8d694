"""A conversation, whatever file it came from."""

from dataclasses import dataclass
from typing import Literal

from grader.model import Model

Loss = Literal["formulas", "tables"]


class Message(Model):
    role: str
    """Only `assistant` turns are graded."""
    content: str


class Transcript(Model):
    messages: tuple[Message, ...]
    losses: frozenset[Loss] = frozenset()
    """What the file's form destroyed. A fault that this could explain gets `review`, not `fail`."""

    @classmethod
    def of_reply(cls, text: str) -> "Transcript":
        return cls(messages=(Message(role="assistant", content=text),))


@dataclass(frozen=True, slots=True)
class Span:
    """A place in a transcript: `messages[turn].content[start:end] == quote`."""

    turn: int
    start: int
    end: int
    quote: str

    @property
    def position(self) -> tuple[int, int]:
        return self.turn, self.start

    @property
    def on_one_line(self) -> str:
        return " ".join(self.quote.split())
