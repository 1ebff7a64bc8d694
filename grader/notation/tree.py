"""A parsed expression."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.notation.numbers import Number

Kind = Literal[
    "number", "name", "call", "add", "negate", "multiply", "divide", "power", "exp", "log", "sum", "struck", "vector"
]


@dataclass(slots=True, eq=False)
class Node:
    kind: Kind
    start: int
    end: int
    args: tuple["Node", ...] = ()
    number: Number | None = None
    name: str = ""
    """Of a name or call, with a `'` for any accent or prime; of a `log`, its base."""
    index: str = ""
    """The subscript of a name, call or sum."""
    bracketed: bool = False

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.args[::-1]

    def has(self, *kinds: Kind) -> bool:
        return self.kind in kinds or any(arg.has(*kinds) for arg in self.args)


@dataclass(slots=True, eq=False)
class Formula:
    """One expression, or several joined by `=` or `≈`."""

    terms: list[Node]
    start: int
    end: int
    fault: Literal["broken", "unknown_notation", "too_big"] | None = None
    """Set when the formula goes on past the terms that could be read."""
