"""Real spellings, and what they must be read as."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.notation.arithmetic import evaluate
from grader.notation.formulas import find_formulas
from grader.notation.normalising import normalise
from grader.notation.tokens import Tokens


def formulas(text):
    return find_formulas(Tokens(normalise(text).text))


def shape(node):
    if node.number:
        return node.number.written
    name = (node.name or node.kind) + (f"_{node.index}" if node.index else "")
    return f"{name}({', '.join(map(shape, node.args))})" if node.args else name


def shapes(text):
    return [" = ".join(map(shape, formula.terms)) for formula in formulas(text)]


@pytest.mark.parametrize(
    "text",
    [
        "e^-4", "e^{-4}", "e^(−4)", "e⁻⁴", "e**-4", "exp(-4)", r"\exp\left(-4\right)", r"$\mathrm{e}^{-4}$",
        "np.exp(-4)", "Math.exp(-4)", "e<sup>&minus;4</sup>", "e to the minus four", "E to the negative fourth power",
        "**e^-4**", "*e^-4*",
        r"\boxed{\color{red} e^{-4}}", "ℯ^-4", "𝑒^-4", "Exp[-4]", "<math><msup><mi>e</mi><mn>-4</mn></msup></math>",
    ],
)  # fmt: skip
def test_every_spelling_of_a_power_is_read_alike(text):
    assert shapes(f"So {text} cancels.") == ["exp(-4)"]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("0.970", "0.97", "0.001"),
        (".0009", "0.0009", "0.0001"),
        ("97.0%", "0.97", "0.001"),
        (r"$2.9\,\%$", "0.029", "0.001"),
        ("1,100", "1100", "100"),
        ("162{,}755", "162755", "1"),
        (r"0.000\,912", "0.000912", "0.000001"),
        ("8.84e-4", "0.000884", "0.000001"),
        ("8.8000e-04", "0.00088", "0.00001"),
        (r"7.3\times10^{390}", "7.3e390", "1e389"),
        ("7.32… × 10³⁹⁰", "7.32e390", "1e388"),
        (r"\SI{80}{\percent}", "0.8", "0.1"),
        ("ninety-seven per cent", "0.97", "0.01"),
        ("nine hundredths of one percent", "0.0009", "0.0001"),
        ("nought point nought two nine", "0.029", "0.001"),
        ("minus three and a half", "-3.5", "0.1"),
        ("eight ninety-nine", "899", "1"),
        ("one point eight times ten to the 308th", "1.8e308", "1e307"),
    ],
)
def test_a_number_keeps_the_precision_it_was_written_with(text, value, unit):
    (formula,) = formulas(f"It is {text} here")
    number = formula.terms[0].number
    assert (number.value, number.unit) == (Decimal(value), Decimal(unit))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("scores 0 -7 -3.5", ["0", "-7", "-3.5"]),
        ("[ 0.  -7.  -3.5]", ["vector(0, -7, -3.5)"]),
        ("[900,900,899]", ["vector(900, 900, 899)"]),
        ("shares 0,876 ; 0,118", ["0.876", "0.118"]),
        ("1. a 64-bit float", ["64"]),
        ("e^-m (e^-4) is a factor", ["exp(negate(m))", "exp(-4)"]),
        (r"\tfrac72", ["divide(7, 2)"]),
        (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}^\top", ["vector(1, 2)"]),
        ("e^x_i / Σ_j e^x_j", ["divide(exp(x_i), sum_j(exp(x_j)))"]),
        ("e^a\n  = e^b   // why\n  = e^c", ["exp(a) = exp(b) = exp(c)"]),
        (" 1\n--- = 0.5\n 2", ["divide(1, 2) = 0.5"]),
        (r"\underbrace{54.6}_{e^4} + \cancel{2}", ["add(54.6, struck(2))"]),
    ],
)
def test_a_formula_ends_where_the_prose_resumes(text, expected):
    assert shapes(text) == expected


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("e^x / Σ e^x = (e^x / (Σ e^x", "broken"),
        (r"\frac{e^x}{\sum e^x} = \frac{e^x}", "broken"),
        ("e^x / Σ e^x =", "broken"),
        (r"\frac{e^x}{\sum e^x} = \frac{e^x}{\bigoplus e^x}", "unknown_notation"),
        ("e^{9^9^9}", "too_big"),
        ("(" * 100 + "1" + ")" * 100, "too_big"),
        ("1" * 1000, "too_big"),
        ("1 + " * 1000 + "1", "too_big"),
    ],
)
def test_a_parse_is_whole_or_says_why_not(text, fault):
    assert [formula.fault for formula in formulas(text)] == [fault]


@pytest.mark.parametrize("text", ["e^{9^{9^9}}", "1/0", "ln(0 - 1)", "(0 - 1)^0.5", "9^{99999}", "x + 1"])
def test_what_has_no_reasonable_value_is_not_evaluated(text):
    assert evaluate(formulas(text)[0].terms[0]) is None


PIECES = [
    *[
        r"\frac",
        r"{",
        r"}",
        r"(",
        r")",
        r"[",
        r"]",
        r"^",
        r"_",
        r"e",
        r"x",
        r"Σ",
        r"=",
        r"/",
        r"*",
        r"**",
        r"$",
        r"-",
        r"+",
        r"1",
        r"0.5",
        r"%",
        r"²",
        r"₁",
        r",",
        r"\text{",
        r"\\",
        r"~~",
        r"<sup>",
        r"&",
        r"one",
        r"minus",
        r"point",
    ],
    " ",
    "\n",
]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_parsed_into_ordered_formulas_that_map_back(text):
    normalised, end = normalise(text), 0
    for formula in find_formulas(Tokens(normalised.text)):
        assert end <= formula.start < formula.end
        first, last = normalised.origin(formula.start, formula.end)
        assert 0 <= first < last <= len(text)
        end = formula.end
