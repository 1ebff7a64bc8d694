"""The copies here are as Chromium makes them of formulas that KaTeX drew; `|` stands for a zero-width space."""

import pytest

from tests.intake.builders import read, reply


def copied(text):
    return text.replace("|", "\u200b")


@pytest.mark.parametrize(
    ("copy", "restored"),
    [
        ("so e \n−3\n ≈0.05, and", r"so $e^{-3}\approx 0.05$, and"),
        ("(here e \n−4\n ) it is", "(here $e^{-4}$) it is"),
        ("p \ni\n|\n = \nZ\ne \nz \ni\n|\n \n \n|\n ", r"$p_{i}=\frac{e^{z_{i}}}{Z}$"),
        ("Shares\n56.3\n54.6\n|\n ≈0.97", "Shares\n" + r"$\frac{54.6}{56.3}\approx 0.97$"),
        ("we have \nW \n′\n \nw\n|\n  here", r"we have $\frac{w}{W'}$ here"),
        ("Z=∑ \nj=1\n3\n|\n w \nj\n′\n|\n ", r"$Z=\sum _{j=1}^{3}w'_{j}$"),
        ("e \n0.5\n = \ne\n|\n ≈1.65", r"$e^{0.5}=\sqrt{e}\approx 1.65$"),
        ("e \n4\n ≈ \n54.6\n|\n ", r"$e^{4}\approx 54.6$"),
        ("So:\ne \n−4\n \n|\n ", "So:\n$e^{-4}$"),
        ("e \n0\n =1e \n−7\n ≈0.0009", r"$e^{0}=1\quad e^{-7}\approx 0.0009$"),
        ("e \n4\n =kw \ni\n|\n ", "$e^{4}=kw_{i}$"),
        ("e\n4\ne \n4\n \n−\n3\n−3", "$e^{4}$\n−3"),
        ("e \n−maxz\n ", r"$e^{-\max z}$"),
        ("p= \ne \n−m\n \n Z\ne \nz\n  \ne \n−m\n \n \n|\n ", r"$p=\frac{e^{z}\cancel{e^{-m}}}{\cancel{e^{-m}}Z}$"),
        ("So:\n\ne \n4\n \ne \n0\n \n|\n  \n≈54.6\n=1\n|\n ", "So:\n\n$e^{4}\\approx 54.6$\n$e^{0}=1$"),
        ("is \n𝑒\n−\n3\ne \n−3\n  with \nm\nm here", "is $e^{-3}$ with m here"),
        ("and \n1\nZ\n=\np\nZ\n1\n|\n =p", r"and $\frac{1}{Z}=p$"),
        ("gives \n[\n0\n,\n−\n7\n]\n[0,−7].", "gives [0,−7]."),
        ("so e−3e^{-3}e−3 with mmm, not 0.0009...", "so $e^{-3}$ with $m$, not 0.0009..."),
        ("e4e^4e4 is ∞\\infty∞, σ1≠2\\sigma_1\\neq 2σ1|=2", r"$e^4$ is $\infty$, $\sigma_1\neq 2$"),
        ("exp\u2061(x)Z\\frac{\\exp(x)}{Z}Zexp(x)|", r"$$\frac{\exp(x)}{Z}$$"),
        ("so e4 e^4 e4 and 0.97 0.97 0.97.", "so $e^4$ and $0.97$."),
        ("so e4e^4e4 and 1 1 1.", "so $e^4$ and 1 1 1."),
    ],
)
def test_a_copied_formula_is_written_once_in_latex(copy, restored):
    transcript = read(copied(copy))
    assert (transcript.messages[0].content, transcript.losses) == (restored, set())


@pytest.mark.parametrize(
    ("copy", "loss"),
    [
        ("Total\ne \n4\n \n54.598\n|\n \n|\n +1", "formulas"),
        ("e \n4\n = \nZ\n^\n  and", "formulas"),
        ("p= \ncommon\ne \n−m\n \n|\n \n|\n Z\nw\n|\n ", "formulas"),
        ("z  \ni \n| \n ", "formulas"),
        ("float323.40e3888.72", "tables"),
        ("e4e^4e4 and x2x^{2}", "formulas"),
        ("ScoreShare40.9698-30.00090.50.0293", "tables"),
        ("You said:\nHi.Claude responded:\nQuestionAnswerOrder4 > 0.5", "tables"),
    ],
)
def test_what_has_more_than_one_reading_is_reported_lost(copy, loss):
    assert read(copied(copy)).losses == {loss}


def test_cells_parted_by_tabs_become_a_table():
    assert (
        reply("So:\nDirect\tShifted\nRuns\tno\tyes")
        == "So:\n\n|  | Direct | Shifted |\n|---|---|---|\n| Runs | no | yes |"
    )


@pytest.mark.parametrize(
    ("copy", "restored"),
    [
        (r"so (e^{4}) (see above) for A (4)", r"so $e^{4}$ (see above) for A (4)"),
        (r"(here (e^{-4})) and (f(x) = e^{x})", r"(here $e^{-4}$) and $f(x) = e^{x}$"),
        ("[\n\\frac{e^{-m},e^{z}}{Z}\n===\np\n]", r"$$\frac{e^{-m}\,e^{z}}{Z} = p$$"),
        (r"(a ;=; e^{4},; [e^{1},e^{2}], 1{,}000)", r"$a \;=\; e^{4},\; [e^{1},e^{2}], 1{,}000$"),
    ],
)
def test_backslashes_that_markdown_dropped_are_put_back(copy, restored):
    assert reply(f"ChatGPT said:\n{copy}") == restored


def test_brackets_in_undelimited_latex_stay_brackets():
    text = r"(e^{-m} e^{z}) / (e^{-m} \sum e^{z})"
    assert reply(text) == text
