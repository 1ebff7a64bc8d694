"""Named vocabularies, and one pass that finds them all in a text."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from grader.notation.tokens import Tokens, is_number

Range = tuple[int, int]

_GAP = ".."
_LONGEST_GAP = 6
_STOPS = frozenset([*".,;:!?\n|", "but", ""])
_UNSPOKEN = frozenset("-_")


class Vocabulary:
    """Phrases separated by commas.

    `a|b` is either word, `cancel*` any word so begun, `#` any number, and `..` up to six words within a clause.
    `<comma>` is a comma. Case, hyphens and underscores do not count. A phrase that starts with `!` blocks shorter ones inside it.
    """

    def __init__(self, phrases: str) -> None:
        for phrase in map(str.strip, phrases.split(",")):
            _ROOT.add(_Phrase(self, tuple(phrase.removeprefix("!").split()), phrase.startswith("!")))


class _Phrase(NamedTuple):
    vocabulary: Vocabulary
    words: tuple[str, ...]
    blocks: bool


class _Branch:
    """The phrases that go on from some words already matched, filed by their next word."""

    __slots__ = ("after_gap", "complete", "onward")

    def __init__(self) -> None:
        self.complete: list[tuple[Vocabulary, bool]] = []
        self.onward: dict[str, list[_Phrase]] = {}
        self.after_gap: _Branch | None = None

    def add(self, phrase: _Phrase) -> None:
        vocabulary, words, blocks = phrase
        if not words:
            self.complete.append((vocabulary, blocks))
        elif words[0] == _GAP:
            self.after_gap = self.after_gap or _Branch()
            self.after_gap.add(_Phrase(vocabulary, words[1:], blocks))
        else:
            rest = _Phrase(vocabulary, words[1:], blocks)
            for choice in words[0].replace("<comma>", ",").split("|"):
                self.onward.setdefault(choice, []).append(rest)


_ROOT = _Branch()


@lru_cache(maxsize=16384)
def _spellings(word: str) -> frozenset[str]:
    """Every way in which a phrase could spell this word."""
    if is_number(word):
        return frozenset(("#", word))
    return frozenset((word, *(f"{word[:end]}*" for end in range(2, min(len(word), 14) + 1)))) - {"#"}


@lru_cache(maxsize=32768)
def _after(branch: _Branch, word: str) -> _Branch | None:
    keys = branch.onward.keys() & _spellings(word)
    return _merged(branch, tuple(sorted(keys))) if keys else None


@lru_cache(maxsize=8192)
def _merged(branch: _Branch, keys: tuple[str, ...]) -> _Branch:
    merged = _Branch()
    for key in keys:
        for phrase in branch.onward[key]:
            merged.add(phrase)
    return merged


@lru_cache(maxsize=16384)
def _opened_by(word: str) -> _Branch | None:
    return _after(_ROOT, word)


def find_cues(tokens: Tokens) -> dict[Vocabulary, list[Range]]:
    """Where each vocabulary occurs, in order. Of overlapping phrases, the first and longest is kept."""
    kept = [index for index, word in enumerate(tokens.lower) if word not in _UNSPOKEN]
    words = list(map(tokens.lower.__getitem__, kept))
    found: dict[Vocabulary, list[Range]] = defaultdict(list)
    covered: dict[Vocabulary, int] = {}
    for first, branch in enumerate(map(_opened_by, words)):
        if branch is None or not (branch.complete or branch.after_gap or _after(branch, words[first + 1])):
            continue
        longest: dict[Vocabulary, tuple[int, bool]] = {}
        _follow(branch, words, first, longest)
        for vocabulary, (last, blocks) in longest.items():
            if first > covered.get(vocabulary, -1):
                covered[vocabulary] = last
                if not blocks:
                    found[vocabulary].append((tokens.starts[kept[first]], tokens.ends[kept[last]]))
    return found


def _follow(branch: _Branch, words: list[str], last: int, longest: dict[Vocabulary, tuple[int, bool]]) -> None:
    for vocabulary, blocks in branch.complete:
        longest[vocabulary] = last, blocks
    if branch.after_gap:
        for skipped in range(last + 1, last + _LONGEST_GAP + 2):
            if words[skipped] in _STOPS:
                break
            if onward := _after(branch.after_gap, words[skipped]):
                _follow(onward, words, skipped, longest)
    if branch.onward and (onward := _after(branch, words[last + 1])):
        _follow(onward, words, last + 1, longest)
