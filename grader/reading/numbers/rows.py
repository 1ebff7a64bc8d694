"""The rows of a worked solution, and how well a number fits each. Used to tell what a number is meant to be."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from grader.notation.numbers import Number
from grader.solution import Role, Solution, WorkedRoute

Topic = Literal["direct", "shifted", "large", "either", "aside"]
"""`either` is for what the direct and shifted routes have in common."""

RIGHT, COARSE, NEAR = 1.0, 0.6, 0.45
_NEARNESS = Decimal("0.07")


@dataclass(frozen=True, eq=False)
class Row:
    topic: Topic
    role: Role
    values: tuple[Decimal, ...]
    route: WorkedRoute

    @cached_property
    def magnitudes(self) -> tuple[float, ...]:
        return tuple(map(_magnitude, self.values))


class Fits(dict[Row, tuple[float, tuple[int, ...]]]):
    """For each row that a number resembles: how closely, and at which slots."""

    @cached_property
    def right_roles(self) -> set[Role]:
        return {row.role for row, (quality, _) in self.items() if quality == RIGHT}


@lru_cache(maxsize=1024)
def route_rows(topic: Topic, route: WorkedRoute) -> tuple[Row, ...]:
    """The scores, weights and total, and the shares unless two routes have them in common."""
    rows = [Row(topic, "score", route.scores, route), Row(topic, "weight", route.weights, route)]
    rows.append(Row(topic, "total", (route.total,), route))
    if topic in ("large", "aside"):
        rows.append(Row(topic, "share", route.shares, route))
    return tuple(rows)


@lru_cache(maxsize=256)
def solution_rows(solution: Solution) -> tuple[Row, ...]:
    direct = solution.direct
    return (
        Row("either", "score", direct.given, direct),
        *route_rows("direct", direct)[1:],
        *route_rows("shifted", solution.shifted),
        Row("either", "share", direct.shares, direct),
        *route_rows("large", solution.large),
    )


@lru_cache(maxsize=8192)
def fits(number: Number, rows: tuple[Row, ...]) -> Fits:
    found = Fits()
    magnitude = _magnitude(number.value)
    for row in rows:
        if number.is_percent and row.role != "share":
            continue
        if row.role == "score" or number.value < 0 or number.is_magnitude:
            qualities = [RIGHT * (number.value == truth) for truth in row.values]
        else:
            qualities = [
                _quality(number, truth, row.role) if _could_fit(number, magnitude - size) else 0
                for truth, size in zip(row.values, row.magnitudes, strict=True)
            ]
        if best := max(qualities):
            found[row] = best, tuple(slot for slot, quality in enumerate(qualities) if quality == best)
    return found


def _magnitude(value: Decimal) -> float:
    return value.adjusted() + math.log10(value.scaleb(-value.adjusted())) if value > 0 else 0


def _could_fit(number: Number, decades_apart: float) -> bool:
    """A quick test that spares most of the exact arithmetic."""
    if number.digits < 2:
        return abs(decades_apart) < 0.35 or number.is_percent or not number.value
    return abs(decades_apart) < 2.1 and abs(decades_apart - round(decades_apart)) < 0.05


def _quality(number: Number, truth: Decimal, role: Role) -> float:
    value, is_bare_digit = number.value, number.is_exact and number.digits < 2
    if value == truth:
        return RIGHT
    if (role == "share" and value == 1) or (number.is_exact and not value):
        return 0  # The sum of the shares, or a score.
    if number.agrees_with(truth):
        return COARSE if is_bare_digit or abs(value - truth) * 2 > truth else RIGHT
    if is_bare_digit or not value:
        return 0
    has_its_point_astray = (number.digits > 1 or number.is_percent) and any(
        number.agrees_with(truth.scaleb(places)) for places in (-2, -1, 1, 2)
    )
    return NEAR if has_its_point_astray or abs(value - truth) <= truth * _NEARNESS else 0
