"""Write LaTeX from the parts of a formula, whichever format they came from."""

import re
import unicodedata

FUNCTIONS = {"exp", "log", "ln", "max", "min", "lim", "inf"}
COMMANDS = {
    "∑": "sum", "≈": "approx", "×": "times", "⋅": "cdot", "·": "cdot", "÷": "div", "∞": "infty", "→": "to",
    "⇒": "Rightarrow", "⟹": "Rightarrow", "≤": "le", "≥": "ge", "≠": "ne", "≫": "gg", "≪": "ll", "∼": "sim",
    "…": "dots", "⋯": "cdots", "∝": "propto", "≡": "equiv", "±": "pm", "≻": "succ",
}  # fmt: skip
SYMBOLS = str.maketrans(
    {symbol: f"\\{name} " for symbol, name in COMMANDS.items()}
    | {
        "−": "-",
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
WORDS = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]{2,}(?: [a-zA-Z]+)*")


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
    return "".join(f"{mark}{{{script.strip()}}}" for mark, script in (("_", below), ("^", above)) if script.strip())


def root(radicand: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{radicand}}}" if degree else rf"\sqrt{{{radicand}}}"


def array(rows: list[list[str]]) -> str:
    return r"\begin{aligned}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{aligned}"


def _name(words: re.Match[str]) -> str:
    return f"\\{words[0]} " if words[0] in FUNCTIONS else rf"\text{{{words[0]}}}"
