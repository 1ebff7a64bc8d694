"""The page, and the results that its script puts into it."""

from pathlib import Path

from grader import limits
from grader.classroom.rows import Row
from grader.reports.html.templating import Templates
from grader.rubric import Rubric
from grader.web.examples import example
from grader.web.submissions import TOO_LARGE

_TEMPLATES = Templates(Path(__file__).parent / "page")


def render_page(rubric: Rubric) -> str:
    examples = {"passing": example(rubric, passing=True), "failing": example(rubric, passing=False)}
    return _TEMPLATES.render(
        "page.html", rubric=rubric, examples=examples, most_bytes=limits.REQUEST_BYTES, too_large=TOO_LARGE
    )


def render_bad_link(rubric: Rubric, problem: str) -> str:
    return _TEMPLATES.render("bad-link.html", rubric=rubric, problem=problem)


def render_result(row: Row) -> str:
    return _TEMPLATES.render("checked.html", row=row)
