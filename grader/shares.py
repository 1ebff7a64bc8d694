"""The exercise's quantities as symbolic expressions: the vocabulary that reading and judging algebra have in common."""

from fractions import Fraction
from functools import lru_cache

from grader.notation import symbolic
from grader.notation.symbolic import Expression
from grader.solution import Solution

SHIFT = symbolic.symbol("m")
FACTOR = symbolic.exp(symbolic.negate(SHIFT))


@lru_cache(maxsize=256)
def scores_for(solution: Solution, actual: bool) -> tuple[Expression, ...]:
    given = solution.direct.given
    if actual:
        return tuple(symbolic.number(Fraction(score)) for score in given)
    return tuple(symbolic.symbol(f"z{slot}") for slot in range(len(given)))


@lru_cache(maxsize=256)
def every_share(scores: tuple[Expression, ...]) -> tuple[Expression, ...]:
    total = symbolic.inverse(symbolic.add(*map(symbolic.exp, scores)))
    return tuple(symbolic.multiply(symbolic.exp(score), total) for score in scores)


@lru_cache(maxsize=1024)
def at_actual_shift(expression: Expression, solution: Solution) -> Expression:
    return symbolic.substitute(expression, {SHIFT[1]: symbolic.number(Fraction(solution.biggest))})
