r"""Formulas whose three spellings ran together: `e−3e^{-3}e−3` is the MathML, the TeX and the drawing."""

import re
from collections.abc import Iterator

from grader.intake.markdown import formula

SIGN = re.compile(r"\u200b|\b(e|10)(?!xp)[−\w][^\s\\^_{}$]{0,60}\s?\1\^")
"""A fraction or a subscript, which KaTeX ends with a zero-width space, or a power written twice."""
SILENT = r"\\(?:begin|end|color|textcolor|tag|phantom)\{[\w*#]{1,20}\}(?:\{[lcr|]+\})?|\\\\\[\w{1,6}\]"
NAMED = r"\\(?P<name>exp|max|min|log|ln|lim(?!its))"
ATOM = re.compile(
    rf"{SILENT}|{NAMED}|(?P<unequal>\\neq?(?![a-z]))|\\[a-zA-Z]+|\\[,;:!]|(?P<shown>[a-zA-Z0-9()\[\],.=+\-−/<>%:;!≠])"
)
SAME = str.maketrans("−≠", "-=")
TEX_SYNTAX = re.compile(r"[\\^_{]")
SYMBOL = r"[^\x00-\x7f\xa0—–“”’]"
"""What MathML and the drawing show for a command."""
LONE_COMMAND = re.compile(rf"({SYMBOL})(\\[a-zA-Z]+)\1")
LONGEST_FORMULA = 400
TRIES = 6
MOST_CANDIDATES = 5_000


def restore(text: str) -> tuple[str, bool]:
    """The text with only the TeX of each formula, and whether every formula was found."""
    delimited = ("$" in text or "\\(" in text) and "\u200b" not in text
    if delimited or not re.search(r"\^|\\[a-z]", text) or not SIGN.search(text):
        return text, True
    found = list(_Skeleton(text).formulas())
    certain = [source for _, _, source in found if TEX_SYNTAX.search(source)]
    if not certain:
        return text, True
    if all(source == source.strip() for source in certain):
        # `1 1 1` is one formula only from a writer who pads the delimiters.
        found = [(start, end, source) for start, end, source in found if source == source.strip()]
    parts, done = [], 0
    for start, end, source in found:
        alone = text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n")
        parts += [LONE_COMMAND.sub(r"$\2$", text[done:start]), formula(source, display=alone)]
        done = end
    parts.append(LONE_COMMAND.sub(r"$\2$", text[done:]))
    return "".join(parts), not any(re.search(r"\u200b|\^\{|\\frac", prose) for prose in parts[::2])


class _Skeleton:
    """The letters, digits and punctuation of a text. In these, a formula's MathML and its TeX agree."""

    def __init__(self, text: str) -> None:
        self.text = text
        atoms = [atom for match in ATOM.finditer(text) for atom in _atoms(match)]
        self.letters = "".join(letter for letter, _ in atoms).translate(SAME)
        self.places = [place for _, place in atoms]

    def formulas(self) -> Iterator[tuple[int, int, str]]:
        index = done = candidates = 0
        while index < len(self.letters) and candidates < MOST_CANDIDATES:
            for length in self._repeats(index):
                candidates += 1
                if found := self._formula(index, length, done):
                    yield found
                    done = found[1]
                    index += 3 * length - 1
                    break
            index += 1

    def _repeats(self, start: int) -> list[int]:
        """The lengths, longest first, at which the letters come twice in order and once more in any order."""
        letters, lengths, again = self.letters, [1, 2], start + 2
        for _ in range(TRIES):
            again = letters.find(letters[start : start + 3], again + 1, start + LONGEST_FORMULA)
            if again < 0:
                break
            lengths.append(again - start)
        return [
            length
            for length in reversed(lengths)
            if letters.startswith(once := letters[start : start + length], start + length)
            and sorted(once) == sorted(letters[start + 2 * length : start + 3 * length])
        ]

    def _formula(self, index: int, length: int, done: int) -> tuple[int, int, str] | None:
        text, places = self.text, self.places
        if index + 3 * length > len(places):
            return None
        start, end = places[index], places[index + 3 * length - 1] + 1
        spelled_end, drawn_start = places[index + length - 1] + 1, places[index + 2 * length]
        source = re.sub(rf"^(?:{SYMBOL}|\xa0)+|(?:{SYMBOL}|\xa0)+$", "", text[spelled_end:drawn_start][:4000])
        source = source.removeprefix("~").removeprefix("^")  # The MathML of an accent ends with its mark.
        if not TEX_SYNTAX.search(source) and not _stands_alone(text, start, end, source):
            return None
        if start < done or re.search(r"[\\_\n]", text[start:spelled_end]):
            return None
        if "\\" in source:
            while start > done and re.match(SYMBOL, text[start - 1]):
                start -= 1
        while re.match(SYMBOL if "\\" in source else "\u200b", text[end : end + 1]):
            end += 1
        return start, end, source


def _atoms(match: re.Match[str]) -> list[tuple[str, int]]:
    if match["name"]:
        return [(letter, match.start("name") + offset) for offset, letter in enumerate(match["name"])]
    if match["unequal"]:
        return [("=", match.start())]
    return [(match["shown"], match.start())] if match["shown"] else []


def _stands_alone(text: str, start: int, end: int, source: str) -> bool:
    """`mmm` is a formula, but the zeros of 0.0009 and the dots of an ellipsis are not."""
    inside_a_word = re.search(r"(?:\w|\d[.,])$", text[max(0, start - 2) : start]) or re.match(
        r"\w|[.,]\d", text[end : end + 2]
    )
    return not inside_a_word and source.startswith(" ") == source.endswith(" ") and any(map(str.isalnum, source))
