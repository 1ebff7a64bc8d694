"""Numbers and powers written in English words, rewritten in digits.

A lone small number ("the one that runs", "all three") stays a word: see `SMALL_NUMBERS`.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, compress, takewhile

from grader.notation.rewriting import Edit

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {
    **{word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "nought": 0,
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_ORDINAL_VALUES = {word: value for value, word in enumerate(_ORDINALS.split())}
_ORDINAL_VALUES |= {"twentieth": 20, "thirtieth": 30, "fiftieth": 50, "hundredth": 100, "thousandth": 1000}
_PARTS = {word: value for word, value in _ORDINAL_VALUES.items() if value > 2} | {"quarter": 4}

SMALL_NUMBERS = {word: str(value) for word, value in _CARDINALS.items() if value <= 10} | {"half": "0.5"}

_SIGNS = ("minus", "negative")
_DIGITS = {word: value for word, value in _CARDINALS.items() if value < 10} | {"oh": 0}
_OPENERS = frozenset([*_CARDINALS, *_SIGNS, "point"])
_TRIGGERS = frozenset([*_OPENERS, *_SCALES, *_PARTS, *(f"{part}s" for part in _PARTS)])
_WORD = re.compile(r"([a-z]+|\d*\.?\d+)")
_BEFORE_AN_AMOUNT = ("about", "around", "roughly", "than", "over", "under", "only", "just", "exactly", "gets", "get")
_LONGEST_NUMBER = 24

_POWER = re.compile(
    r"\b(?P<base>e|10|ten|exp(?= of))(?: raised)?[ -](?:to|(?<=exp )of)[ -](?:the[ -])?(?:power (?:of )?)?"
    r"(?P<minus>(?:minus|negative)[ -](?:the )?|-)?"
    r"(?P<exponent>\d*\.?\d+(?:th|st|nd|rd)?|(?:biggest|largest|top|max\w*|smallest|lowest|min\w*) score|\w+\b)"
    r"(?: power)?"
    r"|\be (?P<named>squared|cubed)\b|\b(?:square )?root (?:of )?(?P<root>e)\b|\b(?:one|1) over (?=e\b)",
    re.IGNORECASE,
)
_POWER_HINTS = ("e to", "E to", "xp of", "e-to", "0 to the", "n to the", "root", "e squ", "e cub", "e rai", "over e")


def number_edits(text: str) -> Iterator[Edit]:
    parts = _WORD.split(text.replace("İ", "I").lower())
    words = parts[1::2]
    triggers = list(compress(range(len(words)), map(_TRIGGERS.__contains__, words)))
    offsets = list(accumulate(map(len, parts))) if triggers else []
    resume = 0
    for index in triggers:
        first = _first_word(words, index)
        if first is None or first < resume:
            continue
        last = first + 1
        while last < min(len(words), first + _LONGEST_NUMBER) and parts[2 * last] in (" ", "-"):
            last += 1
        phrase = _Phrase(words[first:last], hyphens=[gap == "-" for gap in parts[2 * first : 2 * last : 2]])
        digits = phrase.number()
        if digits and not (phrase.at == 1 and words[first] in SMALL_NUMBERS):
            resume = first + phrase.at
            yield offsets[2 * first], offsets[2 * resume - 1], digits


def _first_word(words: list[str], index: int) -> int | None:
    """Where the number that this word belongs to would begin: "a hundred" and "3 tenths" take in the word before."""
    word, before, following = words[index], words[index - 1] if index else "", "".join(words[index + 1 : index + 2])
    if word in SMALL_NUMBERS and following not in _TRIGGERS and following not in ("half", "and"):
        return None
    if word in _OPENERS or not (before in ("a", "an") or before.isdecimal()):
        return index
    # "A third" may be option A in third place.
    return None if word == "third" and following != "of" and words[index - 2] not in _BEFORE_AN_AMOUNT else index - 1


class _Phrase:
    """Reads one number from the start of some words. `at` is left just after it."""

    def __init__(self, words: list[str], hyphens: list[bool]) -> None:
        self.words, self.hyphens, self.at = [*words, "", "", "", ""], [*hyphens, False], 0

    def _take(self, *phrases: str) -> bool:
        for phrase in map(str.split, phrases):
            if self.words[self.at : self.at + len(phrase)] == phrase:
                self.at += len(phrase)
                return True
        return False

    def number(self) -> str:
        if not self._take(*_SIGNS):
            return self._unsigned()
        if self.words[self.at][-1:].isdigit():
            self.at += 1
            return f"-{self.words[self.at - 1]}"
        unsigned = "0.5" if self._take("a half", "half") else self._unsigned()
        return unsigned and f"-{unsigned}"

    def _unsigned(self) -> str:
        if self._take("one half"):
            return "0.5"
        if self.words[self.at].isdecimal() or (
            self.words[self.at] in ("a", "an") and self.words[self.at + 1] not in _SCALES
        ):
            self.at += 1
            return self._fraction(int(self.words[self.at - 1][:9]) if self.words[self.at - 1].isdecimal() else 1)
        start = self.at
        whole = self._whole()
        if self.words[self.at] == "point" and self.words[self.at + 1] in _DIGITS:
            decimals = list(takewhile(_DIGITS.__contains__, self.words[self.at + 1 :]))
            self.at += 1 + len(decimals)
            return f"{whole}.{''.join(str(_DIGITS[word]) for word in decimals)}"
        if self.at == start:
            return ""
        return f"{whole}.5" if self._take("and a half") else self._fraction(whole) or str(whole)

    def _whole(self) -> int:
        total = group = 0
        self.at += self.words[self.at] == "a"
        while True:
            word, following = self.words[self.at : self.at + 2]
            if word in ("ten", "hundred") and following.startswith("thousandth"):
                break
            if word == "hundred":
                group = (group or 1) * 100
            elif word in _SCALES:
                total, group = total + (group or 1) * _SCALES[word], 0
            elif word in _CARDINALS:
                value = _CARDINALS[word]
                awaits_units = group % 100 >= 20 and not group % 10 and value < 10
                if 0 < group < 10 and value >= 20:
                    group *= 100  # "eight ninety-nine" leaves its hundred unsaid.
                elif self.words[self.at - 1] in _CARDINALS and not awaits_units:
                    break
                group += value
            elif not self._is_inner_and():
                break
            self.at += 1
        return total + group

    def _is_inner_and(self) -> bool:
        """In "a hundred and five", but not in "a hundred and two hundred"."""
        before, word, following, beyond = (self.words[self.at + step] for step in range(-1, 3))
        return word == "and" and before in _SCALES and following in _CARDINALS and beyond != "hundred"

    def _fraction(self, count: int) -> str:
        start = self.at
        scale = _SCALES["hundred"] if self._take("hundred") else 10 if self._take("ten") else 1
        word = self.words[self.at]
        parts = _PARTS.get(word.removesuffix("s"), 0) * scale
        self.at += 1
        if parts and self._take("of a percent", "of one percent", "of a per cent", "of one per cent", "of 1 percent"):
            return f"{Decimal(count) / parts:.4g}%"
        if parts and not word.endswith("s") and parts < 10 and count % 10 == 0 and count >= 20:
            return f"1/{count + parts}"  # "a fifty-fifth"
        # "a third" and "two thirds" are fractions; "the four third" is a ranking, and "nine hundredth" an exponent.
        may_be_a_rank = self.words[start - 1] == "one" and parts <= 3 and self.words[self.at] not in ("", "of", "each")
        is_one_part = count == 1 and not (self.words[start - 1].isdecimal() or may_be_a_rank)
        if parts and (word.endswith("s") or self.hyphens[start] or is_one_part):
            return f"{count}/{parts}"
        if parts >= 100:
            return f"{count * parts}th"
        self.at = start
        return ""


def power_edits(text: str) -> Iterator[Edit]:
    if any(hint in text for hint in _POWER_HINTS):
        yield from ((*match.span(), plain) for match in _POWER.finditer(text) if (plain := _as_power(match)))


def _as_power(match: re.Match[str]) -> str:
    if match["named"]:
        return "e^2" if match["named"] == "squared" else "e^3"
    if match["root"]:
        return "√e"
    if not match["base"]:
        return "1/"
    word = match["exponent"]
    exponent = SMALL_NUMBERS.get(word) or str(_ORDINAL_VALUES.get(word, word))
    if (exponent.endswith("score") and " " in exponent) or exponent in ("biggest", "largest"):
        exponent = "min" if exponent.startswith(("sm", "lo", "mi")) else "max"
    elif exponent[-1].isalpha() and any(character.isdigit() for character in exponent):
        exponent = exponent[:-2]
    elif exponent.isalpha() and len(exponent) > 1 and not exponent.startswith(("max", "score")):
        return ""
    if match["base"][0] not in "eE" and "the" not in match[0]:
        return ""
    return f"{'e' if match['base'][0] in 'eE' else 10}^({'-' if match['minus'] else ''}{exponent})"
