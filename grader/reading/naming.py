"""Learn the names that a reply gives the options: `A (4)`, "the cat scored 4", "call them cat, dog and bird"."""

import re
from itertools import takewhile
from typing import NamedTuple

from grader.notation.tokens import is_number
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.page import Page
from grader.reading.reference import Reference, distinct_slots

FIRST_STRETCH = 1500

_THREE_WORDS = re.compile(r"\b([A-Za-z]+)\W?, ?\W?([A-Za-z]+)\W?(?:,|, and| and|,? or) ?\W?\b([A-Za-z]+)\b")
_NAMING_REACH = 7
_BACK, _ON = -1, 1


class Naming(NamedTuple):
    slots: dict[str, int]
    place: Range = (0, 0)
    """Where the names are given, if that is beside the scores."""


def find_naming(page: Page, scores: list[Reference], size: int) -> Naming:
    """`scores` are the mentions of scores in the first stretch of the reply. A, B and C need no introduction."""
    groups = (scores[first : first + size] for first in range(min(len(scores), 15) - size + 1))
    beside = next(filter(None, (_beside_the_scores(page, group) for group in groups)), None)
    names, place = beside or Naming(_in_a_list(page, scores[0].start if scores else 0, size))
    if not any(len(name) == 1 and name.isupper() for name in names):
        names = {chr(ord("A") + slot): slot for slot in range(size)} | names
    return Naming(names, place)


def _beside_the_scores(page: Page, group: list[Reference]) -> Naming | None:
    """Each score has words of its own, all before it or all after it."""
    slots = distinct_slots([each.slots for each in group])
    if slots is None or group[-1].end - group[0].start > 300:
        return None
    opening, closing = page.sentences.start(group[0].start), page.sentences.end(group[-1].start)
    gaps = list(zip([opening, *(each.end for each in group)], [*(each.start for each in group), closing], strict=True))
    for step, stretches in ((_BACK, gaps[:-1]), (_ON, gaps[1:])):
        # From the last, which is the likeliest to have no name and so to end the search.
        words = list(takewhile(bool, (_possible_names(page, stretch, step) for stretch in stretches[::-1])))[::-1]
        own = [[word for word in each if sum(word in other for other in words) == 1][:2] for each in words]
        if len(own) == len(group) and all(own):
            own[0] = _like_the_second(page, own[0], own[1])
            names = {word: slot for each, slot in zip(own, slots, strict=True) for word in each}
            return Naming(names, (max(opening, group[0].start - 40), group[-1].end))
    return None


def _like_the_second(page: Page, first: list[str], second: list[str]) -> list[str]:
    """The first stretch also holds the words that open the sentence."""
    is_titled = second[0].title() in page.text
    return [word for word in first if not is_titled or word.title() in page.text][: len(second)] or first[:1]


def _possible_names(page: Page, stretch: Range, step: int) -> list[str]:
    """The uncommon, recurring words nearest to a score."""
    tokens, found = page.tokens, []
    ranking = [each for cue in vocabulary.RANKING_WORDS for each in page.find(cue, stretch[0] - 40, stretch[1])]
    for index in range(*map(page.token_at, stretch))[::step][:_NAMING_REACH]:
        text = tokens.texts[index]
        if text in ("\n", ",", ";", ".", ">", "^") or is_number(text):
            break
        if ranking and not text.istitle() and any(first <= tokens.starts[index] < last for first, last in ranking):
            return []
        if _could_be_a_name(text, tokens.texts[index + 1]) and _recurs(page, text):
            found.append(_as_a_name(text))
    return found


def _could_be_a_name(word: str, following: str) -> bool:
    if len(word) == 1:
        return word.isalpha() and word not in "eI" and (word != "a" or following in ("=", "(", ":", "≈", "|"))
    return word.isalpha() and not (word.lower() in vocabulary.FUNCTION_WORDS or word.lower() in vocabulary.COMMON_WORDS)


def _in_a_list(page: Page, first_score: int, size: int) -> dict[str, int]:
    """A list of words near the scores, in their given order."""
    for match in _THREE_WORDS.finditer(page.text, 0, min(page.blocks.end(first_score), FIRST_STRETCH)):
        words = list(map(_as_a_name, match.groups()))
        is_fresh = not any(word in vocabulary.FUNCTION_WORDS or word in vocabulary.POSITIONS for word in words)
        if is_fresh and len(set(words)) == size and all(_recurs(page, word) for word in words):
            return {word: slot for slot, word in enumerate(words)}
    return {}


def _as_a_name(word: str) -> str:
    return word if len(word) == 1 else word.lower()


def _recurs(page: Page, word: str) -> bool:
    return page.tokens.lower.count(word.lower()) > 1
