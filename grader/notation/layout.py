"""Undo what page layout does to formulas: stacked fractions, hard wrapping, bullets and a language's own idioms."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from grader.notation.mathml import mathml_edits
from grader.notation.rewriting import Edit
from grader.notation.symbols import BREAK

_BAR = re.compile(r"[-─━—_]{3,}")
_BAR_BESIDE_RELATION = re.compile(r"[-─━—_]{3} *[=≈]|[=≈] *[-─━—_]{3}")
_BULLET = re.compile(r"^[ \t]*(?:>[> ]*(?:[-*+] +)?|[-*+•●⏺⎿◦▪–] +(?!=))", re.MULTILINE)
_MID_SENTENCE = re.compile(r"\n(?<=[a-z,]\n) *[a-z]")
_NEW_BLOCK = re.compile(r"[-*+•●⏺⎿#>|│┌├└╭╰] |\d+[.)] |\(?[a-e]\) |>>>|```|\$\$|\\\[")
_COLUMNS = re.compile(r"\S {3,}\S|[|│]")
_DECIMAL_COMMA = re.compile(r"0(?<!\d0)(?:,|\{,\})\d\d")
_COMMA_IN_NUMBER = re.compile(r"(?:,|\{,\})(?<!\D,)(?=\d)")
_COMMA_IN_MANTISSA = re.compile(r",(?<=[^\d.,]\d,)(?=\d\d? ?[×·] ?10)")
_LOOKALIKES = {"Total[": "sum[", " b/c ": " because ", " w/ ": " with "}
_LOOKALIKE = re.compile("|".join(map(re.escape, _LOOKALIKES)))
_ONE_NORM = re.compile(r"(?:‖|\\\||\\lVert)([^‖|\n]{1,60}?)(?:‖|\\\||\\rVert)(?:₁|_1|_\{1\})")
_NARROWEST_PAGE, _WIDEST_PAGE = 36, 125

_QUALIFIED_NAME = re.compile(r"[.:][A-Za-z]")
_LIBRARY = re.compile(r"\b(?:np|numpy|[Mm]ath|torch|jnp|tf|std|Base|mp|sp)(?:\.|::)(?=\w)")
_SILENT_POINT = re.compile(
    r"""\.(?: (?<=exp\.)(?=\() | (?<=\ \.)(?=[-+*/^]\ ) | (?<=\)\.)(?=[*/^][\w(])  # element-wise operators
            | (?<=\d\.)(?=[,\]] | \ +[-\d][-+\d.e ]{0,80}\] | \ +[,\]])    # numpy's `[4. -3.]`
    )""",
    re.VERBOSE,
)


def layout_edits(text: str) -> list[Edit]:
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    edits = [(*match.span(), "• " * (match[0].rstrip()[-1] != ">")) for match in _BULLET.finditer(text)]
    edits += [*_idioms(text), *mathml_edits(text), *_unwrapped(text, lines, starts)]
    if any(bar * 3 in text for bar in "-─━—_") and _BAR_BESIDE_RELATION.search(text):
        edits += _unstacked(lines, starts)
    return sorted(edits, key=lambda edit: (edit[0], -edit[1]))


def _idioms(text: str) -> Iterator[Edit]:
    if _QUALIFIED_NAME.search(text):
        yield from ((*match.span(), "") for match in _LIBRARY.finditer(text))
    yield from ((*match.span(), "") for match in _SILENT_POINT.finditer(text))
    if len(_DECIMAL_COMMA.findall(text)) > max(text.count("0."), 1):
        yield from ((*match.span(), ".") for match in _COMMA_IN_NUMBER.finditer(text))
    yield from ((*match.span(), ".") for match in _COMMA_IN_MANTISSA.finditer(text))
    yield from ((*match.span(), _LOOKALIKES[match[0]]) for match in _LOOKALIKE.finditer(text))
    for match in _ONE_NORM.finditer(text):
        yield match.start(), match.start(1), "sum("
        yield match.end(1), match.end(), ")"


def _unstacked(lines: list[str], starts: list[int]) -> Iterator[Edit]:
    """Write a fraction drawn on three lines as `(top)/(bottom)`."""
    for row in range(1, len(lines) - 1):
        line = lines[row]
        if not _BAR_BESIDE_RELATION.search(line):
            continue
        bars = list(_BAR.finditer(line))
        # Each top and bottom reaches halfway to the next bar, as it is often wider than its own.
        cuts = [0, *((left.end() + right.start()) // 2 for left, right in pairwise(bars)), None]
        pieces: list[str] = []
        copied = 0
        for bar, (left, right) in zip(bars, pairwise(cuts), strict=True):
            top, bottom = (lines[other][left:right].strip(" \t#/>") for other in (row - 1, row + 1))
            pieces += line[copied : bar.start()], f"({top})/({bottom})" if top and bottom else ""
            copied = bar.end()
        if any(pieces[1::2]):
            yield starts[row - 1], starts[row + 2] - 1, ("".join(pieces) + line[copied:]).lstrip(">")


def _unwrapped(text: str, lines: list[str], starts: list[int]) -> Iterator[Edit]:
    """Join lines that were broken only because the page was full."""
    if not _MID_SENTENCE.search(text):
        return
    broken_mid_sentence = [
        len(line)
        for line, following in pairwise(lines)
        if _NARROWEST_PAGE <= len(line) <= _WIDEST_PAGE and _MID_SENTENCE.search(f"{line[-1]}\n{following}")
    ]
    if not broken_mid_sentence:
        return
    width = max(broken_mid_sentence)
    for row, (line, following) in enumerate(pairwise(lines)):
        rest = following.lstrip()
        if not rest or len(line) > width + 15 or len(line) + len(rest.split(maxsplit=1)[0]) < width - 6:
            continue
        is_new_line = line[-1:] in ".:" or (rest[0].isupper() and not (line[-1:].isalpha() or line[-1:] == ","))
        if not is_new_line and not (_NEW_BLOCK.match(rest) or _COLUMNS.search(line) or _COLUMNS.search(rest)):
            end = starts[row + 1]
            yield end - 1, end + len(following) - len(rest), BREAK if _ends_a_formula(line, rest) else " "


def _ends_a_formula(line: str, following: str) -> bool:
    """A power ends the line, and what follows does not go on with it."""
    return "^" in line[-12:] and "=" not in following[:60] and "/" not in following[:30]
