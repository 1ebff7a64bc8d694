"""A parsed expression."""

from dataclasses import dataclass, field
from typing import Literal

from grader.notation.numbers import Number

Kind = Literal[
    "number", "name", "call", "add", "negate", "multiply", "divide", "power", "exp", "log", "sum", "struck", "vector"
]
Fault = Literal["broken", "unknown_notation", "too_big"]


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
    _below: list["Node"] | None = field(default=None, init=False, repr=False)
    _kinds: set[Kind] | None = field(default=None, init=False, repr=False)

    def walk(self) -> list["Node"]:
        """This node and all below it, in the order written."""
        if not self.args:
            return [self]
        if self._below is None:
            self._below, waiting = [], list(self.args[::-1])
            while waiting:
                node = waiting.pop()
                self._below.append(node)
                waiting += node.args[::-1]
        return [self, *self._below]

    def has(self, *kinds: Kind) -> bool:
        if not self.args:
            return self.kind in kinds
        if self._kinds is None:
            self._kinds = {node.kind for node in self.walk()}
        return not self._kinds.isdisjoint(kinds)


@dataclass(slots=True, eq=False)
class Formula:
    """One expression, or several joined by `=` or `≈`."""

    terms: list[Node]
    start: int
    end: int
    fault: Fault | None = None
    """Set when the formula goes on past the terms that could be read."""
