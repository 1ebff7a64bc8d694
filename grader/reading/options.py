"""The ways in which a reply points at one of the options: by its score, a name, an index, its position or its rank."""

import re
from bisect import bisect_left
from collections import Counter
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from grader.notation.tokens import is_number
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.figures import Mention
from grader.reading.page import Page
from grader.solution import Solution

_INDEX = re.compile(
    r"(?:\b[A-Za-zα-ω]+'?(?:_\{?|\[)|\b[a-z](?=\d\b)|\b(?:index|idx|row|position|option|entry|item|class|element|slot) #?)(-?\d+(?:\.\d+)?)",
    re.IGNORECASE,
)
_THREE_WORDS = re.compile(r"\b([A-Za-z]+)\W?, \W?([A-Za-z]+)\W?(?:,|, and| and|,? or) \W?([A-Za-z]+)\b")
_NAMING_REACH = 7
_FIRST_STRETCH = 1500


class Reference(NamedTuple):
    start: int
    end: int
    slots: tuple[int, ...]
    """More than one where scores are tied."""


class Options:
    def __init__(self, page: Page, mentions: list[Mention], solution: Solution) -> None:
        self.page, self.mentions, self.solution = page, mentions, solution
        self.given = solution.direct.given
        self._starts = [mention.start for mention in mentions]

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        return self.mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def by_value(self, scores: tuple[Decimal, ...], start: int, end: int) -> list[Reference]:
        return [
            Reference(mention.start, mention.end, _slots_of(mention.number.value, scores))
            for mention in self.mentions_in(start, end)
            if mention.number.value in scores and mention.role in (None, "score") and not mention.number.is_percent
            if mention.form in ("plain", "word", "exponent")
        ]

    def by_name(self, start: int, end: int) -> list[Reference]:
        tokens, found = self.page.tokens, []
        for index in range(self.page.token_at(start), self.page.token_at(end)):
            text = tokens.texts[index].removesuffix("'s")
            slot = self.names.get(text if len(text) == 1 else text.lower())
            if slot is not None and not self._is_article(index):
                found.append(Reference(tokens.starts[index], tokens.ends[index], (slot,)))
        return found

    def by_index(self, start: int, end: int) -> list[Reference]:
        matches = list(_INDEX.finditer(self.page.text, start, end))
        values = {Decimal(match[1][:12]) for match in matches}
        size = len(self.given)
        for numbering in (tuple(range(1, size + 1)), tuple(range(size)), self.given):
            if values.issubset(numbering):
                return [Reference(*match.span(), _slots_of(Decimal(match[1][:12]), numbering)) for match in matches]
        return []

    def by_position(self, start: int, end: int, bare: bool = False) -> list[Reference]:
        """The first score, the middle one, the third."""
        tokens, found = self.page.tokens, []
        for index in range(self.page.token_at(start), self.page.token_at(end)):
            before, word, after = (text.lower() for text in (tokens.texts[index - 1], *tokens.texts[index : index + 2]))
            if word not in vocabulary.POSITIONS or vocabulary.POSITIONS[word] >= len(self.given):
                continue
            names_an_option = after in vocabulary.POSITION_NOUNS
            is_a_rank = (
                after in ("place", "highest", "largest", "biggest", "most", "best", "-")
                or after in vocabulary.ROUTE_NOUNS
            )
            opens_a_ranking = before in (",", ";") and after in ("next", "last", "second", "third") and bool(found)
            if bare or names_an_option or opens_a_ranking or (before == "the" and not is_a_rank):
                slot = vocabulary.POSITIONS[word] % len(self.given)
                found.append(Reference(tokens.starts[index], tokens.ends[index + names_an_option], (slot,)))
        return found

    def by_size(self, start: int, end: int) -> list[Reference]:
        """The biggest score, the negative one."""
        negative = [score for score in self.given if score < 0]
        scores = {vocabulary.BIGGEST_SCORE: max(self.given), vocabulary.SMALLEST_SCORE: min(self.given)}
        scores |= {vocabulary.NEGATIVE_SCORE: negative[0]} if len(negative) == 1 else {}
        return [
            Reference(*found, _slots_of(score, self.given))
            for cue, score in scores.items()
            for found in self.page.find(cue, start, end)
        ]

    def by_rank(self, start: int, end: int, order: tuple[int, ...]) -> list[Reference]:
        """The leader, the runner-up, the smallest."""
        places = (vocabulary.FIRST_PLACE, 0), (vocabulary.MIDDLE_PLACE, 1), (vocabulary.LAST_PLACE, -1)
        return sorted(
            Reference(*found, (order[place],)) for cue, place in places for found in self.page.find(cue, start, end)
        )

    def _is_article(self, index: int) -> bool:
        word, after = self.page.tokens.texts[index : index + 2]
        if word not in "aA" or not after.isalpha() or len(after) == 1:
            return is_number(after) and word in "aA" and self.page.tokens.texts[index + 2] in ("-", "point", "gap")
        is_verb = after.endswith("s") or after in vocabulary.AFTER_A_NAME
        starts_sentence = (
            self.page.words(
                self.page.sentences.around(self.page.tokens.starts[index])[0], self.page.tokens.starts[index]
            )
            == []
        )
        return not is_verb and (word == "a" or starts_sentence)

    @cached_property
    def names(self) -> dict[str, int]:
        letters = {chr(ord("A") + slot): slot for slot in range(len(self.given))}
        named = self.naming[0] or self._named_in_a_list()
        return (letters if not any(len(name) == 1 and name.isupper() for name in named) else {}) | named

    @cached_property
    def naming(self) -> tuple[dict[str, int], Range]:
        """`A (4)`, "the cat scored 4", "4 for the cat": words of its own beside each score, and where they are given."""
        references = self.by_value(self.given, 0, _FIRST_STRETCH)[:15]
        size = len(self.given)
        for first in range(len(references) - size + 1):
            group = references[first : first + size]
            slots = distinct_slots([reference.slots for reference in group])
            if slots is None or group[-1].end - group[0].start > 300:
                continue
            opening, closing = (
                self.page.sentences.around(group[0].start)[0],
                self.page.sentences.around(group[-1].start)[1],
            )
            edges = [opening, *(edge for each in group for edge in each[:2]), closing]
            for step, stretches in (
                (-1, zip(edges[:-2:2], edges[1::2], strict=False)),
                (1, zip(edges[2::2], edges[3::2], strict=True)),
            ):
                words = [self._possible_names(start, end, step) for start, end in stretches]
                own = [[word for word in each if sum(word in other for other in words) == 1][:2] for each in words]
                if all(own):
                    # The first stretch also holds the words that open the sentence.
                    own[0] = [
                        word
                        for word in own[0]
                        if word.title() in self.page.text or own[1][0].title() not in self.page.text
                    ][: len(own[1])] or own[0][:1]
                    return {word: slot for each, slot in zip(own, slots, strict=True) for word in each}, (
                        max(opening, group[0].start - 40),
                        group[-1].end,
                    )
        return {}, (0, 0)

    def _possible_names(self, start: int, end: int, step: int) -> list[str]:
        """The uncommon, recurring words nearest to a score, going back (-1) or on (1) from it."""
        page, found = self.page, []
        for index in range(page.token_at(start), page.token_at(end))[::step][:_NAMING_REACH]:
            text, position = page.tokens.texts[index], page.tokens.starts[index]
            if text in ("\n", ",", ";", ".", ">", "^") or is_number(text):
                break
            if any(page.is_in(cue, position) for cue in vocabulary.RANKING_WORDS) and not text.istitle():
                return []
            is_letter = (
                len(text) == 1
                and text not in "eI"
                and (text != "a" or page.tokens.texts[index + 1] in ("=", "(", ":", "≈", "|"))
            )
            if (
                text.isalpha()
                and (
                    is_letter
                    or (len(text) > 1 and text.lower() not in vocabulary.FUNCTION_WORDS | vocabulary.COMMON_WORDS)
                )
                and self._recur([text])
            ):
                found.append(text if len(text) == 1 else text.lower())
        return found

    def _named_in_a_list(self) -> dict[str, int]:
        """`(a, b, c) = (4, -3, 0.5)`, or "call them cat, dog and bird", near the scores in their given order."""
        references = self.by_value(self.given, 0, _FIRST_STRETCH)
        start, end = self.page.blocks.around(references[0].start if references else 0)
        for match in _THREE_WORDS.finditer(self.page.text, 0, min(end, _FIRST_STRETCH)):
            words = [word if len(word) == 1 else word.lower() for word in match.groups()]
            is_fresh = not any(word in vocabulary.FUNCTION_WORDS or word in vocabulary.POSITIONS for word in words)
            if is_fresh and len(set(words)) == len(self.given) and self._recur(words):
                return {word: slot for slot, word in enumerate(words)}
        return {}

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(map(str.lower, self.page.tokens.texts))

    def _recur(self, words: list[str]) -> bool:
        return all(self._word_counts[word.lower()] > 1 for word in words)


def _slots_of(value: Decimal, scores: tuple[Decimal | int, ...]) -> tuple[int, ...]:
    return tuple(slot for slot, score in enumerate(scores) if score == value)


def distinct_slots(choices: list[tuple[int, ...]]) -> list[int] | None:
    """One slot from each choice, none twice."""
    chosen: list[int] = []
    for choice in choices:
        free = [slot for slot in choice if slot not in chosen]
        if not free:
            return None
        chosen.append(free[0])
    return chosen
