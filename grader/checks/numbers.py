"""No number that the reply states as fact is false."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from grader.checks.base import Check, Finding
from grader.checks.figures import holds, like, mark_working, plain, rounded_e
from grader.notation.arithmetic import Value, exp
from grader.notation.numbers import Number
from grader.parsed import Bound, Equation, Fact, ParsedReply
from grader.report import CheckedNumber
from grader.solution import Solution
from grader.transcript import Span

# IEEE 754: (2 - 2^-fraction bits) * 2^highest exponent.
FLOAT_MAX = {
    bits: (2 - Decimal(2) ** -fraction) * Decimal(2) ** highest
    for bits, fraction, highest in ((16, 10, 15), (32, 23, 127), (64, 52, 1023))
}
_EXPONENT_MAX = {bits: largest.ln() for bits, largest in FLOAT_MAX.items()}
_LAST_DIGITS = Decimal("1e-20")
_MOST_REASONS = 3
_DENIALS = {
    "huge_number": "No large weight or float limit is",
    "digit_count": "The number of digits, or orders of magnitude, is not",
    "exponent_limit": "The largest exponent that fits is not",
    "chance": "No share, nor any sum, difference or ratio of shares, is",
    "ratio": "No two chances are in the ratio",
}


class _Verdict(NamedTuple):
    span: Span
    complaint: str | None


class NumbersCheck(Check):
    upset_by = frozenset({"formulas", "tables"})

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        verdicts = sorted(
            _verdicts(reply, solution), key=lambda each: (each.span.turn, each.span.end, each.complaint is None)
        )
        by_number = {(each.span.turn, each.span.end): each for each in reversed(verdicts)}
        verdicts = list(reversed(by_number.values()))
        checked = tuple(CheckedNumber(span=each.span, right=each.complaint is None) for each in verdicts)
        if wrong := [each for each in verdicts if each.complaint]:
            complaints = list(dict.fromkeys(each.complaint or "" for each in wrong))
            more = f" ({len(complaints) - _MOST_REASONS} more.)" if len(complaints) > _MOST_REASONS else ""
            return Finding(
                "fail",
                "false_number",
                " ".join(complaints[:_MOST_REASONS]) + more,
                tuple(each.span for each in wrong),
                checked,
            )
        workings = (*reply.routes.values(), *reply.side_work)
        if not (reply.equations or reply.facts or any(each.weights or each.totals or each.shares for each in workings)):
            return Finding("fail", "no_numbers", "The reply states no computed number.")
        if not reply.all_numbers_read:
            return Finding(
                "review",
                "too_many_numbers",
                "The reply has too many loose numbers, or one too big, for all of them to be checked.",
                (),
                checked,
            )
        reason = (
            f"All {len(verdicts)} numbers that could be checked are right."
            if len(verdicts) > 1
            else "The one number that could be checked is right."
        )
        return Finding("pass", "numbers_right", reason, (verdicts[0].span,), checked)


def _verdicts(reply: ParsedReply, solution: Solution) -> Iterator[_Verdict]:
    vouched_for, base = set(), rounded_e(reply)
    for working in (*reply.routes.values(), *reply.side_work):
        for marked in mark_working(reply, working):
            span = marked.figure.span
            yield _Verdict(span, None if marked.right else marked.complaint)
            vouched_for.add((span.turn, span.end))
    for equation in reply.equations:
        complaint = _false_equation(equation, base)
        if complaint or (equation.span.turn, equation.span.end) not in vouched_for:
            yield _Verdict(equation.span, complaint)
    for fact in reply.facts:
        yield _Verdict(fact.figure.span, _false_fact(fact, solution))


def _false_equation(equation: Equation, base: Decimal | None) -> str | None:
    stated, truth = equation.stated, equation.equals[0].amount
    if isinstance(stated, Value):
        is_right, true = any(_sum_is_right(stated, value, base) for value in equation.equals), plain(truth, 4)
    else:
        is_right = any(_number_is_right(stated, equation.bound, value, base) for value in equation.equals)
        true = "" if is_right else like(stated, truth)
    return None if is_right else f"In `{equation.span.on_one_line[-80:]}`, the value is {true}."


def _sum_is_right(stated: Value, value: Value, base: Decimal | None) -> bool:
    if abs(stated.amount - value.amount) <= 2 * (stated.slack + value.slack) + abs(value.amount) * _LAST_DIGITS:
        return True
    rough = _with_rounded_e(value.amount, base)
    return bool(rough and abs(stated.amount - rough) <= 2 * stated.slack + rough / 200)


def _number_is_right(stated: Number, bound: Bound | None, value: Value, base: Decimal | None) -> bool:
    if holds(stated, bound, value.amount) or _is_a_rounded_limit(stated, value.amount):
        return True
    if value.slack and abs(stated.value - value.amount) <= value.slack + stated.unit / 2:
        return True
    rough = _with_rounded_e(value.amount, base)
    return bool(rough and stated.agrees_with(rough))


def _is_a_rounded_limit(stated: Number, amount: Decimal) -> bool:
    """e^709 for the largest float, whose exponent is 709.78."""
    return any(stated.agrees_with(largest) and largest / 3 < amount < largest * 3 for largest in FLOAT_MAX.values())


def _with_rounded_e(power: Decimal, base: Decimal | None) -> Decimal | None:
    """What this power of e comes to with the reply's own value of e."""
    return base ** power.ln() if base and power > 0 else None


