"""The ways in which a reply points at an option: by its score, a name, an index, its position or its rank."""

import re
from decimal import Decimal
from functools import cached_property

from grader.notation.tokens import is_number
from grader.reading import vocabulary
from grader.reading.divisions import starting_within
from grader.reading.mentions import Mention
from grader.reading.naming import FIRST_STRETCH, Naming, find_naming
from grader.reading.page import Page
from grader.reading.reference import Reference
from grader.solution import Solution

_SUBSCRIPTED = r"[A-Za-zα-ω]+'?(?:_\{?|\[)|[a-z](?=\d\b)"
_NUMBERED = r"(?:index|idx|row|position|option|entry|item|class|element|slot|door|box|candidate|choice|token) ?#?"
_INDEX = re.compile(rf"\b(?:{_SUBSCRIPTED}|{_NUMBERED})(-?\d+(?:\.\d+)?)", re.IGNORECASE)


class Options:
    def __init__(self, page: Page, mentions: list[Mention], solution: Solution) -> None:
        self.page, self.mentions, self.solution = page, mentions, solution
        self.given = solution.direct.given

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        return starting_within(self.mentions, start, end)

    def by_value(self, scores: tuple[Decimal, ...], start: int, end: int) -> list[Reference]:
        return [
            Reference(mention.start, mention.end, _slots_of(mention.number.value, scores))
            for mention in self.mentions_in(start, end)
            if mention.number.value in scores and mention.role in (None, "score") and not mention.number.is_percent
            if mention.form in ("plain", "word", "exponent")
        ]

    def by_name(self, start: int, end: int) -> list[Reference]:
        tokens, names, found = self.page.tokens, self.naming.slots, []
        for index in range(self.page.token_at(start), self.page.token_at(end)):
            text = tokens.texts[index].removesuffix("'s")
            slot = names.get(text if len(text) == 1 else text.lower())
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
        tokens = self.page.tokens
        found: list[Reference] = []
        for index in range(self.page.token_at(start), self.page.token_at(end)):
            word = tokens.lower[index]
            if word not in vocabulary.POSITIONS or vocabulary.POSITIONS[word] >= len(self.given):
                continue
            before, after = tokens.lower[index - 1], tokens.lower[index + 1]
            names_an_option = after in vocabulary.POSITION_NOUNS
            is_a_rank = after in vocabulary.AFTER_A_RANK or after in vocabulary.ROUTE_NOUNS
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
        tokens = self.page.tokens
        (word, after, unit), position = tokens.texts[index : index + 3], tokens.starts[index]
        if word not in ("a", "A"):
            return False
        if not after.isalpha() or len(after) == 1:
            return is_number(after) and unit in ("-", "point", "gap")
        is_verb = after.endswith("s") or after in vocabulary.AFTER_A_NAME
        return not is_verb and (word == "a" or not self.page.words(self.page.sentences.start(position), position))

    @cached_property
    def naming(self) -> Naming:
        return find_naming(self.page, self.by_value(self.given, 0, FIRST_STRETCH), len(self.given))


def _slots_of(value: Decimal, scores: tuple[Decimal | int, ...]) -> tuple[int, ...]:
    return tuple(slot for slot, score in enumerate(scores) if score == value)
