"""When a stated number is right."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from grader.notation.arithmetic import exp
from grader.notation.numbers import Number
from grader.parsed import Bound, Figure, Working
from grader.solution import work_route

_E = exp(Decimal(1))


class Marked(NamedTuple):
    figure: Figure
    what: str
    truth: Decimal
    right: bool

    @property
    def complaint(self) -> str:
        number = self.figure.number
        return f"{self.what[0].upper()}{self.what[1:]} is given as {number.written}; it is {like(number, self.truth)}."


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


def mark_working(working: Working, value_of_e: Number | None) -> Iterator[tuple[str, Marked]]:
    """Each figure of a route with its role. One that follows from the reply's own right, rounded figures is right."""
    route = work_route(working.given, working.shift)
    base = value_of_e.value if value_of_e and value_of_e.agrees_with(_E) else None
    names = [score_name(score) for score in working.given]
    own_weights = [[weight] for weight in route.weights]
    own_totals = [route.total, *([sum((base**score for score in route.scores), Decimal(0))] if base else [])]

    def mark(figure: Figure, what: str, truth: Decimal, derived: Iterator[Decimal]) -> Marked:
        right = holds(figure.number, figure.bound, truth) or any(map(figure.number.agrees_with, derived))
        return Marked(figure, what, truth, right)

    for figure in working.scores:
        slot = figure.slot or 0
        truth = route.scores[slot]
        yield "score", Marked(figure, f"the shifted score for {names[slot]}", truth, figure.number.value == truth)
    for figure in working.weights:
        slot = figure.slot or 0
        marked = mark(figure, f"the weight e^{score_name(route.scores[slot])}", route.weights[slot], _from_base(base, route.scores[slot]))
        if marked.right:
            own_weights[slot].append(figure.number.value)
        yield "weight", marked
    for place in (0, -1):
        own_totals.append(sum((weights[min(1, len(weights) - 1) if place == 0 else -1] for weights in own_weights), Decimal(0)))
    sums = list(own_totals)
    for figure in working.totals:
        marked = mark(figure, "the total of the weights", route.total, iter(sums))
        if marked.right:
            own_totals.append(figure.number.value)
        yield "total", marked
    for figure in working.shares:
        slot = figure.slot or 0
        quotients = (weight / total for weight in own_weights[slot] for total in own_totals if total)
        yield "share", mark(figure, f"the share for {names[slot]}", route.shares[slot], quotients)


def _from_base(base: Decimal | None, exponent: Decimal) -> Iterator[Decimal]:
    if base:
        yield base**exponent
