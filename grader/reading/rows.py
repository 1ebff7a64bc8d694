"""The rows of a worked solution, and how well a number fits each. Used to tell what a number is meant to be."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from grader.notation.numbers import Number
from grader.reading.figures import Role
from grader.solution import Solution, WorkedRoute

Topic = Literal["direct", "shifted", "large", "either", "aside"]
"""`either` is for what the direct and shifted routes have in common."""

RIGHT, COARSE, NEAR = 1.0, 0.6, 0.45
_NEARNESS = Decimal("0.07")


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    topic: Topic
    role: Role
    values: tuple[Decimal, ...]
    route: WorkedRoute


Fits = dict[Row, tuple[float, tuple[int, ...]]]
"""For each row that a number resembles: how closely, and at which slots."""


@lru_cache(maxsize=1024)
def route_rows(topic: Topic, route: WorkedRoute) -> tuple[Row, ...]:
    rows = [Row(topic, "score", route.scores, route), Row(topic, "weight", route.weights, route)]
    rows.append(Row(topic, "total", (route.total,), route))
    if topic in ("large", "aside"):
        rows.append(Row(topic, "share", route.shares, route))
    return tuple(rows)


@lru_cache(maxsize=256)
def solution_rows(solution: Solution) -> tuple[Row, ...]:
    direct = solution.direct
    given, *working = route_rows("direct", direct)
    return (
        Row("either", "score", given.values, direct),
        *working,
        *route_rows("shifted", solution.shifted),
        Row("either", "share", direct.shares, direct),
        *route_rows("large", solution.large),
    )


@lru_cache(maxsize=32768)
def fits(number: Number, rows: tuple[Row, ...]) -> Fits:
    found: Fits = {}
    for row in rows:
        if number.is_percent and row.role != "share":
            continue
        qualities = [_quality(number, truth, row.role) for truth in row.values]
        if best := max(qualities):
            found[row] = best, tuple(slot for slot, quality in enumerate(qualities) if quality == best)
    return found


def _quality(number: Number, truth: Decimal, role: Role) -> float:
    value = number.value
    if value == truth:
        return RIGHT
    if role == "score" or value < 0 or number.is_magnitude:
        return 0
    if (role == "share" and value == 1) or (number.is_exact and not value):
        return 0  # The sum of the shares, or a score.
    if number.agrees_with(truth):
        is_bare_digit = number.is_exact and number.digits < 2
        return COARSE if is_bare_digit or abs(value - truth) * 2 > truth else RIGHT
    if number.is_exact and number.digits < 2 or not value:
        return 0
    shifted_point = (number.digits > 1 or number.is_percent) and any(number.agrees_with(truth.scaleb(places)) for places in (-2, -1, 1, 2))
    return NEAR if shifted_point or abs(value - truth) <= truth * _NEARNESS else 0
