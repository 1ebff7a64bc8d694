"""A number with the precision that it was written with."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

from grader import limits

_PADDED = re.compile(r"-?(\d*\.\d*[1-9])00+")
_FLOAT32_DIGITS = 7
_FLOAT32_NOISE = Decimal("3e-7")


class TooBigError(Exception):
    """A number or formula is past a limit, and is not evaluated."""


@dataclass(frozen=True)
class Number:
    value: Decimal
    unit: Decimal
    """The size of the last digit shown. Trailing zeros of a whole number are not shown digits."""
    written: str
    is_exact: bool = False
    """A whole number that was not rounded, as far as its spelling tells."""
    is_magnitude: bool = False
    """A bare power of ten, which claims only the order of magnitude."""

    def __hash__(self) -> int:
        return hash(self.written)

    @cached_property
    def is_percent(self) -> bool:
        return self.written.endswith("%")

    @cached_property
    def digits(self) -> int:
        """How many significant digits are shown."""
        return self.value.adjusted() - self.unit.adjusted() + 1 if self.value else 0

    def agrees_with(self, truth: Decimal) -> bool:
        """Rounded or cut off at the last digit, or off by at most one unit of it and a tenth of the truth."""
        if self.is_magnitude:
            return self.value / 10 < truth < self.value * 10
        gap = abs(self.value - truth)
        if gap > self.unit:
            # A program prints more digits than its float holds, and pads a column with zeros.
            if gap <= abs(truth) * _FLOAT32_NOISE and self.digits >= _FLOAT32_DIGITS:
                return True
            padded = self.digits > 5 and _PADDED.fullmatch(self.written)
            return bool(
                padded and (bare := read_number(padded[1], self.value < 0)).digits > 2 and bare.agrees_with(truth)
            )
        is_cut_off = gap < self.unit and abs(self.value) <= abs(truth) and self.value * truth >= 0
        return is_cut_off or gap * 2 <= self.unit or gap * 10 <= abs(truth)


@lru_cache(maxsize=8192)
def read_number(digits: str, negative: bool = False, percent: bool = False) -> Number:
    """`digits` is a decimal such as `1,100`, `.05` or `7.3e390`."""
    mantissa, _, exponent = digits.replace(",", "").lower().partition("e")
    if len(digits) > limits.NUMBER_DIGITS or abs(int(exponent or 0)) > limits.EXPONENT:
        raise TooBigError
    whole, point, decimals = mantissa.partition(".")
    if exponent[:2] in ("-0", "+0") and decimals.endswith("0"):
        decimals = decimals.rstrip("0")  # Padding, as in numpy's 8.8000e-04.
    place = -len(decimals) if point else len(whole) - len(whole.rstrip("0") or "0")
    scale = int(exponent or 0) - 2 * percent
    value = Decimal(mantissa).scaleb(scale)
    written = f"{'-' * negative}{digits}{'%' * percent}"
    is_exact = not (point or exponent or percent)
    return Number(-value if negative else value, Decimal(1).scaleb(place + scale), written, is_exact)


def power_of_ten(exponent: str) -> Number:
    number = read_number(f"1e{exponent}")
    return Number(number.value, number.unit, f"10^{exponent}", is_magnitude=True)


@lru_cache(maxsize=1024)
def fraction(top: Number, bottom: Number) -> Number:
    """`9/10000` is as precise as its count; `1/1100` as its denominator."""
    value = top.value / bottom.value
    is_count = bottom.value == bottom.unit and (top.value > 1 or bottom.value <= 100)
    if is_count:
        unit = min(top.unit, Decimal(1)) / bottom.value
    else:
        unit = abs(value) * min(bottom.unit / bottom.value, Decimal("0.1"))
    return Number(value, unit or Decimal(1), f"{top.written}/{bottom.written}")