@lru_cache(maxsize=256)
def _raw_weights(solution: Solution) -> list[Decimal]:
    weights = [exp(score) for score in solution.large.given]
    return [*sorted(weights, reverse=True), sum(weights, Decimal(0))]


def _false_fact(fact: Fact, solution: Solution) -> str | None:
    number, truths = fact.figure.number, _true_values(fact, solution)
    if any(map(number.agrees_with, truths)):
        return None
    nearest = min(truths, key=lambda truth: _distance(truth, number.value))
    if fact.about != "exponent_limit" and holds(number, fact.figure.bound, nearest):
        return None
    return f"{_DENIALS[fact.about]} {number.written}; the nearest true value is {plain(nearest, 3)}."


def _distance(left: Decimal, right: Decimal) -> Decimal:
    return abs(left.adjusted() - right.adjusted()) + abs(left - right) / (left + right)


def _true_values(fact: Fact, solution: Solution) -> list[Decimal]:
    """Every value that a figure of this kind could rightly have."""
    formats = fact.float_bits or tuple(FLOAT_MAX)
    limits, weights = [FLOAT_MAX[bits] for bits in formats], _raw_weights(solution)
    match fact.about:
        case "huge_number":
            return [*limits, *weights, *(weight / limit for weight in weights for limit in FLOAT_MAX.values())]
        case "digit_count":
            excesses = [(weights[0] / limit).log10() for limit in FLOAT_MAX.values()]
            return _digit_counts([*FLOAT_MAX.values(), *weights]) + excesses
        case "exponent_limit":
            exponents = [_EXPONENT_MAX[bits] for bits in formats]
            return exponents if fact.is_exponent else exponents + _digit_counts([*limits, weights[0]])
        case "chance":
            return _chances(solution)
        case "ratio":
            return _ratios(solution, fact.compared_with)


def _digit_counts(values: list[Decimal]) -> list[Decimal]:
    """Of digits, and of the zeros after the first."""
    return [Decimal(value.adjusted() + extra) for value in values for extra in (1, 0)]


@lru_cache(maxsize=256)
def _chances(solution: Solution) -> list[Decimal]:
    found = [solution.factor]
    for shares in solution.direct.shares, solution.large.shares:
        for left, right in permutations(shares, 2):
            found += left, left + right, abs(left - right), left / right, left / (left + right)
    return [each for chance in found for each in (chance, 1 - chance) if each > 0]


def _ratios(solution: Solution, compared_with: Decimal | None) -> list[Decimal]:
    if compared_with is not None:
        return [exp(score - compared_with) for score in solution.direct.given]
    pairs = [*permutations(solution.direct.given, 2), *permutations(solution.large.given, 2)]
    leader = max(solution.direct.shares)
    odds = leader / (1 - leader) if leader < 1 else leader
    return [*(exp(left - right) for left, right in pairs), 1 / solution.factor, odds, exp(Decimal(1))]
