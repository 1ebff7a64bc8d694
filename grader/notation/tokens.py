"""Cut normalised text into numbers, words and signs."""

import re
from functools import lru_cache
from itertools import accumulate

_TOKEN = re.compile(
    r"""(?!\ )(
      [A-Za-z][a-z]*+(?=[\ ,]) | [-+*/^_(){}|,\n]              # the commonest first, for speed
    | [A-Za-z](?=e\^|exp\() | [A-Z](?=[a-z]_) | (?:log|ln)(?=[A-Z]\b)   # `Ce^x`, `logC`: two things with no space
    | [A-Za-zÀ-ÖØ-öø-ɏ]+(?:'(?:t|s|d|ll|re|ve|m)\b|\d+(?!\.\d))?
    | \d(?<![^\n\#•]\d)\d?[.)](?=\ )                            # the number of a list item
    | \d+(?:st|nd|rd|th|s)\b
    | (?<!\d,)(?!\d{3},\d{3},(?!000)\d{3})[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\d,]\d|\d)
    | \d(?=e\+\d(?![\d.]))                                     # `2e+1` is a sum of weights, not twenty
    | (?:\d+(?:\.\d+)?|\.(?<![\w.]\.)\d+)(?:[eE][-+]?\d+(?![\d.]\d))?
    | \\[A-Za-z]+ | ==|:=|~=|<=|>=|!=|\.\.\.|```
    | [\u0400-\u1dff\u3040-\ud7ff]+                           # a word in another script
    | [^\ \t\x1f]
    )""",
    re.VERBOSE | re.ASCII,
)
_PADDING = 4


class Tokens:
    """Parallel lists, padded with empty tokens so that a parser may look ahead without checking the length."""

    __slots__ = ("count", "ends", "gaps", "lower", "starts", "texts")

    def __init__(self, text: str) -> None:
        parts = _TOKEN.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.count = len(parts) // 2
        self.texts: list[str] = parts[1::2] + [""] * _PADDING
        self.lower = " ".join(self.texts).lower().split(" ")
        self.gaps: list[str] = parts[0::2] + [""] * _PADDING
        """The white space before each token."""
        self.starts = offsets[0::2] + [len(text)] * _PADDING
        self.ends = offsets[1::2] + [len(text)] * _PADDING


@lru_cache(maxsize=16384)
def is_number(token: str) -> bool:
    return token[-1:].isdigit() and token[0] in "0123456789." and token.isascii()
