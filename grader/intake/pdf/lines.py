"""Lines of text from the glyphs of a page."""

from bisect import bisect_left, insort
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from grader.intake import tex
from grader.intake.markdown import formula
from grader.intake.pdf.formulas import WORD_GAP, fold_formulas, with_scripts, write_math
from grader.intake.pdf.glyphs import Glyph, Page

COLUMN_GAP = 0.8
"""In ems. No space between words is this wide."""


@dataclass
class Line:
    baseline: float
    size: float
    glyphs: list[Glyph] = field(default_factory=list)
    is_stray: bool = False
    """Whether this is a part of a formula, such as the label of a brace, that found no place in it."""

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return self.glyphs[-1].right

    @cached_property
    def faces(self) -> set[str]:
        return {
            glyph.face.replace("tex", "math") for glyph in self.glyphs if glyph.text.isascii() or glyph.face == "math"
        }

    @cached_property
    def stretches(self) -> list[tuple[float, float]]:
        """Where the line has ink, from left to right, parted by wide gaps."""
        stretches = [(self.left, self.glyphs[0].right)]
        for glyph in self.glyphs[1:]:
            left, right = stretches[-1]
            if glyph.left - right > COLUMN_GAP * self.size:
                stretches.append((glyph.left, glyph.right))
            else:
                stretches[-1] = (left, max(right, glyph.right))
        return stretches

    @cached_property
    def text(self) -> str:
        return write_text(self.glyphs)


def lines_of(page: Page) -> list[Line]:
    """From the top down. Larger glyphs set the lines, and smaller ones join the nearest as its scripts."""
    if not page.glyphs:
        return []
    body_size = median(glyph.size for glyph in page.glyphs)
    lines: list[Line] = []
    for glyph in sorted(fold_formulas(page, body_size), key=lambda glyph: (glyph.face == "tex", -round(glyph.size))):
        index = bisect_left(lines, glyph.baseline, key=lambda line: line.baseline)
        near = [line for line in lines[max(0, index - 1) : index + 1] if _fits(glyph, line)]
        if near:
            min(near, key=lambda line: abs(line.baseline + 0.15 * line.size - glyph.baseline)).glyphs.append(glyph)
        else:
            insort(lines, Line(glyph.baseline, glyph.size, [glyph]), key=lambda line: line.baseline)
    for line in lines:
        line.glyphs.sort(key=lambda glyph: glyph.left)
        line.is_stray = line.faces == {"math"} and line.size < 0.92 * body_size
    for lower, upper in pairwise(lines):
        upper.is_stray |= lower.faces == upper.faces == {"math"} and upper.baseline - lower.baseline < 0.95 * upper.size
    return lines[::-1]


def write_text(glyphs: list[Glyph]) -> str:
    """Markdown for a line or a cell."""
    runs = [
        (face, list(group))
        for face, group in groupby(with_scripts(glyphs), key=lambda unit: unit[0].face.replace("tex", "math"))
    ]
    parts, reached = [], None
    for face, units in runs:
        run = [glyph for base, below, above in units for glyph in (base, *below, *above)]
        if reached is not None and run[0].left - reached > WORD_GAP * run[0].size:
            parts.append(" ")
        if face == "math":
            parts.append(formula(write_math(run)))
        else:
            mark = {"code": "`", "bold": "**"}.get(face, "")
            parts.append(mark + _words(units) + mark)
        reached = max(glyph.right for glyph in run)
    return "".join(parts)


def write_code(line: Line, margin: float) -> str:
    """A line in a font of one width, with its spaces counted out."""
    pitch = max(1, median(glyph.right - glyph.left for glyph in line.glyphs))
    edges = pairwise([line.glyphs[0]._replace(right=margin), *line.glyphs])
    return "".join(" " * min(200, round((glyph.left - before.right) / pitch)) + glyph.text for before, glyph in edges)


def _fits(glyph: Glyph, line: Line) -> bool:
    rise = (glyph.baseline - line.baseline) / line.size
    return -0.45 < rise < 0.68 if glyph.size < 0.88 * line.size else abs(rise) < 0.3


def _words(units: list[tuple[Glyph, list[Glyph], list[Glyph]]]) -> str:
    parts, reached = [], units[0][0].left
    for base, below, above in units:
        space = " " if base.left - reached > WORD_GAP * base.size else ""
        parts.append(space + base.text + tex.scripts(write_math(below), write_math(above)))
        reached = max(glyph.right for glyph in (base, *below, *above))
    return "".join(parts)
