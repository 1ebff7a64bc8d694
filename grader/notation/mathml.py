"""MathML typed into a reply, rewritten as LaTeX."""

import re
from collections.abc import Iterator

from grader import limits
from grader.notation.rewriting import Edit

_TAG = re.compile(r"<(/?)(m[a-z]+|semantics|annotation)\b[^<>]{0,200}>")
_TEMPLATES = {
    "mfrac": "\\frac{{{0}}}{{{1}}}",
    "msup": "{0}^{{{1}}}",
    "msqrt": "√{{{0}}}",
    "annotation": "",
    **dict.fromkeys(("msub", "munder", "msubsup", "munderover"), "{0}_{{{1}}}"),
}


def mathml_edits(text: str) -> Iterator[Edit]:
    if "<math" not in text:
        return
    open_elements: list[list[str]] = []
    start = copied = 0
    for tag in _TAG.finditer(text):
        if open_elements and (between := text[copied : tag.start()].strip()):
            open_elements[-1].append(between)
        copied = tag.end()
        if tag[0].endswith("/>") or len(open_elements) > limits.FORMULA_DEPTH:
            continue
        if not tag[1]:
            start = start if open_elements else tag.start()
            open_elements.append([])
        elif open_elements:
            children = open_elements.pop()
            latex = _TEMPLATES[tag[2]].format(*children, "", "") if tag[2] in _TEMPLATES else " ".join(children)
            if open_elements:
                open_elements[-1].append(latex)
            else:
                yield start, tag.end(), f"${latex}$"
