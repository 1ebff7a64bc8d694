"""Tables in text copied from a page, where cells are parted by tabs or by nothing at all."""

import re
from itertools import groupby

from grader.intake.markdown import outside_code, pipe_table

FUSED_NUMBERS = re.compile(
    r"\d\.\d{1,20}(?:\.\d{3}|e-?\d{1,9}\.\d)|\d\.\d{3,20}\.\d|[a-z][A-Z][a-z]{1,20}[-−]?\d{2,9}\.\d{2}"
)
FUSED_HEADER = re.compile(r"^(?:\S{1,20} ){0,2}\S{0,20}[a-z]{2}(?!Error|Warning|Script)[A-Z][a-z]{2}", re.MULTILINE)


def tabs_to_pipes(text: str) -> str:
    return outside_code(text, _tabs_to_pipes) if "\t" in text else text


def has_fused_cells(text: str, *, glued: bool) -> bool:
    """`454.5980.9698` can be cut in several ways, so such a table is lost. In a `glued` copy, less will show one."""
    return bool(FUSED_NUMBERS.search(text) or (glued and FUSED_HEADER.search(text)))


def _tabs_to_pipes(text: str) -> str:
    lines: list[str] = []
    for tabbed, group in groupby(text.split("\n"), key=lambda line: "\t" in line.lstrip() and "|" not in line[:1]):
        rows = list(group)
        is_table = tabbed and len(rows) > 1 and len({row.count("\t") for row in rows[1:]}) == 1
        lines += ["", _table(rows), ""] if is_table else rows
    return "\n".join(lines)


def _table(rows: list[str]) -> str:
    header, *body = (row.split("\t") for row in rows)
    # A browser leaves out an empty corner cell.
    return pipe_table([[""] * (len(body[0]) - len(header)) + header, *body])
