r"""LaTeX that went through a Markdown renderer, which drops the backslash of `\(`, `\[`, `\,` and `\;`."""

import re

from grader.intake.markdown import outside_code

DISPLAY = re.compile(
    r"^(?:# )?[ ]{0,8}\[[ ]*\n((?:[^\n]*\n){1,30}?)[ ]{0,8}\][ ]*$|^\[ ([^\n]*\\[a-z][^\n]*) \]$", re.MULTILINE
)
TEX = re.compile(r"\\[a-zA-Z]{2}|[\^_]\{")
FORMULA = re.compile(r"(\$\$[^$]{1,2000}\$\$|\$[^$]{1,500}\$|`[^`\n]{1,500}`)")
NOT_PROSE = re.compile(r"\\(?:text|mathrm|operatorname)\w*\{[^{}]*\}|\\[a-zA-Z]+|softmax|max|exp")
SPACING = re.compile(r"[,;!]+")


def restore_delimiters(text: str, *, expected: bool) -> str:
    """Brackets are read as delimiters only if the loss is `expected` of this source, or a display formula shows it."""
    if "\\(" in text or "\\[" in text or "$" in text or not TEX.search(text):
        return text
    if expected or any(TEX.search(display[0]) for display in DISPLAY.finditer(text)):
        return restore_spacing(outside_code(text, _with_delimiters))
    return text


def restore_spacing(text: str) -> str:
    return FORMULA.sub(lambda formula: _spaced(formula[0]) if formula[0][0] == "$" else formula[0], text)


def _with_delimiters(text: str) -> str:
    parts = FORMULA.split(DISPLAY.sub(_display, text))
    return "".join(part if index % 2 else _inline(part) for index, part in enumerate(parts))


def _display(match: re.Match[str]) -> str:
    # A lone `=` is taken for a heading's underline, and `\\` is halved.
    tex = re.sub(r"(?m)^=+$", "=", match[1] or match[2])
    return "$$" + " ".join(re.sub(r"(?m)(?<!\\)\\$", r"\\\\", re.sub(r"(?m)^# (.*)", r"\1 =", tex)).split()) + "$$"


def _inline(text: str) -> str:
    """Outermost brackets that stand alone and hold mathematics, not words, were delimiters."""
    characters = list(text)
    opened: list[int] = []
    found: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()\n]", text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif bracket[0] == "\n":
            opened.clear()
        elif opened and _is_formula(text, start := opened.pop(), bracket.start()):
            while found and found[-1][0] > start:
                found.pop()
            found.append((start, bracket.start()))
    for start, end in found:
        characters[start] = characters[end] = "$"
    return "".join(characters)


def _is_formula(text: str, start: int, end: int) -> bool:
    if end - start > 500 or text[start - 1 : start].isalnum():
        return False
    inside = text[start + 1 : end]
    is_aside = re.fullmatch(r"[\d\s.,%~≈−-]*|\(.*\)", inside) or re.search("[a-zA-Z]{3}", NOT_PROSE.sub("", inside))
    return not is_aside or (inside.startswith("(") and "\\" in inside and ")" in inside[:-1])


def _spaced(tex: str) -> str:
    """Punctuation that cannot be punctuation where it stands was a thin space."""

    def restore(match: re.Match[str]) -> str:
        before, after = tex[max(0, match.start() - 200) : match.start()], tex[match.end() : match.end() + 6]
        if (before.endswith(("\\", "{")) and after.startswith("}")) or before.endswith("\\"):
            return match[0]
        in_list = before.count("(") + before.count("[") > before.count(")") + before.count("]")
        between_factors = re.search(r"[})a-zA-Z]$", before) and re.match(r"[a-zA-Z(]|\\(?!q|l?dots|text| )\w", after)
        beside_relation = re.search(r"(?:=|\\approx|\\Rightarrow|\\cdot) ?$", before) or re.match(
            r" ?(?:=|\\approx|\\Rightarrow|\\cdot\b)", after
        )
        in_fraction = before.count("{") > before.count("}") and not after[:1].isdigit()
        if beside_relation or match[0][0] == "!" or (not in_list and (between_factors or in_fraction)):
            return "".join("\\" + mark for mark in match[0])
        return match[0][0] + "".join("\\" + mark for mark in match[0][1:])

    return SPACING.sub(restore, tex)
