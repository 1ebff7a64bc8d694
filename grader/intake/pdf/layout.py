"""Paragraphs, headings, lists, code and tables from the lines of a PDF."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from grader.intake.markdown import fenced, paragraphs, pipe_table
from grader.intake.pdf.formulas import WORD_GAP
from grader.intake.pdf.glyphs import Page, Shape
from grader.intake.pdf.lines import Line, lines_of, write_code, write_text

MARGIN = 0.06
"""The share of a page's height in which a browser prints its header and its footer."""
RUNNING_TEXT = re.compile(r"\d+/\d+/\d+, |\w+://|\d+ ?(?:/|of) ?\d+$|^(?:Page )?\d+$")
LIST_MARK = re.compile(r"(?:\*\*)?(?:\d{1,2}[.)]|[•◦▪‣])(?:\*\*)? ")
CONTINUED_FORMULA = re.compile(r"(?<=[=+<>,-])\$ \$|(?:(?<=approx)|(?<=times)|(?<=cdot)|(?<=to))\$ \$")
PARAGRAPH_STEP = 2.1
"""Lines further apart than this, in ems, are in different paragraphs."""
PAGE_TURN = 1.6
"""The distance, in ems, that is assumed between the last line of a page and the first of the next."""


def as_markdown(lines: list[Line], shapes: list[Shape]) -> str:
    if not lines:
        return ""
    edge = max((line.right for line in lines if len(line.stretches) == 1), default=0)
    size = median(line.size for line in lines)
    blocks: list[str] = []
    # A line of box characters goes with the line before it.
    faces = [line.faces for line in lines]
    for index in range(1, len(faces)):
        faces[index] = faces[index] or faces[index - 1]
    for is_code, group in groupby(zip(lines, faces, strict=True), key=lambda pair: pair[1] == {"code"}):
        run = [line for line, _ in group]
        blocks += (
            [_code(run, edge, whole_page=len(run) > 0.8 * len(lines))]
            if is_code
            else _prose_and_tables(run, shapes, edge, size)
        )
    return paragraphs(blocks)


def as_one_page(pages: list[Page]) -> tuple[list[Line], list[Shape]]:
    """Each page's body is moved to just under the one before."""
    lines: list[Line] = []
    shapes: list[Shape] = []
    for page in pages:
        body = [line for line in lines_of(page) if not _is_running_text(line, page)]
        if body and body[-1].is_stray and page is not pages[-1]:
            # Chromium also draws, out of sight, the exponents of the line that begins the next page.
            body.pop()
        drop = body[0].baseline - lines[-1].baseline + PAGE_TURN * body[0].size if body and lines else 0
        for line in body:
            line.baseline -= drop
        lines += body
        shapes += [shape._replace(top=shape.top - drop, bottom=shape.bottom - drop) for shape in page.shapes]
    return lines, shapes


def _is_running_text(line: Line, page: Page) -> bool:
    in_margin = not MARGIN * page.height < line.baseline < (1 - MARGIN) * page.height
    return in_margin and line.size < 11.5 and line.faces == {"plain"} and bool(RUNNING_TEXT.search(line.text))


def _code(lines: list[Line], edge: float, *, whole_page: bool) -> str:
    margin = min(line.left for line in lines)
    steps = [above.baseline - below.baseline for above, below in pairwise(lines)]
    breaks = ["\n\n" if step > 1.6 * min(steps) else "\n" for step in steps]
    for index, (above, line) in enumerate(pairwise(lines)):
        if breaks[index] == "\n" and not whole_page and line.left < margin + 1 and _wraps(above, line, edge):
            breaks[index] = "" if above.glyphs[-1].text == "-" else " "
    code = "".join(write_code(line, margin) + end for line, end in zip(lines, [*breaks, ""], strict=True))
    # A text file that was printed is not a block of code.
    return code if whole_page else fenced(code)


def _prose_and_tables(run: list[Line], shapes: list[Shape], edge: float, size: float) -> Iterator[str]:
    start = index = 0
    while index < len(run):
        height = _table_height(run, index)
        if height:
            yield _prose(run[start:index], shapes, edge, size)
            yield _table(run[index : index + height], shapes)
            start = index + height
        index += height or 1
    yield _prose(run[start:], shapes, edge, size)


