"""Numbers and powers written in English words, rewritten in digits.

A lone small number ("the one that runs", "all three") stays a word: see `SMALL_NUMBERS`.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from grader.notation.rewriting import Edit

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {
    **{word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "nought": 0,
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_ORDINALS = {
    **dict(enumerate("zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split())),
    **{20: "twentieth", 30: "thirtieth", 50: "fiftieth", 100: "hundredth", 1000: "thousandth"},
}
_ORDINAL_VALUES = {word: value for value, word in _ORDINALS.items()}
_PARTS = {word: value for word, value in _ORDINAL_VALUES.items() if value > 2} | {"quarter": 4}

SMALL_NUMBERS = {word: str(value) for word, value in _CARDINALS.items() if value <= 10} | {"half": "0.5"}

_NUMBER_WORD = "(?:" + "|".join(sorted([*_CARDINALS, *_SCALES], key=len, reverse=True)) + r")\b"
_DIGIT_WORD = "(?:" + "|".join([*_UNITS.split()[:10], "oh", "nought"]) + r")\b"
_WHOLE = rf"(?:a (?=hun|thou|mil))?{_NUMBER_WORD}(?:(?:[ -]|(?<=[a-z]{{4}}red) and |(?<=sand) and ){_NUMBER_WORD}){{0,9}}"
_SPELLED = re.compile(
    rf"\b(?P<minus>(?:minus|negative) (?:a |one[- ](?=half))?)?(?:"
    rf"(?P<count>an?|{_WHOLE}|\d+)[ -](?P<ten>ten-|hundred-)?(?P<part>{'|'.join(_PARTS)})s?\b"
    rf"(?P<of_percent> of (?:a|one|1) per ?cent)?"
    rf"|(?P<whole>{_WHOLE})?(?:(?(whole) )point(?P<decimals>(?:[ -]{_DIGIT_WORD}){{1,12}})|(?P<half> and a half)|)"
    rf"(?<=[a-z])\b(?<! )|(?(minus)(?:(?=\.?\d)|(?P<only_half>half\b))|one[- ](?P<one_half>half\b)))"
)
_TRIGGERS = frozenset([*_CARDINALS, *_SCALES, *_PARTS, "minus", "negative", "point"])
_WORD = re.compile(r"[a-z]+")

_EXPONENT = rf"-?\d*\.?\d+(?:th|st|nd|rd)?|(?:(?:biggest|largest|top|max\w*) score|\w+)\b"
_POWER = re.compile(
    r"\b(?P<base>e|10|ten)(?: raised)?[ -]to[ -](?:the[ -])?(?:power (?:of )?)?(?P<minus>(?:minus|negative)[ -](?:the )?|-)?"
    rf"(?P<exponent>{_EXPONENT})(?: power)?|\be (?P<named>squared|cubed)\b|\b(?:square )?root (?:of )?(?P<root>e)\b"
    r"|\b(?:one|1) over (?=e\b)"
)


def number_edits(text: str) -> Iterator[Edit]:
    lower = lowered(text)
    if _TRIGGERS.isdisjoint(_WORD.findall(lower)):
        return
    for match in _SPELLED.finditer(lower):
        if match[0] and match[0] not in SMALL_NUMBERS and (digits := _in_digits(match)):
            yield match.start(), match.end(), digits


def power_edits(text: str) -> Iterator[Edit]:
    if not any(hint in text for hint in ("e to", "e-to", "0 to the", "n to the", "root", "e squ", "e cub", "e rai", "over e")):
        return
    for match in _POWER.finditer(text):
        if plain := _as_power(match):
            yield match.start(), match.end(), plain


def lowered(text: str) -> str:
    """Lower case, with every offset kept."""
    lower = text.lower()
    return lower if len(lower) == len(text) else text.replace("İ", "I").lower()


def _in_digits(match: re.Match[str]) -> str:
    sign = "-" if match["minus"] else ""
    if match["part"]:
        count = int(match["count"][:9]) if match["count"].isdigit() else _whole(match["count"]) or 1
        parts = _PARTS[match["part"]] * {"ten-": 10, "hundred-": 100}.get(match["ten"], 1)
        if match["of_percent"]:
            return f"{sign}{Decimal(count) / parts:.4g}%"
        # "the 4 third" and "two fourth" rank things; "a third" and "two thirds" are fractions.
        is_fraction = match[0].endswith("s") or match["count"] in ("a", "an", "one") or "-" in match[0]
        return f"{sign}{count}/{parts}" if is_fraction else _ranked(match, sign, count)
    if match["only_half"] or match["one_half"]:
        return f"{sign}0.5"
    decimals = "".join(str(_CARDINALS.get(word, 0)) for word in _WORD.findall(match["decimals"] or ""))
    if not (match["whole"] or decimals):
        return sign
    return f"{sign}{_whole(match['whole'] or '')}{'.5' if match['half'] else f'.{decimals}' if decimals else ''}"


def _ranked(match: re.Match[str], sign: str, count: int) -> str:
    if match["part"] in ("hundredth", "thousandth"):
        return f"{sign}{count * _PARTS[match['part']]}th"
    return f"{sign}{count} {match['part']}" if sign else ""


def _whole(phrase: str) -> int:
    total = group = 0
    for word in _WORD.findall(phrase):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        elif word in _CARDINALS:
            # "eight ninety-nine" leaves its hundred unsaid.
            unsaid_hundred = 0 < group < 10 <= _CARDINALS[word]
            group = group * (100 if unsaid_hundred else 1) + _CARDINALS[word]
    return total + group


def _as_power(match: re.Match[str]) -> str:
    if match["named"]:
        return "e^2" if match["named"] == "squared" else "e^3"
    if match["root"]:
        return "√e"
    if not match["base"]:
        return "1/"
    word = match["exponent"]
    exponent = SMALL_NUMBERS.get(word) or str(_ORDINAL_VALUES.get(word, word))
    if exponent.endswith("score") and " " in exponent:
        exponent = "max"
    elif exponent[-1].isalpha() and any(character.isdigit() for character in exponent):
        exponent = exponent[:-2]
    elif exponent.isalpha() and len(exponent) > 1 and not exponent.startswith(("max", "score")):
        return ""
    if match["base"] != "e" and "the" not in match[0]:
        return ""
    return f"{'e' if match['base'] == 'e' else 10}^({'-' if match['minus'] else ''}{exponent})"
