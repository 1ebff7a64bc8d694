"""The pieces of Markdown that the readers write."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

VERBATIM_MARK = re.compile(r"^ {0,8}(?:`{3,}(?=[^`\n]*$)|~{3,})|</?think(?:ing)?>", re.MULTILINE)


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


def verbatim_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where closed code fences and thinking tags stand."""
    opening = None
    for mark in VERBATIM_MARK.finditer(text):
        if opening is None:
            opening = None if mark[0].startswith("</") else mark
        elif mark[0].strip().startswith(opening[0].strip().replace("<", "</")):
            yield opening.start(), mark.end()
            opening = None


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Apply a change to everything but code blocks."""
    parts, done = [], 0
    for start, end in verbatim_spans(text):
        parts += [change(text[done:start]), text[start:end]]
        done = end
    return "".join([*parts, change(text[done:])])
