r"""Formulas in text copied from a page that KaTeX drew.

KaTeX puts each formula in the page three times: as MathML, as its TeX source, and as it is drawn. A copy holds all
three run together (`fused`), or the drawing cut into lines (`drawn`), perhaps after the MathML (`spelled`).
"""

import re

from grader.intake.katex import drawn, fused, spelled

STRAY_PARTS = re.compile(r"\n\u200b\s|(?:\n[^\s|`]{1,8}){2}\n[=≈−]\n[^\s|`]{1,8}\n|(?<![a-z])e ?\n−[\d.a-z]{1,4}\n")


def restore_formulas(text: str) -> tuple[str, bool]:
    """The text with each formula written once, in LaTeX, and whether all of them could be restored."""
    if drawn.SIGN.search(text) or spelled.SIGN.search(text):
        text, whole = drawn.restore(spelled.remove(text))
    else:
        text, whole = fused.restore(text)
    return text, whole and not STRAY_PARTS.search(text)
