"""Replace LaTeX, Markdown, HTML and Unicode dressing with one plain spelling."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator

from grader import limits
from grader.notation import symbols
from grader.notation.rewriting import Edit
from grader.notation.symbols import BREAK, RAISED_POINTS, SUBSCRIPTS, SUPERSCRIPTS

_PIECES = {
    "command": r"\\[A-Za-z]+\*?",
    "brace": r"\}",
    "delimiter": r"[$`][$`]*",
    "digit_group": r"(?:\\,|[\u2009\u202f])(?<=\d\\,)(?=\d{3}(?!\d|\.\d))|\{,\}",
    "row_break": r"\\\\(?:\[\d[^\]\n]{0,8}\]|cr)?",
    "escape": r"\\[^\n]",
    "stars": r"\*\**",
    "strike": r"~~",
    "ampersand": r"&(?:#?\w{2,8};)?",
    "tag": r"</?[a-z][a-z0-9]*(?: [a-z-]+=[^<>\n]{0,200})? ?/?>",
    "arrow": r"[-=]>",
    "raised": f"[{SUPERSCRIPTS}](?:[{SUPERSCRIPTS}{SUBSCRIPTS}]|[{RAISED_POINTS}.](?=[⁰¹²³⁴-⁹]))*",
    "lowered": f"[{SUBSCRIPTS}][{SUBSCRIPTS}]*",
    "character": f"[{''.join(symbols.CHARACTERS)}\U0001d400-\U0001d7ff]",
}
# The look-ahead lets the engine skip ordinary characters without trying every piece.
_MARKUP = re.compile(
    r"(?=[\\}{$`*~&<=\r-]|[^\x00-\x7f])(?:" + "|".join(f"(?P<{name}>{piece})" for name, piece in _PIECES.items()) + ")"
)
_BRACES = re.compile(r"\\.|[{}]")
_OPENING = re.compile(r" *\{")
_ONE_TOKEN = re.compile(r" *(\\[A-Za-z]+|\w)")
_BRACE_NOTE = re.compile(r" *[_^](?:\\text)?(?=\{)")
_ENVIRONMENT = re.compile(r"\{([A-Za-z]+)\*?\}(?:\[\w+\])?(?:\{[lcr|@{} ]{1,60}\})?")
_POWER_BASE = re.compile(r"(?:(?<![A-Za-z])[eE]|[\d)])\Z")
_ITALIC_END = re.compile(r"[^*\n]{0,300}[^*\s]\*(?![\w*(])")
_ARGUMENT_REACH = 2_000


def markup_edits(text: str) -> Iterator[Edit]:
    return _Stripper(text).edits()


class _Stripper:
    """One pass over the text. Each `_piece` method returns where its piece ends and what replaces it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.closings: dict[int, tuple[int, str]] = {}
        self.environment = ""
        self.bold_until = -1

    def edits(self) -> Iterator[Edit]:
        position, search = 0, _MARKUP.search
        while match := search(self.text, position):
            start = match.start()
            change = self.closings.pop(start, None) or _HANDLERS[match.lastgroup or ""](self, match)
            if change is None:
                position = match.end()
            else:
                position = change[0]
                yield start, position, change[1]

    def _command(self, match: re.Match[str]) -> tuple[int, str] | None:
        name, end = match[0][1:].rstrip("*"), match.end()
        if name in symbols.COMMANDS:
            unseen_bracket = name in ("left", "right") and self.text.startswith(".", end)
            return end + unseen_bracket, symbols.COMMANDS[name]
        if name in symbols.WRAPPERS:
            return self._wrapper(match, end, symbols.WRAPPERS[name])
        if name in symbols.ASIDES and (argument := self._argument(end)):
            if name in ("overset", "underset", "stackrel"):
                return self._wrapper(match, argument[1] + 1, "")
            return argument[1] + 1, symbols.ASIDE_STAND_INS.get(name, "")
        if name in ("underbrace", "overbrace") and (argument := self._argument(end)):
            note = _BRACE_NOTE.match(self.text, argument[1] + 1)
            label = self._argument(note.end()) if note else None
            self.closings[argument[1]] = (label or argument)[1] + 1, "}"
            return end, ""
        if name in ("begin", "end") and (environment := _ENVIRONMENT.match(self.text, end)):
            self.environment = environment[1] if name == "begin" else ""
            return environment.end(), "[]"[name == "end"] if environment[1].endswith("matrix") else BREAK
        # A line break, as JSON spells it.
        return (match.start() + 2, "\n") if re.match(r"n(?:[A-Z]|$)", name) else None

    def _wrapper(self, command: re.Match[str], end: int, closing: str) -> tuple[int, str] | None:
        before = self.text[command.start() - 1 : command.start()]
        if argument := self._argument(end):
            opening, closed = argument
            if command[0] == "\\SI" and (unit := self._argument(closed + 1)):
                self.closings[closed] = (
                    unit[1] + 1,
                    "%" * ("percent" in self.text[closed : unit[1]] or "%" in self.text[closed : unit[1]]),
                )
                return opening + 1, ""
            if before in ("^", "_"):
                return end, ""
            # `\text{sum}\text{x}` and `e\text{ to}` must not fuse into one word.
            self.closings[closed] = closed + 1, closing or " " * self.text[closed + 1 : closed + 2].isalpha()
            return opening + 1, " " * before.isalpha()
        token = _ONE_TOKEN.match(self.text, end)
        return (token.end(), symbols.COMMANDS.get(token[1][1:], token[1]) + closing) if token else None

    def _argument(self, position: int) -> tuple[int, int] | None:
        """The places of the braces around the argument that starts here."""
        opening = _OPENING.match(self.text, position)
        if not opening:
            return None
        depth = 0
        for brace in _BRACES.finditer(self.text, position, position + _ARGUMENT_REACH):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not 0 < depth <= limits.FORMULA_DEPTH:
                return None if depth else (opening.end() - 1, brace.start())
        return None

    def _brace(self, match: re.Match[str]) -> None:
        return None

    def _delimiter(self, match: re.Match[str]) -> tuple[int, str] | None:
        return None if match[0].startswith("```") else (match.end(), BREAK)

    def _digit_group(self, match: re.Match[str]) -> tuple[int, str]:
        return match.end(), "," if match[0] == "{,}" else ""

    def _row_break(self, match: re.Match[str]) -> tuple[int, str]:
        doubled = _ONE_TOKEN.match(self.text, match.start() + 1)
        if doubled and len(match[0]) == 2 and doubled[1][1:] in symbols.COMMANDS.keys() | symbols.WRAPPERS.keys():
            return match.start() + 1, ""
        return match.end(), ", " if self.environment.endswith("matrix") else "\n"

    def _escape(self, match: re.Match[str]) -> tuple[int, str]:
        return match.end(), symbols.ESCAPES.get(match[0][1], match[0][1])

    def _stars(self, match: re.Match[str]) -> tuple[int, str] | None:
        text, (start, end) = self.text, match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if end - start == 1:
            italic = _ITALIC_END.match(text, end)
            if italic and (before.isspace() or before in "(|") and not after.isspace():
                self.closings[italic.end() - 1] = italic.end(), ""
                return end, ""
            return None
        is_bold_end = start < self.bold_until and before != "e"
        tight = _POWER_BASE.search(text, max(0, start - 2), start) and (after.isalnum() or after in "(-−.")
        if (tight and not is_bold_end) or (before == after == " " and _POWER_BASE.search(text, start - 3, start - 1)):
            return end, "^"
        line_end = text.find("\n", end, end + _ARGUMENT_REACH)
        self.bold_until = -1 if start < self.bold_until else line_end if line_end > 0 else len(text)
        return end, ""

    def _strike(self, match: re.Match[str]) -> tuple[int, str] | None:
        closing = self.text.find("~~", match.end(), match.end() + _ARGUMENT_REACH)
        if closing < 0:
            return None
        self.closings[closing] = closing + 2, "}"
        return match.end(), "\\cancel{"

    def _ampersand(self, match: re.Match[str]) -> tuple[int, str] | None:
        if len(match[0]) > 1:
            character = html.unescape(match[0])
            return match.end(), symbols.CHARACTERS.get(character, character)
        if self.environment.endswith("matrix"):
            return match.end(), ", "
        is_beside_equals = "=" in self.text[match.start() - 1 : match.end() + 1]
        if self.environment in ("tabular", "array") and not is_beside_equals:
            return match.end(), "|"
        return (match.end(), BREAK) if self.environment or self.text.startswith("=", match.end()) else None

    def _tag(self, match: re.Match[str]) -> tuple[int, str] | None:
        name = match[0][1:-1].split()[0].rstrip("/")
        plain = symbols.TAGS.get(name, symbols.TAGS.get(name.lstrip("/")))
        return None if plain is None else (match.end(), plain)

    def _arrow(self, match: re.Match[str]) -> tuple[int, str]:
        return match.end(), "→"

    def _raised(self, match: re.Match[str]) -> tuple[int, str]:
        return match.end(), f"^({symbols.on_the_line(match[0])})"

    def _lowered(self, match: re.Match[str]) -> tuple[int, str]:
        return match.end(), f"_{{{symbols.on_the_line(match[0])}}}"

    def _character(self, match: re.Match[str]) -> tuple[int, str]:
        if match[0] == "½" and self.text[match.start() - 1 : match.start()].isdigit():
            return match.end(), ".5"
        return match.end(), symbols.CHARACTERS.get(match[0], unicodedata.normalize("NFKC", match[0]))


_HANDLERS: dict[str, Callable[[_Stripper, re.Match[str]], tuple[int, str] | None]] = {
    name: getattr(_Stripper, f"_{name}") for name in _PIECES
}
