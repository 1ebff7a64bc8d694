"""Jupyter notebooks."""

from typing import Any

from grader.intake.exports import record, records
from grader.intake.markdown import fenced, paragraphs


def is_notebook(data: Any) -> bool:
    return "cells" in record(data)


def read_notebook(notebook: dict[str, Any]) -> str:
    parts = []
    for cell in records(notebook["cells"]):
        source = _text(cell.get("source"))
        parts.append(fenced(source, "python") if cell.get("cell_type") == "code" else source)
        parts += map(_output, records(cell.get("outputs")))
    return paragraphs(parts)


def _output(output: dict[str, Any]) -> str:
    data = record(output.get("data"))
    if "ename" in output:
        return fenced(f"{output['ename']}: {output.get('evalue')}")
    if rendered := data.get("text/markdown") or data.get("text/latex"):
        return _text(rendered)
    printed = _text(output.get("text") or data.get("text/plain"))
    # A cell that asks the API prints its reply, which is Markdown and not a program's output.
    return printed if "**" in printed and ("\n#" in printed or "$" in printed) else fenced(printed)


def _text(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")
