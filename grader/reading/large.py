"""Read the answer about the large scores: which route is said to run, which to fail, and why."""

import re
from collections.abc import Iterator
from typing import Literal

from grader.parsed import LargeScoreAnswer, RouteClaim
from grader.reading import vocabulary
from grader.reading.attribution import route_in_words
from grader.reading.cues import Range
from grader.reading.figures import Mention
from grader.reading.page import Page
from grader.reading.runs import Run
from grader.solution import Solution

Route = Literal["direct", "shifted", "both"]
Says = Literal["runs", "fails", "overflows"]

_NOUNS = "|".join(sorted(vocabulary.ROUTE_NOUNS))
_LABEL = re.compile(
    rf"\b(?:{_NOUNS})[ _-]?\(?#?(?P<after>\d|[A-Z]|i{{1,3}}|I{{2,3}}|one|two)\b(?!\.\d)\)?"
    rf"|\b(?P<ordinal>first|second|1st|2nd|former|latter|left|right)(?:[ -]hand)?(?: (?:{_NOUNS})\b|(?<=the first)|(?<=the second)|(?<=former)|(?<=latter)|(?<=the 2nd))(?! (?:weight|score|step|call|term|exp|place|two|thing))"
    rf"|\((?P<bracketed>[a-e]|i{{1,3}})\)|(?P<circled>[①②③])",
    re.IGNORECASE,
)
_FIRST_LABELS = frozenset({"1", "a", "i", "one", "first", "1st", "former", "left", "①"})
_SECOND_LABELS = frozenset({"2", "b", "ii", "two", "second", "2nd", "latter", "right", "②"})


def large_scores_from(page: Page, mentions: list[Mention], solution: Solution) -> int:
    """Where the large scores first come up; past the end if they never do."""
    large = solution.large.given
    positions = [mention.start for mention in mentions if mention.number.value in large]
    positions += [page.text.find(f"{max(large)}s")] if f"{max(large)}s" in page.text else []
    positions += [start for start, _ in page.find(vocabulary.LARGE_SCORES, 0, len(page.text))]
    return min(positions, default=len(page.text))


def read_large_answer(page: Page, runs: list[Run], mentions: list[Mention], solution: Solution, start: int) -> LargeScoreAnswer:
    reader = _Reader(page, runs, mentions, solution)
    overflow = page.find(vocabulary.OVERFLOWS, 0, len(page.text))
    start = min(start, *(first for first, _ in overflow if page.in_sentence(vocabulary.MACHINE, first)), len(page.text))
    start = page.sentences.around(start)[0] if start < len(page.text) else start
    claims = [claim for sentence in reader.sentences_about_large_scores(start) for claim in reader.claims_in(sentence)]
    claims = _last_word(page, claims)
    other = [found for found in page.find(vocabulary.OTHER_REASON, start, len(page.text)) if not page.is_negated(found[0])]
    return LargeScoreAnswer(
        claims=[RouteClaim(span=page.quote(*page.sentences.around(at)), route=route, says=says) for at, route, says in claims],
        other_reason=page.quote(*page.sentences.around(other[0][0])) if other else None,
    )


Claim = tuple[int, Route, Says]


def _verdict(claim: Claim) -> set[tuple[str, bool]]:
    _, route, says = claim
    return {(each, says == "runs") for each in (("direct", "shifted") if route == "both" else (route,))}


def _last_word(page: Page, claims: list[Claim]) -> list[Claim]:
    """Drop each claim that is contradicted after a correction or in a later turn, and repeats of one claim."""
    from grader.reading.corrections import is_replaced

    distinct = {(page.sentences.number(at), route, says): (at, route, says) for at, route, says in claims}
    claims = list(distinct.values())[-40:]
    return [
        claim
        for claim in claims
        if not any(
            later[0] > claim[0] and {(route, not runs) for route, runs in _verdict(claim)} & _verdict(later) and is_replaced(page, claim[0], later[0])
            for later in claims
        )
    ]


