from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.notation.numbers import power_of_ten, read_number


@pytest.mark.parametrize(
    ("written", "truth", "right"),
    [
        ("0.0009", "0.000884", True),
        ("0.0008", "0.000884", True),
        ("0.00", "0.000884", True),
        ("0.01", "0.000884", False),
        ("0.030", "0.029286", True),
        ("0.031", "0.029286", False),
        ("0.0300", "0.029286", False),
        ("1100", "1096.6", True),
        ("1200", "1096.6", False),
        ("0.96982932", "0.969829322", True),
        ("0.96982944", "0.969829322", True),
        ("54.598000", "54.59815", True),
    ],
)
def test_a_number_is_right_to_its_last_digit(written, truth, right):
    assert read_number(written).agrees_with(Decimal(truth)) is right


@pytest.mark.parametrize(("exponent", "right"), [("389", False), ("390", True), ("391", True), ("392", False)])
def test_a_bare_power_of_ten_may_round_either_way(exponent, right):
    assert power_of_ten(exponent).agrees_with(Decimal("7.33e390")) is right


@settings(derandomize=True, database=None)
@given(st.decimals("0.001", "999", places=8), st.integers(1, 3), st.sampled_from([ROUND_DOWN, ROUND_HALF_UP]))
def test_rounding_or_cutting_off_is_right_and_three_units_off_is_not(truth, places, rounding):
    unit = Decimal(1).scaleb(-places)
    rounded = truth.quantize(unit, rounding)
    assert read_number(str(rounded)).agrees_with(truth)
    assert str(rounded + 3 * unit).endswith("00") or not read_number(str(rounded + 3 * unit)).agrees_with(truth)
