"""The value of a numeric expression, and how far the rounding of its numbers could move it."""

from decimal import Decimal, DecimalException
from functools import lru_cache
from typing import NamedTuple

from grader import limits
from grader.notation.tree import Node

_ZERO, _ONE = Decimal(0), Decimal(1)


class Value(NamedTuple):
    amount: Decimal
    slack: Decimal = _ZERO


class _NotNumericError(Exception):
    pass


def evaluate(node: Node, whole_numbers_rounded: bool = False) -> Value | None:
    """None if the expression has a variable in it, has no value, or is too big to work out."""
    try:
        return _value(node, whole_numbers_rounded)
    except (_NotNumericError, DecimalException):
        return None


@lru_cache(maxsize=4096)
def exp(exponent: Decimal) -> Decimal:
    return exponent.exp()


@lru_cache(maxsize=1024)
def _ln(amount: Decimal) -> Decimal:
    return amount.ln()


def _value(node: Node, rounded: bool) -> Value:
    if number := node.number:
        is_exact = number.is_exact and not (rounded and abs(number.value) > 3)
        return Value(number.value, _ZERO if is_exact else number.value * 9 if number.is_magnitude else number.unit / 2)
    if node.kind == "name" and node.name == "e" and not node.index:
        return Value(exp(_ONE))
    if node.kind in ("name", "call", "sum", "vector"):
        raise _NotNumericError
    if node.kind in ("exp", "power"):
        return _raised(node, rounded)
    parts = [_value(arg, rounded) for arg in node.args]
    (left, left_slack), (right, right_slack) = parts[0], parts[-1]
    match node.kind:
        case "add":
            return Value(sum((part.amount for part in parts), _ZERO), sum((part.slack for part in parts), _ZERO))
        case "multiply":
            return Value(left * right, abs(left) * right_slack + abs(right) * left_slack)
        case "divide":
            return Value(left / right, (left_slack + abs(left / right) * right_slack) / abs(right))
        case "log":
            base = _ln(Decimal(node.name)) if node.name.isdecimal() else _ONE
            return Value(_ln(left) / base, left_slack / left)
        case _:
            return Value(-left if node.kind == "negate" else left, left_slack)


def _raised(node: Node, rounded: bool) -> Value:
    exponent = _value(node.args[-1], False)
    base = Value(exp(_ONE)) if node.kind == "exp" else _value(node.args[0], rounded)
    if abs(exponent.amount) > limits.EXPONENT or base.amount <= 0:
        raise _NotNumericError
    logarithm = _ONE if node.kind == "exp" else _ln(base.amount)
    if abs(exponent.amount * logarithm) > limits.EXPONENT:
        raise _NotNumericError
    amount = exp(exponent.amount * logarithm)
    # A small exponent such as 3.5 is a score, not a rounded figure; e^709.78 is one.
    exponent_slack = (exponent.slack or node.kind == "power") * logarithm if abs(exponent.amount) > 50 else _ZERO
    return Value(amount, amount * (abs(exponent.amount) * base.slack / base.amount + exponent_slack))
