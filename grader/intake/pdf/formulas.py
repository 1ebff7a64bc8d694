"""Formulas from glyphs: a rule with glyphs centred on both sides is a fraction, and a raised glyph is an exponent."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby

from grader.intake import tex
from grader.intake.pdf.glyphs import Glyph, Page, Shape

# Lengths are in ems of the glyph at hand.
MATH_AXIS = 0.25
"""How far above the baseline a fraction's bar is."""
SCRIPT_SCALE = 0.7
WORD_GAP = 0.14
QUAD = 0.85
DEEPEST_SCRIPT = 6
MOST_SHAPES = 1_500


def fold_formulas(page: Page, body_size: float) -> list[Glyph]:
    """The page's glyphs, with each fraction, root and sum with limits as a single glyph."""
    glyphs = _Glyphs([glyph for glyph in page.glyphs if not glyph.text.isspace()])
    for mark in [glyph for glyph in page.glyphs if glyph.face == "math" and glyph.text in tex.MARKS][:MOST_SHAPES]:
        _fold_accent(mark, glyphs)
    for operator in [glyph for glyph in page.glyphs if glyph.text == "∑"][:MOST_SHAPES]:
        _fold_limits(operator, glyphs)
    for shape in sorted(page.shapes, key=lambda shape: (shape.is_rule, shape.right - shape.left))[:MOST_SHAPES]:
        if shape.is_rule:
            _fold_fraction(shape, glyphs, body_size)
        elif shape.corners > 4:
            _mark_drawn_symbol(shape, glyphs)
    return glyphs.by_height


def write_math(glyphs: list[Glyph], depth: int = 0) -> str:
    """LaTeX for the glyphs of one row and their scripts."""
    parts: list[str] = []
    previous = None
    for base, below, above in with_scripts(glyphs, depth):
        gap = (base.left - previous) / base.size if previous is not None else 0
        parts.append("\u2003" if gap > QUAD else " " if gap > WORD_GAP else "")
        parts.append(f"\0{base.text}\0" if base.face == "tex" else base.text)
        if below or above:
            parts.append(f"\0{tex.scripts(write_math(below, depth + 1), write_math(above, depth + 1))}\0")
        previous = max(glyph.right for glyph in (base, *below, *above))
    pieces = "".join(parts).replace("\ue020=", "≠").replace("=\ue020", "≠").split("\0")
    return "".join(piece if index % 2 else tex.upright(piece) for index, piece in enumerate(pieces))


def with_scripts(glyphs: list[Glyph], depth: int = 0) -> Iterator[tuple[Glyph, list[Glyph], list[Glyph]]]:
    """From left to right, each glyph on the baseline with what is lowered and raised after it."""
    ordered = sorted(glyphs, key=lambda glyph: glyph.left)
    index = 0
    while index < len(ordered):
        base, end = ordered[index], index + 1
        while end < len(ordered) and depth < DEEPEST_SCRIPT and _is_script(ordered[end], base, ordered[end - 1]):
            end += 1
        scripts = ordered[index + 1 : end]
        yield (
            base,
            [g for g in scripts if g.baseline < base.baseline],
            [g for g in scripts if g.baseline >= base.baseline],
        )
        index = end


def _is_script(glyph: Glyph, base: Glyph, previous: Glyph) -> bool:
    offset = abs(glyph.baseline - base.baseline) / base.size
    if glyph.left - previous.right > 0.5 * base.size or glyph.size > 1.05 * base.size:
        return False
    # The smallest size is used for scripts of scripts too.
    return offset > (0.07 if glyph.size < 0.9 * base.size else 0.14)


class _Glyphs:
    """A page's glyphs, searchable by height."""

    def __init__(self, glyphs: list[Glyph]) -> None:
        self.by_height = sorted(glyphs, key=_height)

    def within(self, left: float, right: float, bottom: float, top: float) -> list[Glyph]:
        band = self.by_height[
            bisect_left(self.by_height, bottom, key=_height) : bisect_right(self.by_height, top, key=_height)
        ]
        return [glyph for glyph in band if left <= glyph.middle <= right]

    def replace(self, old: list[Glyph], new: Glyph) -> None:
        for glyph in old:
            del self.by_height[self.by_height.index(glyph, bisect_left(self.by_height, glyph.baseline, key=_height))]
        self.by_height.insert(bisect_left(self.by_height, new.baseline, key=_height), new)


def _height(glyph: Glyph) -> float:
    return glyph.baseline


