"""Turn the terms of one chain into expressions over the exercise's scores."""

from collections.abc import Callable
from fractions import Fraction

from grader import limits
from grader.notation import symbolic
from grader.notation.numbers import TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Node
from grader.reading.algebra.letters import Letter, Letters, letter
from grader.reading.algebra.quantities import Quantities, unindexed
from grader.reading.algebra.shapes import nodes_of
from grader.shares import SHIFT, every_share, scores_for
from grader.solution import Solution

_LARGEST_MAGNITUDE = 30


class NoMeaningError(Exception):
    """The term has no meaning that we can work out."""


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent == symbolic.MINUS_ONE:
        return symbolic.inverse(base)
    return symbolic.exp(symbolic.multiply(base[1] if base[0] == "exp" else symbolic.log(base), exponent))


_OPERATIONS: dict[str, Callable[..., Expression]] = {
    "add": symbolic.add,
    "multiply": symbolic.multiply,
    "divide": lambda top, bottom: symbolic.multiply(top, symbolic.inverse(bottom)),
    "negate": symbolic.negate,
    "exp": symbolic.exp,
    "log": symbolic.log,
    "power": _power,
    "struck": lambda term: term,
}


class Resolver:
    """A general line is taken to be about the first score's share."""

    def __init__(
        self,
        letters: Letters,
        terms: list[Node],
        solution: Solution,
        actual_scores: bool = False,
        is_identity: bool = False,
    ) -> None:
        self.letters, self.solution = letters, solution
        self.scores = scores_for(solution, actual_scores)
        self.shares = every_share(self.scores)
        self.shift = symbolic.number(Fraction(solution.biggest)) if actual_scores else SHIFT
        self.quantities = Quantities(letters, terms, len(self.scores), is_identity)
        self.is_shifted: dict[Letter, bool] = {}
        """One of `quantities.choices()`."""
        self._listed = self._listed_scores(terms)
        self._is_for_factors = not terms
        self._budget = limits.FORMULA_TOKENS * 20

    def _listed_scores(self, terms: list[Node]) -> list[Letter]:
        """The letters of a total written out in full: a, b and c."""
        for node in nodes_of(terms):
            if node.kind == "add" and node.has("exp") and not node.has("sum"):
                names = list(dict.fromkeys(self.letters.scores_in(node)))
                if len(names) == len(self.scores):
                    return names
        return []

    def value_of(self, node: Node) -> Expression | None:
        try:
            return self.resolve(node)
        except (NoMeaningError, TooBigError):
            return None

    def resolve(self, node: Node, slot: int | None = None, running: Letter | None = None) -> Expression:
        """Inside a sum, the `running` letter stands for the score at `slot`."""
        self._budget -= 1
        if self._budget < 0 or (node.number and abs(node.number.value.adjusted()) > _LARGEST_MAGNITUDE):
            raise TooBigError
        if node.number:
            return symbolic.number(Fraction(node.number.value))
        if node.kind == "call" and (len(node.name) > 3 or node.name[:1] in "pPqσ"):
            return self.shares[0]
        if node.kind in ("name", "call"):
            return self._name(letter(node), slot, running)
        if node.kind == "sum":
            return self._sum(node)
        if self._is_for_factors and self.letters.subtracts_a_pivot(node):
            return symbolic.negate(self.shift)
        if node.kind not in _OPERATIONS:
            raise NoMeaningError
        return _OPERATIONS[node.kind](*[self.resolve(arg, slot, running) for arg in node.args])

    def _sum(self, node: Node) -> Expression:
        scores = self.letters.scores_in(node.args[0])
        indexed = [name for name in scores if node.index[:1] in (name[0], name[1][-1:])]
        running = max(indexed or scores, key=lambda name: name[::-1], default=None)
        return symbolic.add(*[self.resolve(node.args[0], slot, running) for slot in range(len(self.scores))])

    def _name(self, name: Letter, slot: int | None, running: Letter | None) -> Expression:
        letters = self.letters
        if name in letters.scores:
            return self._score(name, slot if name == running else None)
        if letters.is_shift(name):
            # Every name for the shift is one symbol, with the sign that makes it a subtraction.
            return symbolic.negate(self.shift) if letters.shifts.get(name) else self.shift
        if name == ("e", ""):
            return symbolic.exp(symbolic.ONE)
        if name in letters.logged:
            return symbolic.exp(symbolic.negate(self.shift) if letters.logged[name] else self.shift)
        if name not in self.quantities.slots and (definition := letters.constant(name)):
            return self.resolve(definition)
        if unindexed(name) in self.quantities.roles:
            return self._quantity(name, self.quantities.slots.get(name, slot))
        return symbolic.symbol("".join(name))

    def _score(self, name: Letter, slot: int | None) -> Expression:
        if slot is None:
            slot = self._listed.index(name) if name in self._listed else 0
        return self._lowered(self.scores[slot], name[0] in self.letters.lowered)

    def _quantity(self, name: Letter, slot: int | None) -> Expression:
        if slot is None:
            slot = (int(name[1]) - 1) % len(self.scores) if name[1].isdecimal() else 0
        key = unindexed(name)
        scores = self.scores if self.quantities.roles[key] == "total" else [self.scores[slot]]
        return symbolic.add(*[symbolic.exp(self._lowered(score, self.is_shifted.get(key, False))) for score in scores])

    def _lowered(self, score: Expression, is_shifted: bool) -> Expression:
        return symbolic.add(score, symbolic.negate(self.shift)) if is_shifted else score
