"""Tie each statement about the large scores to its route.

Writers seldom repeat a subject ("...so it overflows"), so the expected claims may lean on context. A claim against
expectation (the direct route runs; the shifted one fails) counts only where its own clause names the route.
"""

from collections.abc import Iterator
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.algebra.shapes import nodes_of
from grader.reading.cues import Range
from grader.reading.large.route_names import Route, RouteNames, RouteReference
from grader.reading.large.statements import Says, Statement, statements_in

_SUBJECT_REACH = 45
_OBJECT_REACH = 28
_LARGEST_WEIGHT, _LARGEST_EXPONENT = 3, 709


class Claim(NamedTuple):
    position: int
    route: Route
    says: Says


class Sentence:
    def __init__(self, names: RouteNames, place: Range, subject: Route | None) -> None:
        """`subject` is the route that the sentences before were last about."""
        self.page, self.names, self.place, self.subject = names.page, names, place, subject
        self.references = names.within(*place, subject)
        self.in_theory = bool(self.page.find(vocabulary.IN_THEORY, *place)) or self._is_about_other_scores()

    @property
    def last_route(self) -> Route | None:
        return next((each.route for each in reversed(self.references) if each.route != "both"), self.subject)

    def _is_about_other_scores(self) -> bool:
        """It lists scores that do fit, and none that do not."""
        terms = [term for formula in self.page.formulas_within(*self.place) for term in formula.terms]
        if not any(term.kind == "vector" and len(term.args) > 1 for term in terms):
            return False
        largest = max((node.number.value for node in nodes_of(terms) if node.number), default=0)
        return _LARGEST_WEIGHT < largest < _LARGEST_EXPONENT

    def claims(self, has_other_reason: bool) -> Iterator[Claim]:
        statements = [
            (position, says)
            for position, says in statements_in(self.page, self.place, has_other_reason)
            if not self._is_part_of_a_name(position, says)
        ]
        stated = [claim for statement in statements if (claim := self._claim(statement))]
        yield from stated
        is_shifted_faulted = any(each.route != "direct" and each.says != "runs" for each in stated)
        for reference in self.references:
            if reference.route == "shifted" and not is_shifted_faulted and self._is_brought_up(reference):
                yield Claim(reference.start, "shifted", "runs")
            elif reference.route == "direct" and not statements and self._is_picked(reference):
                yield Claim(reference.start, "direct", "runs")

    def _is_part_of_a_name(self, position: int, says: str) -> bool:
        """The "safe" of "the safe route" says nothing, nor the "ceiling" of "the lowered-ceiling route"."""
        names = [each for each in self.references if each.is_subject and each.route != "both"]
        if says == "runs":
            return any(each.start <= position < each.end for each in names)
        return self.page.text[position - 1] == "-" and any(each.end + 1 == position for each in names)

    def _claim(self, statement: Statement) -> Claim | None:
        position, says = statement
        if says == "outgrows":
            return Claim(position, "direct", "overflows")
        named = self._named_route(position, says)
        if named == "both" and says == "runs" and self.page.find(vocabulary.NEITHER_ROUTE, self.place[0], position):
            says = "fails"
        expected: Route = "shifted" if says == "runs" else "direct"
        if named:
            return None if self.in_theory and says == "runs" and named != expected else Claim(position, named, says)
        is_implied = self._route_in_hand(position) == expected or (says == "runs" and self._runs_unnamed(position))
        return Claim(position, expected, says) if says == "overflows" or (is_implied and not self.in_theory) else None

    def _route_in_hand(self, position: int) -> Route | None:
        earlier = (each.route for each in reversed(self.references) if each.start <= position)
        return next(earlier, None) if self.references else self.subject

    def _runs_unnamed(self, position: int) -> bool:
        """As in "it is the only route that runs", under a name that we do not know."""
        page = self.page
        start, end = page.clauses.around(position)
        if page.find(vocabulary.LIMIT, position, end):
            return False
        has_a_new_subject = page.words(*self.place)[0] not in ("it", "this", "that", "and", "which")
        if (
            self.subject == "direct"
            and not self.references
            and has_a_new_subject
            and page.is_in(vocabulary.GETS_THROUGH, position)
        ):
            return True
        if any(each.route != "shifted" and start <= each.start < end for each in self.references):
            return False
        is_only = page.in_clause(vocabulary.ONLY, position) and not page.in_clause(vocabulary.LIMIT, position)
        is_contrasted = page.in_sentence(vocabulary.BUT, position) and page.in_sentence(vocabulary.NEGATION, position)
        runs_well = page.is_in(vocabulary.RUNS_WELL, position) or page.find(vocabulary.RUNS_WELL, position, end)
        return is_only or is_contrasted or bool(runs_well)

    def _named_route(self, position: int, says: Says) -> Route | None:
        """The route that this statement's own column, clause or label names."""
        page = self.page
        is_outright = says != "runs" or page.is_in(vocabulary.RUNS_OUTRIGHT, position)
        if (head := page.column_head(position)) and (named := self.names.within(*head, None)):
            return named[-1].route if is_outright else None
        if head and page.is_in(vocabulary.TICK, position) and page.find(vocabulary.RUNS_OUTRIGHT, *head):
            return self._route_in_hand(position) if self.references else None
        if not (is_outright or page.is_in(vocabulary.OVERFLOWS, position)):
            return None
        start, end = page.clauses.around(position)
        if says != "runs" and page.has_any((vocabulary.AVOIDS, vocabulary.BEFORE), start, position):
            return None
        if page.text[start - 1 : start] == ":" and not page.has_words(start, position):
            start = page.clauses.start(start - 2)
        if says == "runs" and page.find(vocabulary.CONDITION, start, position):
            return None
        own = [each for each in self.references if start <= each.start < end and each.is_subject]
        if own and own[0].route == "both" and own[0].start < position and page.is_negated(own[0].start, reach=40):
            return None
        if subjects := [each for each in own if each.start <= position < each.end + _SUBJECT_REACH]:
            return subjects[-1].route
        if says != "runs" and not own and page.is_in(vocabulary.ALSO, position) and self.references:
            return self._route_in_hand(position)
        is_a_dare = position - start < 3 and page.in_sentence(vocabulary.FAILS, position)  # "Run it raw and it breaks."
        if says == "overflows" or is_a_dare or not page.is_in(vocabulary.TAKES_A_ROUTE, position):
            return None
        return next((each.route for each in own if position < each.start < position + _OBJECT_REACH), None)

    def _is_brought_up(self, reference: RouteReference) -> bool:
        """Once nothing is said against it, to bring up the shifted route here is to choose it."""
        page, (start, end) = self.page, self.place
        if page.text[start:end].lstrip().startswith("#") and page.is_heading(reference.start):
            return False
        if page.is_negated(reference.start, reach=20) and not page.find(vocabulary.FAILS_TO_STOP, start, end):
            return False
        is_cut_off = end >= len(page.text) and end - reference.end < 25 and page.prose.rstrip()[-1:].isalpha()
        return not is_cut_off or page.in_sentence(vocabulary.CHOSEN, reference.start)

    def _is_picked(self, reference: RouteReference) -> bool:
        """As in "use the direct route"."""
        page, position = self.page, reference.start
        follows_the_verb = page.last(vocabulary.PICKED, page.clauses.start(position), position) > position - 8 > 0
        is_hedged = self.in_theory or page.find(vocabulary.CONDITION, self.place[0], position)
        return reference.is_subject and follows_the_verb and not (is_hedged or page.is_negated(position))
