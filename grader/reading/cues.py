"""Named vocabularies, and one pass that finds them all in a text."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from grader.notation.tokens import Tokens, is_number

Range = tuple[int, int]

_GAP = ".."
_LONGEST_GAP = 6
_STOPS = frozenset([*".,;:!?\n|", "but"])


class _Word(NamedTuple):
    whole: frozenset[str]
    stems: tuple[str, ...]

    def matches(self, word: str) -> bool:
        return word in self.whole or word.startswith(self.stems) or ("#" in self.whole and is_number(word))


class Vocabulary:
    """Phrases separated by commas. `a|b` is either word, `cancel*` any word so begun, `#` any number, `..` up to six
    words. Case, hyphens and underscores do not count. A phrase that starts with `!` blocks shorter ones inside it.
    """

    def __init__(self, phrases: str) -> None:
        for phrase in phrases.split(","):
            blocks = phrase.strip().startswith("!")
            first, *rest = phrase.strip().removeprefix("!").split()
            for start in first.split("|"):
                _PHRASES[start].append((self, tuple(rest), blocks))


_PHRASES: defaultdict[str, list[tuple[Vocabulary, tuple[str, ...], bool]]] = defaultdict(list)


class _Branch:
    """The phrases that go on from some words already matched, sorted lazily by their next word."""

    __slots__ = ("after_gap", "complete", "onward")

    def __init__(self, phrases: list[tuple[Vocabulary, tuple[str, ...], bool]]) -> None:
        self.complete = [(vocabulary, blocks) for vocabulary, rest, blocks in phrases if not rest]
        self.onward = [phrase for phrase in phrases if phrase[1] and phrase[1][0] != _GAP]
        gapped = [(vocabulary, rest[1:], blocks) for vocabulary, rest, blocks in phrases if rest[:1] == (_GAP,)]
        self.after_gap = _Branch(gapped) if gapped else None


@lru_cache(maxsize=None)
def _word(pattern: str) -> _Word:
    choices = pattern.split("|")
    return _Word(frozenset(choices), tuple(choice[:-1] for choice in choices if choice.endswith("*")))


@lru_cache(maxsize=32768)
def _opened_by(word: str) -> _Branch | None:
    keys = ["#", word] if is_number(word) else [word, *(f"{word[:end]}*" for end in range(2, min(len(word), 14) + 1))]
    phrases = [phrase for key in keys if key in _PHRASES for phrase in _PHRASES[key]]
    return _Branch(phrases) if phrases and word != "#" else None


@lru_cache(maxsize=65536)
def _continued_by(branch: _Branch, word: str) -> _Branch | None:
    phrases = [(name, rest[1:], blocks) for name, rest, blocks in branch.onward if _word(rest[0]).matches(word)]
    return _Branch(phrases) if phrases else None


def find_cues(tokens: Tokens) -> dict[Vocabulary, list[Range]]:
    """Where each vocabulary occurs, in order. Of overlapping phrases, the first and longest is kept."""
    kept = [index for index, text in enumerate(tokens.texts) if text not in ("-", "_") and not (text == "," and tokens.texts[index - 1] in ("no", "No", "actually", "Actually"))]
    words = [tokens.texts[index].lower() for index in kept]
    found: dict[Vocabulary, list[Range]] = defaultdict(list)
    covered: dict[Vocabulary, int] = {}
    for first, branch in enumerate(map(_opened_by, words)):
        if branch is None:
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
            if not words[skipped] or words[skipped] in _STOPS:
                break
            if onward := _continued_by(branch.after_gap, words[skipped]):
                _follow(onward, words, skipped, longest)
    if branch.onward and words[last + 1] and (onward := _continued_by(branch, words[last + 1])):
        _follow(onward, words, last + 1, longest)
