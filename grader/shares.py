"""The exercise's quantities as symbolic expressions: the vocabulary that reading and judging algebra have in common."""

from fractions import Fraction

from grader.notation import symbolic
from grader.notation.symbolic import Expression
from grader.solution import Solution

SHIFT = symbolic.symbol("m")
FACTOR = symbolic.exp(symbolic.negate(SHIFT))


def scores_for(solution: Solution, actual: bool) -> list[Expression]:
    given = solution.direct.given
    return [
        symbolic.number(Fraction(score)) if actual else symbolic.symbol(f"z{slot}") for slot, score in enumerate(given)
    ]


def own_score(scores: list[Expression]) -> Expression:
    """The score whose share a general line is about."""
    return scores[0]


def at_actual_shift(expression: Expression, solution: Solution) -> Expression:
    return symbolic.substitute(expression, {SHIFT[1]: symbolic.number(Fraction(solution.biggest))})
