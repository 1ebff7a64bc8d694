"""When a stated number is right."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from grader.notation.arithmetic import exp
from grader.notation.numbers import Number
from grader.parsed import Bound, Figure, ParsedReply, Working
from grader.solution import Role, work_route

_NAMES = {
    "score": "The shifted score for {}",
    "weight": "The weight e^{}",
    "total": "The total of the weights",
    "share": "The share for {}",
}


class Marked(NamedTuple):
    figure: Figure
    role: Role
    score: Decimal
    """The score that the figure belongs to: for a weight, after the shift."""
    truth: Decimal
    right: bool

    @property
    def complaint(self) -> str:
        number = self.figure.number
        truth = score_name(self.truth) if self.role == "score" else like(number, self.truth)
        return f"{_NAMES[self.role].format(score_name(self.score))} is given as {number.written}; it is {truth}."


def holds(number: Number, bound: Bound | None, truth: Decimal) -> bool:
    if bound and (truth <= number.value if bound == "below" else truth >= number.value):
        return True
    return number.agrees_with(truth)


def like(number: Number, truth: Decimal) -> str:
    """A true value written the way the reply wrote its own, to at least two significant digits."""
    digits = min(max(number.digits, 2), 7)
    if number.is_percent:
        return f"{plain(truth * 100, digits)}%"
    return plain(truth, digits)


def plain(value: Decimal, digits: int = 6) -> str:
    if value and not -7 < value.adjusted() < 9:
        return f"{value:.{digits - 1}e}".replace("e+", "e")
    return f"{value:.{max(digits - 1 - value.adjusted(), 0)}f}"


def score_name(score: Decimal) -> str:
    return f"{score.normalize():f}"


def rounded_e(reply: ParsedReply) -> Decimal | None:
    """The reply's own value of e, if it gives one and it is right."""
    return reply.value_of_e.value if reply.value_of_e and reply.value_of_e.agrees_with(exp(Decimal(1))) else None


def mark_working(reply: ParsedReply, working: Working, only_shares: bool = False) -> list[Marked]:
    """Each figure of a route. One that follows from the reply's own right, rounded figures is right."""
    marker = _Marker(reply, working)
    if only_shares:
        return marker.shares()
    return [*marker.scores(), *marker.weights, *marker.totals, *marker.shares()]


class _Marker:
    """What a figure could have been worked out from is gathered only if it is not simply right."""

    def __init__(self, reply: ParsedReply, working: Working) -> None:
        self.equations, self.working, self.base = reply.equations, working, rounded_e(reply)
        self.route = work_route(working.given, working.shift)

    def scores(self) -> Iterator[Marked]:
        for figure in self.working.scores:
            truth = self.route.scores[figure.slot]
            yield Marked(figure, "score", self.working.given[figure.slot], truth, figure.number.value == truth)

    def shares(self) -> list[Marked]:
        given, truths = self.working.given, self.route.shares
        return [
            _mark(each, "share", given[each.slot], truths[each.slot], self._quotients(each.slot))
            for each in self.working.shares
        ]

    @cached_property
    def weights(self) -> list[Marked]:
        scores, truths = self.route.scores, self.route.weights
        return [
            _mark(each, "weight", scores[each.slot], truths[each.slot], self._by_hand(each.slot))
            for each in self.working.weights
        ]

    @cached_property
    def totals(self) -> list[Marked]:
        return [_mark(each, "total", Decimal(0), self.route.total, self._sums()) for each in self.working.totals]

    def _powers(self, slot: int) -> Iterator[Decimal]:
        if self.base:
            yield self.base ** self.route.scores[slot]

    def _by_hand(self, slot: int) -> Iterator[Decimal]:
        """`7.389 × 7.389` is e^4 as nearly as its rounded factors allow."""
        truth = self.route.weights[slot]
        yield from self._powers(slot)
        for value in (equation.equals[0] for equation in self.equations):
            if abs(value.amount - truth) <= min(value.slack, truth / 1000):
                yield value.amount

    def _own_weights(self, slot: int) -> list[Decimal]:
        stated = [each.figure.number.value for each in self.weights if each.right and each.figure.slot == slot]
        return stated or [self.route.weights[slot]]

    def _sums(self) -> Iterator[Decimal]:
        slots = range(len(self.route.scores))
        yield from (sum((self._own_weights(slot)[place] for slot in slots), Decimal(0)) for place in (0, -1))
        yield sum((power for slot in slots for power in self._powers(slot)), Decimal(0)) or self.route.total

    def _quotients(self, slot: int) -> Iterator[Decimal]:
        totals = [self.route.total, *self._sums(), *(each.figure.number.value for each in self.totals if each.right)]
        weights = [self.route.weights[slot], *self._own_weights(slot), *self._powers(slot)]
        yield from (weight / total for weight in weights for total in totals if total)


def _mark(figure: Figure, role: Role, score: Decimal, truth: Decimal, derived: Iterable[Decimal]) -> Marked:
    right = holds(figure.number, figure.bound, truth) or any(map(figure.number.agrees_with, derived))
    return Marked(figure, role, score, truth, right)
