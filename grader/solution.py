"""The right values, computed from a rubric's parameters.

Values are Decimals because the direct weights of the large scores are, by design, too big for a float.
"""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from grader.rubric import RouteId, Rubric

Role = Literal["score", "weight", "total", "share"]

ORDINARY_SCORE = 300
"""A number beyond this belongs to the question about overflow, not to the worked example."""


@dataclass(frozen=True, slots=True, eq=False)
class WorkedRoute:
    given: tuple[Decimal, ...]
    """The scores as the prompt gives them."""
    shift: Decimal
    scores: tuple[Decimal, ...]
    """The given scores less the shift."""
    weights: tuple[Decimal, ...]
    total: Decimal
    shares: tuple[Decimal, ...]


@dataclass(frozen=True, eq=False)
class Solution:
    direct: WorkedRoute
    shifted: WorkedRoute
    large: WorkedRoute

    def __getitem__(self, route: RouteId) -> WorkedRoute:
        worked: WorkedRoute = getattr(self, route)
        return worked

    @property
    def biggest(self) -> Decimal:
        return self.shifted.shift

    @cached_property
    def factor(self) -> Decimal:
        return (-self.biggest).exp()

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Positions of the scores, likeliest first."""
        given = self.direct.given
        return tuple(sorted(range(len(given)), key=lambda index: -given[index]))


@lru_cache(maxsize=1024)
def work_route(given: tuple[Decimal, ...], shift: Decimal) -> WorkedRoute:
    scores = tuple(score - shift for score in given)
    weights = tuple(score.exp() for score in scores)
    total = sum(weights, Decimal(0))
    return WorkedRoute(given, shift, scores, weights, total, tuple(weight / total for weight in weights))


def differ_by_a_shift(given: tuple[Decimal, ...], scores: tuple[Decimal, ...]) -> bool:
    return len(given) == len(scores) and len({before - after for before, after in zip(given, scores, strict=True)}) == 1


def solve(rubric: Rubric) -> Solution:
    routes = rubric.routes["direct"], rubric.routes["shifted"], rubric.routes["large"]
    return _solve(tuple((rubric.params[route.scores], route.subtract) for route in routes))


@lru_cache(maxsize=256)
def _solve(routes: tuple[tuple[tuple[float, ...], str], ...]) -> Solution:
    worked = []
    for scores, subtract in routes:
        given = tuple(Decimal(str(score)) for score in scores)
        worked.append(work_route(given, max(given) if subtract == "max" else Decimal(0)))
    return Solution(*worked)
