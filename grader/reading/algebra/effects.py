"""What a sentence says that a formula in it does to the weights."""

from functools import cached_property

from grader.notation.tree import Formula
from grader.parsed import Effect
from grader.reading import vocabulary
from grader.reading.page import MATH, Page

FACTOR_TALK = (
    vocabulary.CANCELS,
    vocabulary.FACTOR,
    vocabulary.MULTIPLIES,
    vocabulary.DIVIDES,
    vocabulary.SHRINKS,
    vocabulary.EVERY_WEIGHT,
)
_ATTACHED = 42


class Remark:
    def __init__(self, page: Page, formula: Formula) -> None:
        self.page, self.formula, self.position = page, formula, formula.start
        self.start, self.end = page.sentences.around(self.position)
        # The words that are nearer to this formula than to its neighbours.
        self.own_start = max(page.prose.rfind(MATH, self.start, self.position) + 1, self.start)
        self.own_end = at if (at := page.prose.find(MATH, formula.end, self.end)) >= 0 else self.end
        is_announced = page.text[self.start - 2 : self.start] == ":\n"
        opening = page.lead_in(self.position) if is_announced else self.start
        self.cancels = page.find(vocabulary.CANCELS, opening, self.end)
        self.names_a_factor = bool(self.cancels or page.find(vocabulary.FACTOR, self.start, self.end))
        self.is_general = page.in_sentence(vocabulary.EVERY_WEIGHT, self.position)
        self.next_words = page.words(formula.end, formula.end + 14)
        self.is_declared = page.follows(vocabulary.FACTOR_IS, self.position, reach=2)
        clause = page.clauses.start(self.position)
        if page.text[clause - 1] == "," and not page.words(clause, self.position):
            clause = page.clauses.start(clause - 2)  # "Divided by the leader's weight, e^m".
        near = max(self.own_start, self.position - 40, clause - 2)
        self.follows_by = "by" in page.words(near, self.position)

    @cached_property
    def effect(self) -> Effect | None:
        verbs = vocabulary.SHRINKS, vocabulary.DIVIDES, vocabulary.MULTIPLIES
        shrinks, divides, multiplies = (self.page.last(verb, self.start, self.position) for verb in verbs)
        if (self.follows_by and shrinks >= max(divides, multiplies, 0)) or self.next_words[:2] == ["times", "smaller"]:
            return "shrinks"
        if self.follows_by and divides > multiplies:
            return "divides"
        is_object = multiplies >= 0 and (self.follows_by or self.position - multiplies < 4)
        if is_object or self.next_words[:1] in (["times"], ["multiplies"], ["scales"]):
            return "restores" if self._goes_back() else "multiplies"
        term = self.formula.terms[0]
        return "cancels" if self.names_a_factor or (term.has("exp") and (self.is_general or term.has("name"))) else None

    @property
    def is_about_this(self) -> bool:
        """Whether the sentence says so of this very formula, and not of another in it."""
        page, position = self.page, self.position
        is_called_factor = page.last(vocabulary.FACTOR, self.own_start, position) >= position - 16 > 0
        is_said_to_be_it = page.follows(vocabulary.IT_IS, position, reach=2) and page.in_sentence(
            vocabulary.FACTOR, position
        )
        is_offered = page.word_before(position, 6) == "or" or page.follows(vocabulary.OR_MAYBE, position, reach=2)
        is_alternative = is_offered and "equivalently" not in self.next_words
        return (
            any(self._is_attached(first, last) for first, last in self.cancels)
            or ((is_called_factor or is_said_to_be_it) and bool(self.cancels))
            or (is_alternative and self.names_a_factor)
            or self._scales_every_weight()
        )

    def _is_attached(self, first: int, last: int) -> bool:
        is_before = self.own_start <= first and self.position - _ATTACHED < last <= self.position
        return is_before or self.formula.end <= first < min(self.own_end, self.formula.end + _ATTACHED)

    def _scales_every_weight(self) -> bool:
        scales = self.effect in ("multiplies", "divides") and (self.follows_by or not self.next_words)
        return scales and self.is_general and self.page.in_sentence(vocabulary.WHOLE_FRACTION, self.position)

    def _goes_back(self) -> bool:
        """As in "each direct weight is the shifted one times e^m"."""
        page, position = self.page, self.position
        for first, last in page.find(vocabulary.OLD_WEIGHTS, self.start, position)[:1]:
            is_subject = not page.find(vocabulary.NEW_WEIGHTS, self.start, first)
            if is_subject and not {"is", "are", "equals", "="}.isdisjoint(page.words(last, position)):
                return bool(page.find(vocabulary.NEW_WEIGHTS, last, position + 40))
        return bool(page.find(vocabulary.RECOVERS, self.start, page.clauses.end(position)))
