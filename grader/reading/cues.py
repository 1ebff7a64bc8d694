"""Named vocabularies, and one pass that finds them all in a text."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from grader.notation.tokens import Tokens, is_number

Range = tuple[int, int]

_GAP = [".."]
_LONGEST_GAP = 6
_LONGEST_STEM = 14
_STOPS = frozenset([*".,;:!?\n|", "but", ""])
_UNSPOKEN = frozenset("-_")


def word_set(words: str) -> frozenset[str]:
    """Single words, for looking a token up."""
    return frozenset(words.split())


class Vocabulary:
    """Phrases separated by commas.

    `a|b` is either word, `cancel*` any word so begun, `#` any number, and `..` up to six words within a clause.
    `<comma>` is a comma. Case, hyphens and underscores do not count.
    A phrase that starts with `!` blocks shorter ones inside it.
    """

    def __init__(self, phrases: str) -> None:
        for phrase in map(str.strip, phrases.split(",")):
            choices = [each.split("|") for each in phrase.removeprefix("!").replace("<comma>", ",").split()]
            _PHRASE_WORDS.update(*choices)
            _ROOT.add(_Phrase(self, choices, phrase.startswith("!")))


class _Phrase(NamedTuple):
    vocabulary: Vocabulary
    choices: list[list[str]]
    blocks: bool


_Matches = dict[Vocabulary, tuple[int, bool]]
"""For each vocabulary, the last word of its phrase and whether that is a blocker."""
_Spellings = frozenset[str]
"""The words of phrases that one word of a text matches: itself, `#`, and stems such as `cancel*`."""


class _Branch(dict[_Spellings, "_Branch | None"]):
    """The phrases that go on from some words already matched. Looking up the next word grows the next branch."""

    __slots__ = ("after_gap", "complete", "onward")

    def __init__(self) -> None:
        self.complete: list[tuple[Vocabulary, bool]] = []
        self.onward: dict[str, list[_Phrase]] = {}
        self.after_gap: _Branch | None = None

    def add(self, phrase: _Phrase) -> None:
        vocabulary, choices, blocks = phrase
        if not choices:
            self.complete.append((vocabulary, blocks))
            return
        rest = _Phrase(vocabulary, choices[1:], blocks)
        if choices[0] == _GAP:
            if self.after_gap is None:
                self.after_gap = _Branch()
            self.after_gap.add(rest)
        else:
            for word in choices[0]:
                self.onward.setdefault(word, []).append(rest)

    def __missing__(self, spellings: _Spellings) -> "_Branch | None":
        branch = None
        if words := self.onward.keys() & spellings:
            branch = _Branch()
            for word in sorted(words):
                for phrase in self.onward[word]:
                    branch.add(phrase)
        self[spellings] = branch
        return branch


_ROOT = _Branch()
_PHRASE_WORDS: set[str] = set()


@lru_cache(maxsize=32768)
def _spellings(word: str) -> _Spellings:
    if is_number(word):
        return _shared(frozenset(_PHRASE_WORDS & {"#", word}))
    stems = (f"{word[:end]}*" for end in range(2, min(len(word), _LONGEST_STEM) + 1))
    return _shared(frozenset(_PHRASE_WORDS & {word, *stems} - {"#"}))


@cache
def _shared(spellings: _Spellings) -> _Spellings:
    """Equal sets as one object, so that a lookup need not compare them."""
    return spellings


def find_cues(tokens: Tokens) -> dict[Vocabulary, list[Range]]:
    """Where each vocabulary occurs, in order. Of overlapping phrases, the first and longest is kept."""
    is_spoken = [word not in _UNSPOKEN for word in tokens.lower]
    words = list(compress(tokens.lower, is_spoken))
    starts, ends = list(compress(tokens.starts, is_spoken)), list(compress(tokens.ends, is_spoken))
    spellings = list(map(_spellings, words))
    found: dict[Vocabulary, list[Range]] = defaultdict(list)
    covered: dict[Vocabulary, int] = {}
    longest: _Matches = {}
    for first, branch in enumerate(map(_ROOT.__getitem__, spellings)):
        if branch is None:
            continue
        if branch.complete or branch.after_gap is not None or branch[spellings[first + 1]] is not None:
            _follow(branch, first, words, spellings, longest)
            while longest:
                vocabulary, (last, blocks) = longest.popitem()
                if first > covered.get(vocabulary, -1):
                    covered[vocabulary] = last
                    if not blocks:
                        found[vocabulary].append((starts[first], ends[last]))
    return found


def _follow(branch: _Branch, last: int, words: list[str], spellings: list[_Spellings], longest: _Matches) -> None:
    for vocabulary, blocks in branch.complete:
        if vocabulary not in longest or (last, blocks) > longest[vocabulary]:
            longest[vocabulary] = last, blocks
    if (gap := branch.after_gap) is not None:
        for skipped in range(last + 1, last + _LONGEST_GAP + 2):
            if words[skipped] in _STOPS:
                break
            if (onward := gap[spellings[skipped]]) is not None:
                _follow(onward, skipped, words, spellings, longest)
    if (onward := branch[spellings[last + 1]]) is not None:
        _follow(onward, last + 1, words, spellings, longest)
