"""Write LaTeX from the parts of a formula, whichever format they came from."""

import re
import unicodedata

FUNCTIONS = "exp|log|ln|max|min|lim"
COMMANDS = {
    "∑": "sum", "≈": "approx", "×": "times", "⋅": "cdot", "·": "cdot", "÷": "div", "∞": "infty", "→": "to",
    "⇒": "Rightarrow", "⟹": "Rightarrow", "≤": "le", "≥": "ge", "≠": "ne", "≫": "gg", "≪": "ll", "∼": "sim",
    "…": "dots", "⋯": "cdots", "∝": "propto", "≡": "equiv", "±": "pm", "≻": "succ",
}  # fmt: skip
SYMBOLS = str.maketrans(
    {symbol: f"\\{name} " for symbol, name in COMMANDS.items()}
    | {
        "−": "-",
        "′": "'",
        "∗": "*",
        "∣": "|",
        "%": r"\%",
        "$": "",
        "{": r"\{",
        "}": r"\}",
        "&": "",
        "\\": "",
        "\u2003": r"\quad ",
    }
    | dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", "")
)
MARKS = (
    {"⏟": r"\underbrace", "⏞": r"\overbrace"}
    | dict.fromkeys("^ˆ\u0302", r"\hat")
    | dict.fromkeys("~˜\u0303", r"\tilde")
    | dict.fromkeys("ˉ¯‾\u0304\u0305", r"\bar")
    | {"\u20d7": r"\vec"}
)
WORDS = re.compile(rf"(?<![\\a-zA-Z])(?:(?P<function>{FUNCTIONS})(?![a-z]{{2}})|[a-zA-Z]{{3,}}(?: [a-zA-Z]+)*)")


def plain_letters(text: str) -> str:
    """𝑒 is e."""
    return re.sub("[\U0001d400-\U0001d7ffℎ]", lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def symbols(text: str) -> str:
    return plain_letters(text).translate(SYMBOLS)


def upright(text: str) -> str:
    """Text in which a run of letters is a name or words, and not a product."""
    return WORDS.sub(_name, symbols(text.replace("\xa0", " ")))


def fraction(numerator: str, denominator: str) -> str:
    return rf"\frac{{{numerator.strip()}}}{{{denominator.strip()}}}"


def scripts(below: str = "", above: str = "") -> str:
    if above.strip() in ("′", "'"):
        return "'" + scripts(below)
    return "".join(f"{mark}{{{script.strip()}}}" for mark, script in (("_", below), ("^", above)) if script.strip())


def root(radicand: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{radicand}}}" if degree else rf"\sqrt{{{radicand}}}"


def array(rows: list[list[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    kind = "aligned" if "=" in body or r"\approx" in body else "matrix"
    return rf"\begin{{{kind}}}{body}\end{{{kind}}}"


def stacked(base: str, below: str = "", above: str = "") -> str:
    """Something written under or over a base: an accent, a brace, a note on a relation, or the limits of a sum."""
    if mark := MARKS.get((below or above).strip()):
        return f"{mark}{{{base}}}"
    if base.strip() in ("=", r"\approx"):
        return rf"\overset{{{above or below}}}{{{base}}}"
    return base + scripts(below, above)


def _name(words: re.Match[str]) -> str:
    return f"\\{words[0]} " if words["function"] else rf"\text{{{words[0]}}}"
