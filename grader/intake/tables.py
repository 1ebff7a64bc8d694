"""Tables in text copied from a page, where cells are parted by tabs or by nothing at all."""

import re
from itertools import groupby

from grader.intake.markdown import outside_code, pipe_table

FUSED_NUMBERS = re.compile(r"\d\.\d{1,20}\.\d{3}|\d\.\d{3,20}\.\d|[a-z][A-Z][a-z]{1,20}[-−]?\d{2,9}\.\d{2}")


def tabs_to_pipes(text: str) -> str:
    return outside_code(text, _tabs_to_pipes) if "\t" in text else text


def has_fused_cells(text: str) -> bool:
    """`454.5980.9698` can be cut in several ways, so such a table is lost."""
    return bool(FUSED_NUMBERS.search(text))


def _tabs_to_pipes(text: str) -> str:
    lines: list[str] = []
    for tabbed, group in groupby(text.split("\n"), key=lambda line: "\t" in line.lstrip() and "|" not in line[:1]):
        rows = list(group)
        is_table = tabbed and len(rows) > 1 and len({row.count("\t") for row in rows[1:]}) == 1
        lines += ["", pipe_table([row.split("\t") for row in rows]), ""] if is_table else rows
    return "\n".join(lines)
