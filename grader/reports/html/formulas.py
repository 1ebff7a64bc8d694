"""Find the LaTeX in a message and set it as MathML, which browsers draw with no script or font of ours."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_LONGEST = 2_000

# No body may hold its own opening delimiter, so that unclosed ones cost linear time.
_CODE_OR_MATH = re.compile(
    r"""
      ^[ \t]*```[^`\n]*$ .*? (?:^[ \t]*```|\Z) | `[^`\n]+` | \\[$\\]
    | \$\$ (?P<display_dollars>[^$]+) \$\$
    | \\\[ (?P<display_brackets>(?:\\[^][]|[^\\])+) \\\]
    | (?P<display_environment>
        \\begin\{(?P<name>(?:align|aligned|equation|gather|multline|eqnarray)\*?)\}
        (?:(?!\\begin\{(?P=name)\}).)*? \\end\{(?P=name)\})
    | \\\( (?P<parentheses>(?:\\[^()]|[^\\])+) \\\)
    | \$ (?P<dollars>[^\s$](?:[^$\n]|\n(?!\s*\n))*(?<!\s) | (?=[^$\n]*[\\^=])[ ][^$\n]+[ ]) \$(?!\d)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Environments, the extra space in `\\[4pt]`, and the marks of a block quote.
_LAYOUT_OF_LINES = re.compile(
    r"\\(?:begin|end)\{(?:align|aligned|equation|gather|gathered|multline|eqnarray)\*?\}|(?<=\\\\)\[[\d.]+\w\w\]|\n>"
)
_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)")

# LaTeX can also ask for links, styles, colours and sizes. Only what lays out a formula is let through.
_TAGS = {"mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "menclose", "mtable", "mtr", "mtd"}
_TAGS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ATTRIBUTES = {"accent", "columnalign", "displaystyle", "form", "mathvariant", "movablelimits", "notation", "stretchy"}
_MINUS = "&#x02212;"
_BEFORE_A_SIGN = set("([,=≈<>→")
_SMALL_WIDTH = re.compile(r"[0-2](?:\.\d+)?em")


class Formula(NamedTuple):
    start: int
    end: int
    """With its delimiters."""
    latex: str
    latex_start: int
    display: bool


class Piece(NamedTuple):
    """A run of MathML. One that has a place in the LaTeX ends inside the start tag of a figure."""

    markup: str
    place: tuple[int, int] | None = None


def find_formulas(text: str) -> Iterator[Formula]:
    for match in _CODE_OR_MATH.finditer(text):
        if kind := match.lastgroup:
            yield Formula(*match.span(), match[kind], match.start(kind), kind.startswith("display"))


@lru_cache(maxsize=4096)
def typeset(latex: str, display: bool) -> tuple[Piece, ...]:
    """Empty where the formula is better shown as it was typed."""
    if len(latex) > _LONGEST or _MACRO.search(latex):  # A few macros can expand to gigabytes.
        return ()
    writer = _Writer(latex)
    try:
        writer.write(convert_to_element(_tidy(latex), display="block" if display else "inline")[0])
    except Exception:  # latex2mathml's errors share no base class, and broken LaTeX also sets off built-in ones.
        return ()
    opening = Piece('<math display="block">' if display else "<math>")
    return (opening, *writer.pieces, Piece(f"{''.join(writer.pending)}</math>"))


def _tidy(latex: str) -> str:
    """Chats use % for per cent, not for a comment; and latex2mathml breaks lines only within align."""
    latex = re.sub(r"(?<!\\)%", r"\\%", _LAYOUT_OF_LINES.sub(" ", latex))
    has_lines = re.search(r"\\\\|(?<!\\)&", latex) and r"\begin" not in latex
    return rf"\begin{{align*}}{latex}\end{{align*}}" if has_lines else latex


class _Writer:
    """latex2mathml's own serialiser unescapes its output, which would turn `\\text{<b>}` into a tag."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.cursor = 0
        self.pieces: list[Piece] = []
        self.pending: list[str] = []

    def write(self, element: Element) -> None:
        if element.tag == "mrow" and len(element) == 1:
            self.write(element[0])
            return
        tag = element.tag if element.tag in _TAGS else "mrow"
        text = html.unescape(element.text or "")
        self.pending.append(f"<{tag}")
        for name, value in element.attrib.items():
            if name in _ATTRIBUTES or (name == "width" and _SMALL_WIDTH.fullmatch(value)):
                self.pending.append(f' {name}="{html.escape(value)}"')
        self._place_figure(text)
        self.pending.append(f">{html.escape(text)}")
        for before, child in pairwise(element):
            if child.text == _MINUS and before.tag == "mo" and html.unescape(before.text or "") in _BEFORE_A_SIGN:
                child.set("form", "prefix")  # Or a browser spaces it as a subtraction.
        for child in element:
            self.write(child)
        self.pending.append(f"</{tag}>")

    def _place_figure(self, text: str) -> None:
        start = self.latex.find(text.replace("\xa0", " "), self.cursor) if any(map(str.isdigit, text)) else -1
        if start >= 0:
            self.cursor = start + len(text)
            self.pieces.append(Piece("".join(self.pending), (start, self.cursor)))
            self.pending = []
