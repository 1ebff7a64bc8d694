"""Fill templates. Everything put into one is escaped, and a document may run no script but its own."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.report import Report
from grader.reports.html.highlights import Highlighter
from grader.reports.html.markdown import render_message
from grader.reports.html.strips import strips_by_scores
from grader.reports.terminal import printable
from grader.rubric import format_scores

_HERE = Path(__file__).parent
_LONGEST_ASIDE = 5_000
"""Of a turn that is not graded, which may hold a whole pasted document."""


def _turns(report: Report) -> Iterator[tuple[str, Markup]]:
    for turn, message in enumerate(report.transcript.messages if report.transcript else ()):
        text = message.content
        if message.role != "assistant" and len(text) > _LONGEST_ASIDE:
            text = f"{text[:_LONGEST_ASIDE]}\n\n({len(text) - _LONGEST_ASIDE:,} more characters are not shown.)"
        yield message.role, Markup(render_message(Highlighter(report, turn, text)))


def _with_code(reason: str) -> Markup:
    """A reason puts the formulas that it quotes in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(reason))))


class Templates:
    """The shared templates and assets, with those in `folders`."""

    def __init__(self, *folders: Path) -> None:
        self.environment = Environment(
            loader=FileSystemLoader([_HERE / "templates", _HERE / "assets", *folders]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.globals.update(turns=_turns, strips_by_scores=strips_by_scores)
        self.environment.filters.update(
            scores=format_scores,
            with_code=_with_code,
            number=lambda value: f"{value:,.10g}",
            percent=lambda share: f"{share:.1%}",
            sha256=lambda text: b64encode(sha256(text.encode()).digest()).decode(),
        )

    def render(self, name: str, /, **values: object) -> Markup:
        return Markup(printable(self.environment.get_template(name).render(values)))


TEMPLATES = Templates()
