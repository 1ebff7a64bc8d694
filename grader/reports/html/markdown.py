"""A message's Markdown as HTML.

markdown-it decides only the structure, on a copy of equal length with the math masked. Every word that is shown is
then taken from the message by its offset, so a highlight never changes the layout and no text becomes a tag or a link.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from grader.reports.html.highlights import Highlighter

_BLOCK_RULES = ["blockquote", "fence", "heading", "hr", "list", "table"]
_PARSER = MarkdownIt("zero").enable([*_BLOCK_RULES, "backticks", "emphasis", "newline", "strikethrough"])

# The operators of plain-text math, as in a*b, e**x and }_j, and what markdown-it would rewrite.
_NOT_MARKUP = re.compile(r"(?<=[\w)}\]])\*\*?(?=[\w({]|-\d)|(?<=[^\s_])_(?=[^\s_])|\\\||\x00")
_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_COLUMN_GAP = re.compile(r"^.*?\S(?: {3,}|\t)\S", re.MULTILINE)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_FIXED = {
    "heading_open": '<p class="heading">',  # A reply's headings are not part of the page's outline.
    "heading_close": "</p>",
    "table_open": '<div class="scrolls"><table>',
    "table_close": "</table></div>",
    "softbreak": "<br>",
}


class _TextLostError(Exception):
    """Markdown would drop some words, such as the surplus cells of a table's row."""


def render_message(message: Highlighter) -> str:
    try:
        return _Renderer(message).html()
    except _TextLostError:
        return f'<p class="as-typed">{message.html(0, len(message.text))}</p>'


def _mask(message: Highlighter) -> str:
    characters = list(_NOT_MARKUP.sub(lambda match: "x" * len(match[0]), message.text.replace("\r", " ")))
    for formula in message.formulas.values():
        characters[formula.start : formula.end] = "x" * (formula.end - formula.start)
    return "".join(characters)


def _is_laid_out_by_hand(text: str) -> bool:
    return bool(_BOX_DRAWING.search(text)) or len(_COLUMN_GAP.findall(text)) > 1


class _Renderer:
    def __init__(self, message: Highlighter) -> None:
        self.message = message
        self.masked = _mask(message)
        self.cursor = 0

    def html(self) -> str:
        html = "".join(self._tokens(_PARSER.parse(self.masked)))
        self._skip_to(len(self.masked))
        return html

    def _tokens(self, tokens: Sequence[Token]) -> Iterator[str]:
        for token in tokens:
            match token.type:
                case "text":
                    yield self.message.html(*self._locate(token.content))
                case "inline" if _is_laid_out_by_hand(token.content):
                    yield f'<span class="drawn">{self._verbatim(token.content, indented=True)}</span>'
                case "inline":
                    yield from self._tokens(token.children or ())
                case "code_inline":
                    yield f"<code>{self._verbatim(token.content)}</code>"
                case "fence":
                    language = self.message.html(*self._locate(token.info.strip()))
                    yield f"<pre><small>{language}</small>{self._verbatim(token.content, indented=True)}</pre>"
                case "list_item_open":
                    self._locate(token.info + token.markup)
                    yield f'<li value="{int(token.info)}">' if token.info else "<li>"
                case _ if not token.hidden:
                    yield _FIXED.get(token.type) or f"<{'/' if token.nesting < 0 else ''}{token.tag}>"

    def _verbatim(self, content: str, *, indented: bool = False) -> str:
        """markdown-it respaces code, so it is found word by word."""
        places = [self._locate(word) for word in content.split()]
        if not places:
            return ""
        start = places[0][0]
        while indented and start and self.masked[start - 1] in " \t":
            start -= 1
        return self.message.html(start, places[-1][1])

    def _locate(self, content: str) -> tuple[int, int]:
        start = self.masked.find(content, self.cursor)
        self._skip_to(start)
        self.cursor = start + len(content)
        return start, self.cursor

    def _skip_to(self, position: int) -> None:
        if position < 0 or _LETTER_OR_DIGIT.search(self.masked, self.cursor, position):
            raise _TextLostError