def _columns(stretches: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The stretches, merged where they overlap."""
    columns: list[tuple[float, float]] = []
    for left, right in sorted(stretches):
        if columns and left <= columns[-1][1]:
            columns[-1] = (columns[-1][0], max(right, columns[-1][1]))
        else:
            columns.append((left, right))
    return columns


def _table_height(lines: list[Line], start: int) -> int:
    """How many lines from here on leave the same gutters empty."""
    columns = lines[start].stretches
    if len(columns) < 2 or lines[start].faces == {"math"}:
        return 0
    height, cells = 0, len(columns)
    for end in range(start + 1, min(start + 60, len(lines))):
        line = lines[end]
        merged = _columns(columns + line.stretches)
        if len(merged) < cells or lines[end - 1].baseline - line.baseline > 3.6 * line.size:
            break
        if len(line.stretches) > 1:
            height = end + 1 - start
        elif line.left < columns[0][1] and lines[end - 1].baseline - line.baseline > 1.75 * line.size:
            break
        columns, cells = merged, max(cells, min(len(line.stretches), len(merged)))
    return height


def _table_columns(lines: list[Line]) -> list[tuple[float, float]]:
    """A centred heading may miss the short cells beneath it, so neighbours that no line fills together are one."""
    first, *others = _columns([stretch for line in lines for stretch in line.stretches])
    columns = [first]
    for column in others:
        if any(_fills(line, columns[-1]) and _fills(line, column) for line in lines):
            columns.append(column)
        else:
            columns[-1] = (columns[-1][0], column[1])
    return columns


def _fills(line: Line, column: tuple[float, float]) -> bool:
    return any(column[0] <= left <= column[1] for left, _ in line.stretches)


def _table(lines: list[Line], shapes: list[Shape]) -> str:
    columns = _table_columns(lines)
    rules = [shape.top for shape in shapes if shape.is_rule and lines[-1].baseline < shape.top < lines[0].baseline]
    ruled = len({round(rule) for rule in rules}) > 1
    rows: list[list[str]] = []
    for above, line in pairwise([lines[0], *lines]):
        cells = [write_text([g for g in line.glyphs if left <= g.middle <= right]) for left, right in columns]
        if rows and ruled and not any(line.baseline < rule < above.baseline for rule in rules):
            rows[-1] = [CONTINUED_FORMULA.sub(" ", f"{old} {new}") for old, new in zip(rows[-1], cells, strict=True)]
        elif cells not in rows[:1]:  # The header is printed again on each page.
            rows.append(cells)
    return pipe_table(rows)


def _prose(run: list[Line], shapes: list[Shape], edge: float, size: float) -> str:
    if not run:
        return ""
    bullets = [
        shape
        for shape in shapes
        if 0 < shape.right - shape.left < 0.5 * size and 1.6 < shape.top - shape.bottom < 0.5 * size
    ]
    parts = []
    for above, line in pairwise([run[0], *run]):
        text, step = line.text, (above.baseline - line.baseline) / size
        if any(0 < line.left - dot.right < 1.5 * size and 0 < dot.top - line.baseline < size for dot in bullets):
            parts.append(("\n\n" if step > PARAGRAPH_STEP else "\n") + "- " + text)
        elif step < PARAGRAPH_STEP and _wraps(above, line, edge) and not LIST_MARK.match(text):
            parts.append(" " + text)
        elif line.faces == {"bold"} and line.size > 1.05 * size:
            parts.append("\n\n## " + text.replace("**", ""))
        else:
            parts.append(("\n\n" if step > PARAGRAPH_STEP else "\n") + re.sub("^[•◦▪‣] ", "- ", text))
    return CONTINUED_FORMULA.sub(" ", "".join(parts)).replace("** **", " ").replace("` `", " ").strip()


def _wraps(above: Line, line: Line, edge: float) -> bool:
    """Whether the line's first word, or its first piece of a formula, would not have fitted on the line above."""
    if line.glyphs[0].face in ("math", "tex"):
        ends = (glyph.right for glyph in line.glyphs if glyph.text in "=≈+×<>" or glyph.face not in ("math", "tex"))
    else:
        ends = (
            before.right for before, glyph in pairwise(line.glyphs) if glyph.left - before.right > WORD_GAP * line.size
        )
    return above is not line and above.right + next(ends, line.right) - line.left + 0.5 * line.size > edge
