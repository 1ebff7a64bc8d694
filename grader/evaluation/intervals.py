"""95% intervals that hold up with few samples and with rates near 0 or 1."""

from math import hypot, sqrt
from statistics import NormalDist
from typing import Self

from grader.model import Model

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(Model):
    value: float
    low: float
    high: float

    @classmethod
    def wilson(cls, count: int, total: int) -> Self:
        """Wilson's score interval for the rate `count / total`."""
        centre = (count + _Z**2 / 2) / (total + _Z**2)
        reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
        return cls(value=count / total, low=centre - reach if count else 0, high=centre + reach if count < total else 1)

    def minus(self, other: "Estimate") -> "Estimate":
        """Newcombe's interval for the difference of two independent rates, from their Wilson intervals."""
        value = self.value - other.value
        return Estimate(
            value=value,
            low=value - hypot(self.value - self.low, other.high - other.value),
            high=value + hypot(self.high - self.value, other.value - other.low),
        )