class _Reader:
    def __init__(self, page: Page, runs: list[Run], mentions: list[Mention], solution: Solution) -> None:
        self.page, self.runs, self.mentions, self.large = page, runs, mentions, solution.large.given
        worked = [run.row.topic for run in runs if run.row.topic in ("direct", "shifted") and run.row.role == "weight" and len(run.members) > 1]
        self.first_route: Route = "shifted" if worked[:1] == ["shifted"] and "direct" in worked else "direct"
        self.subject: Route | None = None

    def sentences_about_large_scores(self, start: int) -> Iterator[Range]:
        """From each mention of the large scores or of overflow until the reply goes back to other working."""
        page = self.page
        others = sorted(run.start for run in self.runs if run.row.topic in ("direct", "shifted", "either") and len(run.members) > 1)
        returns = [mention.start for mention in self.mentions if mention.number.value in self.large]
        returns += [first for cue in (vocabulary.OVERFLOWS, vocabulary.MACHINE, vocabulary.LARGE_SCORES) for first, _ in page.find(cue, start, len(page.text))]
        events = sorted([(at, False) for at in others if at > start] + [(at, True) for at in returns], reverse=True)
        is_about = True
        for sentence in page.sentences.within(start, len(page.text)):
            within = []
            while events and events[-1][0] < sentence[1]:
                within.append(events.pop()[1])
            is_about = any(within) if within else is_about
            if is_about and sentence[1] - sentence[0] > 2:
                yield sentence

    def claims_in(self, sentence: Range) -> Iterator[Claim]:
        page = self.page
        start, end = sentence
        if page.is_source_code(start + 1) and "#" not in page.text[start:end]:
            return
        references = self._references(start, end)
        subject = self.subject
        if references:
            self.subject = references[-1][2] if references[-1][2] != "both" else None
        if page.is_question(start) or page.is_example(start):
            return
        statements = list(self._statements(start, end))
        in_theory = page.find(vocabulary.IN_THEORY, start, end)
        for position, says in statements:
            route = self._route_of(position, references, sentence, subject, says)
            is_theory = any(first < page.clauses.around(position)[1] or says == "runs" and route != "shifted" for first, _ in in_theory) and says == "runs" and route != "shifted"
            if route and not is_theory:
                if route == "both" and page.find(vocabulary.NEITHER_ROUTE, start, position) and says == "runs":
                    says = "fails"
                yield position, route, says
        for position, route in self._choices(sentence, references, bool(statements)):
            yield position, route, "runs"

    def _references(self, start: int, end: int) -> list[tuple[int, int, Route]]:
        page = self.page
        found: list[tuple[int, int, Route]] = []
        cues: list[tuple[vocabulary.Vocabulary, Route]] = [(vocabulary.DIRECT, "direct"), (vocabulary.SHIFTED, "shifted"), (vocabulary.BOTH_ROUTES, "both"), (vocabulary.NEITHER_ROUTE, "both")]
        for cue, route in cues:
            found += [(first, last, route) for first, last in page.find(cue, start, end)]
        for match in _LABEL.finditer(page.text, start, end):
            if route := self._labelled(match):
                found.append((*match.span(), route))
        for run in self.runs:
            if start <= run.start < end and run.row.topic == "large":
                found.append((run.start, run.end, "shifted"))
        found.sort()
        for first, last in page.find(vocabulary.OTHER_ROUTE, start, end):
            previous = next((route for at, _, route in reversed(found) if at < first), self.subject)
            following = page.words(last, last + 12)[:1]
            if previous in ("direct", "shifted") and (not following or following[0] not in vocabulary.POSITION_NOUNS - {"one"} | {"two", "hand", "weights"}):
                found.append((first, last, "direct" if previous == "shifted" else "shifted"))
        return sorted(found)

    def _labelled(self, match: re.Match[str]) -> Route | None:
        """What "Route B" or "the second way" stands for: the working that follows its first use, else its number."""
        page, label = self.page, (match["after"] or match["ordinal"] or match["bracketed"] or match["circled"]).lower()
        if match["after"] and match["after"] in "aI" and match["after"] != "A" and "(" not in match[0]:
            return None
        if not match["ordinal"]:
            noun = match[0][: match.start("after") - match.start()].strip(" (_-#") if match["after"] else ""
            earlier = page.text.lower().find(match[0].lower(), 0, match.start())
            if earlier < 0 and noun.lower() in ("step", "part", "section", ""):
                marker = re.search(rf"(?im)^\W{{0,4}}{re.escape(label)}[.):]", page.text[: match.start()])
                earlier = marker.start() if marker else -1
                if earlier < 0:
                    return None
            if earlier >= 0:
                named = route_in_words(page, earlier, min(page.sentences.around(earlier)[1], earlier + 60))
                run = next((run for run in self.runs if run.start > earlier and run.row.topic in ("direct", "shifted") and len(run.members) > 1), None)
                shares_a_line = len(_LABEL.findall(page.text, *page.lines.around(earlier))) > 1
                if run and run.start - earlier < 400 and not shares_a_line:
                    return "direct" if run.row.topic == "direct" else "shifted"
                if named and not shares_a_line and earlier < self.runs[-1].start if self.runs else False:
                    return "direct" if named == "direct" else "shifted"
        if label in _FIRST_LABELS:
            return self.first_route
        return ("shifted" if self.first_route == "direct" else "direct") if label in _SECOND_LABELS else None

    def _statements(self, start: int, end: int) -> Iterator[tuple[int, Says]]:
        page = self.page
        overflows = page.find(vocabulary.OVERFLOWS, start, end)
        for first, _ in overflows:
            is_denied = page.is_negated(first, reach=35) or page.find(vocabulary.AVOIDS, max(page.clauses.around(first)[0], first - 40), first)
            if not is_denied:
                if not page.find(vocabulary.TOO_SMALL, *page.clauses.around(first)):
                    yield first, "overflows"
            elif page.text.startswith(("overfl", "Overfl"), first):
                yield first, "runs"
        for first, _ in page.find(vocabulary.FAILS, start, end):
            if not page.is_negated(first, reach=20):
                yield first, "fails"
        for first, last in page.find(vocabulary.RUNS, start, end):
            is_denied = page.is_negated(first, reach=25) or page.words(last, last + 5)[:1] == ["not"]
            if not any(before <= first < after for before, after in overflows):
                yield first, "fails" if is_denied else "runs"

    def _route_of(self, position: int, references: list[tuple[int, int, Route]], sentence: Range, subject: Route | None, says: Says) -> Route | None:
        page = self.page
        if head := page.column_head(position):
            if named := self._references(*head):
                return named[-1][2]
        start, end = page.clauses.around(position)
        own = [each for each in references if start <= each[0] < end]
        before = [route for first, _, route in references if first <= position]
        if own:
            own_before = [route for first, _, route in own if first <= position]
            route = own_before[-1] if own_before else own[0][2]
            if not (says == "overflows" and route != "direct" and self._is_about_raw_weights(start, end) and not own_before):
                return route
        if says == "overflows":
            # With no route named beside it, overflow is said of the raw weights unless the shifted route is blamed outright.
            blamed = before[-1] if before else None
            is_blamed = blamed in ("shifted", "both") and page.find(vocabulary.ALSO, start, end)
            return blamed if is_blamed else "direct"
        if before:
            return before[-1] if says == "runs" and before[-1] == "shifted" or says == "fails" and before[-1] == "direct" or self._is_elided(start, position) else None
        if subject == "shifted" and says == "runs" or subject == "direct" and says == "fails":
            return subject
        return None

    def _is_about_raw_weights(self, start: int, end: int) -> bool:
        return any(start <= mention.start < end and mention.number.value in self.large and mention.form == "exponent" for mention in self.mentions)

    def _is_elided(self, start: int, position: int) -> bool:
        """Whether a clause has no subject of its own: "Direct: works"."""
        return not [word for word in self.page.words(start, position) if word.isalpha() and word not in ("it", "and", "so", "also", "still", "is")]

    def _choices(self, sentence: Range, references: list[tuple[int, int, Route]], has_statements: bool) -> Iterator[tuple[int, Route]]:
        """A route picked without a word for running: "Use the shifted one", or just "The second."."""
        page = self.page
        for first, last, route in references:
            start, end = page.clauses.around(first)
            if route == "both" or page.is_negated(first, reach=30):
                continue
            if route == "shifted":
                is_answer = len(references) == 1 and not has_statements and sentence[1] - sentence[0] < 50 and not page.is_heading(first)
                is_worked = any(run.row.topic == "large" and run.row.role in ("share", "weight") and first <= run.start < sentence[1] + 150 for run in self.runs)
                if is_answer or is_worked or page.find(vocabulary.CHOSEN, start, end) or page.find(vocabulary.AVOIDS, last, end):
                    yield first, route
            elif page.last(vocabulary.PICKED, start, first) > first - 8 and not page.find(vocabulary.CONDITION, sentence[0], first) and not has_statements:
                yield first, route
