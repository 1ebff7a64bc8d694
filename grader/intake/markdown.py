"""The pieces of Markdown that the readers write."""

import re
from collections.abc import Iterable, Sequence


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def fenced(code: str, language: str = "") -> str:
    if not code.strip():
        return ""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return "\n".join([fence + language, code.strip("\n"), fence])


def formula(tex: str, *, display: bool = False) -> str:
    tex = " ".join(tex.split())
    delimiter = "$$" if display else "$"
    return f"{delimiter}{tex}{delimiter}" if tex else ""


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    if not rows:
        return ""
    lines = ["| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
