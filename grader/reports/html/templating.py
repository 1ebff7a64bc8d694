"""Fill templates. Everything put into one is escaped, and a document may run no script but its own."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.report import Report
from grader.reports.html.highlights import Highlighter
from grader.reports.html.markdown import render_message
from grader.reports.html.strips import strips_by_scores
from grader.reports.terminal import printable
from grader.rubric import format_scores

_HERE = Path(__file__).parent


def _turns(report: Report) -> Iterator[tuple[str, Markup]]:
    for turn, message in enumerate(report.transcript.messages if report.transcript else ()):
        yield message.role, Markup(render_message(Highlighter(report, turn, message.content)))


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
            number=lambda value: f"{value:,.10g}",
            percent=lambda share: f"{100 * share:.1f}".removesuffix(".0") + "%",
            sha256=lambda text: b64encode(sha256(text.encode()).digest()).decode(),
        )

    def render(self, name: str, /, **values: object) -> Markup:
        return Markup(printable(self.environment.get_template(name).render(values)))


TEMPLATES = Templates()