def _fold_fraction(bar: Shape, glyphs: _Glyphs, body_size: float) -> None:
    level = (bar.top + bar.bottom) / 2
    upper = _nearest_row(glyphs.within(bar.left, bar.right, level, level + 2.2 * body_size), level)
    lower = _nearest_row(glyphs.within(bar.left, bar.right, level - 2.2 * body_size, level), level)
    if not upper or not lower:
        return
    size = max(glyph.size for glyph in upper + lower)
    margins = [(min(g.left for g in row) - bar.left, bar.right - max(g.right for g in row)) for row in (upper, lower)]
    centred = all(abs(left - right) < 0.5 * size and left > -0.2 * size for left, right in margins)
    # A fraction's bar is just as wide as its wider part; the rule of a table is wider.
    if centred and min(map(sum, margins)) < 0.55 * size and all(map(_has_math, (upper, lower))):
        size = size / SCRIPT_SCALE if size < 0.92 * body_size else size
        written = tex.fraction(write_math(upper), write_math(lower))
        glyphs.replace(upper + lower, Glyph(written, bar.left, bar.right, level - MATH_AXIS * size, size, "tex"))


def _has_math(glyphs: list[Glyph]) -> bool:
    return any(glyph.face in ("math", "tex") for glyph in glyphs)


def _fold_accent(mark: Glyph, glyphs: _Glyphs) -> None:
    near = glyphs.within(mark.left - 0.3 * mark.size, mark.right, mark.baseline - 0.4 * mark.size, mark.baseline + 0.1)
    letter = min(
        (g for g in near if g.text.isalpha() and g != mark), key=lambda g: abs(g.middle - mark.middle), default=None
    )
    if letter and mark in near:
        glyphs.replace([mark, letter], letter._replace(text=tex.stacked(letter.text, above=mark.text), face="tex"))


def _nearest_row(glyphs: list[Glyph], level: float) -> list[Glyph]:
    """The row next to a bar with its scripts, without the line of text beyond it."""
    if not glyphs:
        return []
    nearest = min(glyphs, key=lambda glyph: abs(glyph.baseline + 0.35 * glyph.size - level))
    beside = [
        glyph for glyph in glyphs if abs(glyph.baseline - nearest.baseline) < 0.62 * max(glyph.size, nearest.size)
    ]
    main = max(beside, key=lambda glyph: (round(glyph.size), -glyph.left))
    return [glyph for glyph in glyphs if _belongs(glyph, main)]


def _belongs(glyph: Glyph, main: Glyph) -> bool:
    rise = (glyph.baseline - main.baseline) / main.size
    return -0.45 < rise < 0.7 if glyph.size < 0.9 * main.size else abs(rise) < 0.3


def _fold_limits(operator: Glyph, glyphs: _Glyphs) -> None:
    """In display style a sum's limits are under and over it."""
    size, left, right = operator.size, operator.left - 0.1 * operator.size, operator.right + 0.1 * operator.size
    if right - left < 1.5 * size or operator not in glyphs.within(left, right, operator.baseline, operator.baseline):
        return
    below, above = (
        [
            g
            for g in glyphs.within(left, right, operator.baseline + low * size, operator.baseline + high * size)
            if g.size < 0.8 * size
        ]
        for low, high in ((-1.5, -0.8), (0.9, 1.5))
    )
    written = r"\sum " + tex.scripts(write_math(below), write_math(above))
    glyphs.replace([operator, *below, *above], operator._replace(text=written, face="tex"))


def _mark_drawn_symbol(shape: Shape, glyphs: _Glyphs) -> None:
    """Roots and braces are shapes, not glyphs. A root's bar is drawn far too long and clipped."""
    height = shape.top - shape.bottom
    inside = [
        g for g in glyphs.within(shape.left, shape.left + 1.5 * height, shape.bottom, shape.top) if g.face == "math"
    ]
    if shape.right - shape.left < 20 * height:
        return
    first = min(inside, key=lambda glyph: glyph.left, default=None)
    if first and 0.6 < (first.left - shape.left) / first.size < 1.2 and height > 0.8 * first.size:
        row = sorted(
            glyphs.within(first.left, first.left + 6 * first.size, first.baseline, first.baseline), key=lambda g: g.left
        )
        _, run = next(groupby(row, key=lambda glyph: glyph.text.isalnum() or glyph.text == "."))
        radicand = list(run)
        written = tex.root(write_math(radicand))
        glyphs.replace(radicand, first._replace(text=written, left=shape.left, right=radicand[-1].right, face="tex"))
