"""Expressions in a canonical form, their values at a point, and their proofs by sympy.

An expression is a nested tuple, so that two replies that write the same line share one cached proof.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from grader import limits

Expression = tuple[Any, ...]
"""`("number", "7/2")`, `("symbol", name)`, `("add", *terms)`, `("multiply", *factors)`, or one argument after
`"inverse"`, `"exp"` or `"log"`."""


def number(value: Fraction | int) -> Expression:
    return "number", str(value)


ZERO, ONE, MINUS_ONE = number(0), number(1), number(-1)


def symbol(name: str) -> Expression:
    return "symbol", name


@lru_cache(maxsize=8192)
def add(*terms: Expression) -> Expression:
    return _gathered("add", terms, Fraction(0))


@lru_cache(maxsize=8192)
def multiply(*factors: Expression) -> Expression:
    return _gathered("multiply", factors, Fraction(1))


@lru_cache(maxsize=4096)
def negate(term: Expression) -> Expression:
    return multiply(MINUS_ONE, term)


def inverse(term: Expression) -> Expression:
    if term[0] == "number" and term != ZERO:
        return number(1 / Fraction(term[1]))
    if term[0] == "multiply":
        return multiply(*map(inverse, term[1:]))
    return term[1] if term[0] == "inverse" else ("inverse", term)


def exp(exponent: Expression) -> Expression:
    return "exp", exponent


def log(term: Expression) -> Expression:
    return "log", term


def _gathered(operator: str, operands: tuple[Expression, ...], neutral: Fraction) -> Expression:
    """Flatten, sort, and fold the plain numbers. Nothing is cancelled: that is for sympy to do."""
    constant, rest = neutral, []
    for operand in operands:
        for part in operand[1:] if operand[0] == operator else (operand,):
            if part[0] != "number":
                rest.append(part)
            else:
                constant = constant + Fraction(part[1]) if operator == "add" else constant * Fraction(part[1])
    if constant != neutral or not rest:
        rest.append(number(constant))
    return rest[0] if len(rest) == 1 else (operator, *sorted(rest))


def parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    if expression[0] not in ("number", "symbol"):
        for argument in expression[1:]:
            yield from parts(argument)


@lru_cache(maxsize=8192)
def symbols_in(expression: Expression) -> frozenset[str]:
    return frozenset(part[1] for part in parts(expression) if part[0] == "symbol")


def substitute(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    operator, *arguments = expression
    if operator == "symbol":
        return values.get(arguments[0], expression)
    if operator == "number":
        return expression
    return _BUILDERS[operator](*(substitute(argument, values) for argument in arguments))


def _sum(*terms: float) -> float:
    """Terms that cancel leave nothing, not their rounding errors."""
    total = math.fsum(terms)
    return 0 if abs(total) < 1e-13 * max(map(abs, terms)) else total


_BUILDERS: dict[str, Callable[..., Expression]] = {each.__name__: each for each in (add, multiply, inverse, exp, log)}
_OPERATIONS: dict[str, Any] = {
    "add": _sum,
    "multiply": lambda *factors: math.prod(factors),
    "inverse": lambda term: 1 / term,
    "exp": math.exp,
    "log": math.log,
}


@lru_cache(maxsize=8192)
def sample(expression: Expression) -> float:
    """The value at one fixed point in general position; NaN where there is none."""
    operator, *arguments = expression
    try:
        if operator == "number":
            return float(Fraction(arguments[0]))
        if operator == "symbol":
            return 0.3 + math.sin(sum(ord(letter) * 1.7**place for place, letter in enumerate(arguments[0][:12]))) ** 2
        return float(_OPERATIONS[operator](*map(sample, arguments)))
    except (ArithmeticError, ValueError):
        return math.nan


def may_be_equal(left: Expression, right: Expression) -> bool:
    """A cheap refutation. Only `proves_equal` confirms."""
    return math.isclose(sample(left), sample(right), rel_tol=1e-9, abs_tol=1e-300)


@lru_cache(maxsize=8192)
def proves_equal(left: Expression, right: Expression) -> bool | None:
    """Whether sympy confirms the identity; None if it is too big to expand, or true at a point yet unproved."""
    if not may_be_equal(left, right):
        return False
    if _expanded_terms(left) * _expanded_terms(right) > limits.EXPANDED_TERMS:
        return None
    if _is_a_logarithm(left) or _is_a_logarithm(right):
        left, right = exp(left), exp(right)  # Logarithms are equal if what they are logarithms of is.
    (left_top, left_bottom), (right_top, right_bottom) = _as_fraction(left), _as_fraction(right)
    return _expand(left_top * right_bottom - right_top * left_bottom) == 0 or None


def _is_a_logarithm(expression: Expression) -> bool:
    operator = expression[0]
    return operator == "log" or (operator in ("add", "multiply") and any(map(_is_a_logarithm, expression[1:])))


def _expanded_terms(expression: Expression) -> int:
    if expression[0] in ("number", "symbol"):
        return 1
    sizes = map(_expanded_terms, expression[1:])
    return sum(sizes) if expression[0] == "add" else math.prod(sizes)


def _expand(expression: Any) -> Any:
    return expression.expand(power_base=False, multinomial=False, basic=False)


@lru_cache(maxsize=4096)
def _as_fraction(expression: Expression) -> tuple[Any, Any]:
    top, bottom = _expand(_in_sympy(expression)).as_numer_denom()
    return top, bottom


@lru_cache(maxsize=8192)
def _in_sympy(expression: Expression) -> Any:
    import sympy

    operator, *arguments = expression
    if operator == "number":
        exact = Fraction(arguments[0])
        return sympy.Rational(exact.numerator, exact.denominator)
    if operator == "symbol":
        return sympy.Symbol(arguments[0], positive=True)
    operands = [_in_sympy(argument) for argument in arguments]
    if operator == "inverse":
        return sympy.Pow(operands[0], -1)
    return {"add": sympy.Add, "multiply": sympy.Mul, "exp": sympy.exp, "log": sympy.log}[operator](*operands)
