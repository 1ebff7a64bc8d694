"""A passing and a failing conversation, worked for whatever scores the exercise has."""

from decimal import Decimal
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.rubric import Rubric, format_scores
from grader.solution import solve


def _figure(value: Decimal) -> str:
    digits, _, exponent = f"{value:.4g}".partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits


# Markdown, not HTML; and LaTeX needs the braces for itself.
_MARKDOWN = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    variable_start_string="<<",
    variable_end_string=">>",
    trim_blocks=True,
    undefined=StrictUndefined,
)
_MARKDOWN.filters.update(
    figure=_figure,
    score=lambda score: f"{float(score):.10g}",
    scores=lambda scores: format_scores(map(float, scores)),
)


def example(rubric: Rubric, *, passing: bool) -> str:
    """The failing one makes the two slips that the film warns of: it jumps to numbers, and names no factor."""
    return _MARKDOWN.get_template("example.md").render(prompt=rubric.prompt, solution=solve(rubric), passing=passing)
