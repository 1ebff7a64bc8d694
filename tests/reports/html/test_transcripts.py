import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.report import CheckedNumber, CriterionResult, Report
from grader.reports.html.highlights import Highlighter
from grader.reports.html.markdown import render_message
from grader.transcript import Span


def span_of(text, quote):
    start = text.rindex(quote)
    return Span(turn=0, start=start, end=start + len(quote), quote=quote)


def cites(span, id="one", verdict="pass"):
    fields = {"title": "", "code": "", "reason": "", "max_points": 1, "required": True, "headline": False}
    return CriterionResult(id=id, verdict=verdict, evidence=[span], **fields)


def render(text, *criteria, numbers=(), turn=0):
    report = Report(criteria=criteria, checked_numbers=numbers)
    return BeautifulSoup(render_message(Highlighter(report, turn, text)), "html.parser")


def texts(page, selector):
    return [element.get_text() for element in page.select(selector)]


@pytest.mark.parametrize(
    "text",
    [
        r"$\frac{a}{b}$",
        r"$ \frac{a}{b} $",
        r"\(\frac{a}{b}\)",
        "$$\n\\frac{a}{b}\n=\nc\n$$",
        "\\[\n\\frac{a}{b}\n\\]",
        "> $$\n> \\frac{a}{b}\n> $$",
        r"\begin{equation}\frac{a}{b}\end{equation}",
        r"$97% = \frac{a}{b}$",
        "| x |\n|---|\n| $|\\frac{a}{b}|$ |",
    ],
)
def test_math_is_set_whatever_its_delimiters(text):
    assert texts(render(text), "math mfrac") == ["ab"]


def test_a_minus_sign_is_told_from_a_subtraction():
    signs = [each.get("form") for each in render("$[0, -7], (a) - b$").find_all("mo", string="−")]
    assert signs == ["prefix", None]


def test_aligned_equations_keep_their_lines():
    assert texts(render(r"$$\begin{aligned} a &= b \\[4pt] &= c \end{aligned}$$"), "mtr") == ["a=b", "=c"]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $6.",
        "e**x / e**y = a*b*c, and {z}_i + {z}_j",
        r"Cut off: $\frac{a}{$",
        r"$\def\a{bb}\a$",
        "<script>alert(1)</script> &lt; <img src=x>",
        "[link](https://example.org) ![picture](x.png) <https://example.org>",
        "| a |\n|---|\n| 1 | a surplus cell |",
    ],
)
def test_other_text_is_shown_as_typed(text):
    page = render(text)
    assert page.get_text() == text
    assert {tag.name for tag in page.find_all()} <= {"p", "span", "code"}


def test_latex_cannot_add_tags_links_or_styles():
    page = render(r"$\text{<b>&#x3C;i>}\href{x.html}{y}\style{position:fixed}{z}\color{white}\hspace{99em}\phantom{w}$")
    assert page.get_text() == "<b><i>yzw"
    assert not page.select("b, i, mphantom, [href], [style], [mathcolor], [width]")


def test_markdown_gives_the_structure():
    page = render(
        "# Head\r\n\r\n3. **bold** `$x$`\r\n\r\n| a | b |\r\n|---|---|\r\n| 1 | 2 |\r\n\r\n```\n  $y$\n```\n```\n```"
    )
    assert texts(page, '.heading, li[value="3"] strong, code, td, pre') == [
        "Head",
        "bold",
        "$x$",
        "1",
        "2",
        "  $y$",
        "",
    ]


@pytest.mark.parametrize("table", ["  ┌───┐\n  │ 4 │\n  └───┘", "score   share\n4       0.97"])
def test_a_table_drawn_by_hand_keeps_its_spacing(table):
    assert texts(render(table), ".drawn") == [table]


@pytest.mark.parametrize(
    ("text", "quote", "marked"),
    [
        ("0.97 then 😀 0.97", " 0.97", [" 0.97"]),
        ("a **bold word** here", "word** here", ["word", " here"]),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "| 1 | 2 |", ["1", "2"]),
        ("1. 1", "1", ["1"]),
        ("```\nx = 1\ny = 2\n```", "y = 2", ["y = 2"]),
        ("so $a = b$ holds", "b", ["a=b"]),
    ],
)
def test_evidence_is_marked_at_its_offsets(text, quote, marked):
    assert texts(render(text, cites(span_of(text, quote))), "mark") == marked


def test_evidence_in_another_turn_is_not_marked():
    assert not render("same", cites(span_of("same", "same")), turn=1).mark


def test_overlapping_evidence_belongs_to_both_criteria_and_shows_the_worse_verdict():
    page = render("a b c", cites(span_of("a b c", "a b")), cites(span_of("a b c", "b c"), "two", "fail"))
    assert texts(page, "[data-criteria~=one]") == ["a ", "b"]
    assert texts(page, ".fail[data-criteria~=two]") == ["b", " c"]


@pytest.mark.parametrize("text", ["e^4 = 54.6, and 0.039", r"$e^4 = 54.6, \text{and } \mathbf{0.039}$"])
def test_only_checked_numbers_are_marked(text):
    numbers = [CheckedNumber(span=span_of(text, quote), right=quote == "54.6") for quote in ("54.6", "0.039")]
    page = render(text, numbers=numbers)
    assert (texts(page, ".right"), texts(page, ".wrong")) == (["54.6"], ["0.039"])


MARKUP = ["\n", "\n\n", "\r", " ", "    ", "\t", "**", "*", "_", "~~", "`", "```", "|", "|---|", "# ", "> ", "- ", "\\"]
MARKUP += ["\x00", "\x0c", "\u2028", "<", "&", "│", "word", "7"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join), st.integers(0, 40), st.integers(0, 40))
def test_no_word_is_lost_and_a_mark_changes_nothing_else(text, start, length):
    start, end = min(start, len(text)), min(start + length, len(text))
    plain, marked = render(text), render(text, cites(Span(turn=0, start=start, end=end, quote=text[start:end])))
    assert re.findall(r"[a-z\d]", plain.get_text()) == re.findall(r"[a-z\d]", text)
    assert re.findall(r"[a-z\d]", "".join(texts(marked, "mark"))) == re.findall(r"[a-z\d]", text[start:end])
    assert re.sub(r"</?mark[^>]*>|\s", "", str(marked)) == re.sub(r"\s", "", str(plain))
