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
from grader.parsed import Equation, Fact, ParsedReply
from grader.report import CheckedNumber
from grader.solution import Solution
from grader.transcript import Span

# IEEE 754: (2 - 2^-fraction bits) * 2^highest exponent.
FLOAT_MAX = {
    bits: (2 - Decimal(2) ** -fraction) * Decimal(2) ** highest
    for bits, fraction, highest in ((16, 10, 15), (32, 23, 127), (64, 52, 1023))
}
_EXPONENT_MAX = {bits: largest.ln() for bits, largest in FLOAT_MAX.items()}
_MOST_REASONS = 3


class _Verdict(NamedTuple):
    span: Span
    complaint: str | None


class NumbersCheck(Check):
    vouches_for_every_number = True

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
                "The reply has too many loose numbers for all of them to be checked.",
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
        for marked in mark_working(working, base):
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
    stated = equation.stated
    for value in equation.equals:
        if isinstance(stated, Value):
            if abs(stated.amount - value.amount) <= 2 * (stated.slack + value.slack) + abs(value.amount) * Decimal(
                "1e-20"
            ):
                return None
            rough = _with_rounded_e(value.amount, base)
            if rough and abs(stated.amount - rough) <= 2 * stated.slack + rough / 200:
                return None
        elif (
            holds(stated, equation.bound, value.amount)
            or abs(stated.value - value.amount) <= value.slack + stated.unit / 2 * bool(value.slack)
            or _is_a_rounded_limit(stated, value.amount)
            or ((rough := _with_rounded_e(value.amount, base)) and stated.agrees_with(rough))
        ):
            return None
    truth = equation.equals[0].amount
    written = " ".join(equation.span.quote.split())[-80:]
    return f"In `{written}`, the value is {like(stated, truth) if isinstance(stated, Number) else plain(truth, 4)}."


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
    number, bound = fact.figure.number, fact.figure.bound
    formats = fact.float_bits or tuple(FLOAT_MAX)
    limits, weights = [FLOAT_MAX[bits] for bits in formats], _raw_weights(solution)
    match fact.about:
        case "huge_number":
            truths = [*limits, *weights, *(weight / limit for weight in weights for limit in FLOAT_MAX.values())]
            what = "No large weight or float limit is"
        case "digit_count":
            truths = [
                Decimal(value.adjusted() + extra) for value in (*FLOAT_MAX.values(), *weights) for extra in (1, 0)
            ]
            truths += [(weights[0] / limit).log10() for limit in FLOAT_MAX.values()]
            what = "The number of digits, or orders of magnitude, is not"
        case "exponent_limit":
            truths = [_EXPONENT_MAX[bits] for bits in formats]
            truths += [
                Decimal(value.adjusted() + extra)
                for value in (*limits, weights[0])
                for extra in (0, 1)
                if not fact.is_exponent
            ]
            what, bound = "The largest exponent that fits is not", None
        case "ratio":
            truths = [
                exp(left - right)
                for route in (solution.direct, solution.large)
                for left, right in permutations(route.given, 2)
            ]
            leader = max(solution.direct.shares)
            truths += [1 / solution.factor, leader / (1 - leader) if leader < 1 else leader, exp(Decimal(1))]
            if fact.compared_with is not None:
                truths = [exp(score - fact.compared_with) for score in solution.direct.given]
            what = "No two chances are in the ratio"
    nearest = min(
        truths,
        key=lambda truth: (
            abs(truth.adjusted() - number.value.adjusted()) + abs(truth - number.value) / (truth + number.value)
        ),
    )
    if any(map(number.agrees_with, truths)) or (bound and holds(number, bound, nearest)):
        return None
    return f"{what} {number.written}; the nearest true value is {plain(nearest, 3)}."
