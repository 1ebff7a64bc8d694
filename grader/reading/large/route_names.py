"""The ways in which a reply points at a route: by what it does, or by a label such as "Route B" or "the second"."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from grader.reading import vocabulary
from grader.reading.cues import Vocabulary
from grader.reading.numbers.attribution import route_in_words
from grader.reading.numbers.runs import Run
from grader.reading.page import Page

Route = Literal["direct", "shifted", "both"]

_NOUNS = "|".join(sorted(vocabulary.ROUTE_NOUNS))
_AFTER_A_NOUN = (
    rf"\b(?:(?P<noun>{_NOUNS})|[a-z]{{4,}}(?= (?-i:[12A-C]|one|two)\b))[ _-]?\(?#?"
    r"(?P<after>\d|(?-i:[A-Z]|I{2,3}|i{1,3}(?=\))|[a-e](?=\)))|one|two)\b(?!\.\d)\)?"
)
"""Route B, method (ii), recipe 2."""
_ORDINAL = (
    r"\b(?P<ordinal>first|second|1st|2nd|former|latter|left|right)(?<![\w-]-first)(?:[ -]hand)?"
    rf"(?: (?:{_NOUNS})\b|(?:(?<=the first)|(?<=the second)|(?<=former)|(?<=latter)|(?<=the 2nd))"
    r"(?! (?:weight|score|call|term|exp|place|two|thing|e\b)))"
)
"""The second way, the latter."""
_LABEL = re.compile(rf"{_AFTER_A_NOUN}|{_ORDINAL}|\((?P<bracketed>[a-e]|i{{1,3}})\)|(?P<circled>[①②③])", re.IGNORECASE)
_OPENS_A_PART = re.compile(r"(?:^|[.:] )\W{0,6}\Z", re.MULTILINE)
_FIRST_LABELS = frozenset({"1", "a", "i", "one", "first", "1st", "former", "left", "①"})
_SECOND_LABELS = frozenset({"2", "b", "ii", "two", "second", "2nd", "latter", "right", "②"})
_LABEL_WORDS = _FIRST_LABELS | _SECOND_LABELS | {"c", "d", "3", "4", "iii", "③", "1.", "2."}
_CUES: dict[Route, Vocabulary] = {
    "direct": vocabulary.DIRECT,
    "shifted": vocabulary.SHIFTED,
    "both": vocabulary.BOTH_ROUTES,
}
_LABEL_TO_WORKING = 400


class RouteReference(NamedTuple):
    start: int
    end: int
    route: Route
    is_subject: bool
    """Whether it names the route itself ("the direct route"), rather than something of it ("the raw scores")."""


def other(route: Route) -> Route:
    return "direct" if route == "shifted" else "shifted"


class RouteNames:
    def __init__(self, page: Page, runs: list[Run], start: int) -> None:
        self.page = page
        self.says_shifted = bool(page.find(vocabulary.SHIFTED, start, len(page.text)))
        runs = [run for run in runs if len(run.members) > 1]
        self.worked = [run for run in runs if run.row.topic in ("direct", "shifted")]
        large = (run for run in runs if run.row.topic == "large")
        self._large_working = [RouteReference(run.start, run.end, "shifted", False) for run in large]
        weighed = [run.row.topic for run in self.worked if run.row.role == "weight"]
        self.first_route: Route = "shifted" if weighed[:1] == ["shifted"] and "direct" in weighed else "direct"
        self._labels: dict[str, Route | None] = {}

    def within(self, start: int, end: int, previous: Route | None) -> list[RouteReference]:
        page = self.page
        found = [
            RouteReference(first, last, route, self._names_the_route(first, last))
            for route, cue in _CUES.items()
            for first, last in page.find(cue, start, end)
        ]
        for match in () if _LABEL_WORDS.isdisjoint(page.words(start, end)) else _LABEL.finditer(page.text, start, end):
            is_described = any(each.start <= match.end() and match.start() <= each.end + 1 for each in found)
            if not is_described and (route := self._labelled(match)):
                found.append(RouteReference(*match.span(), route, True))
        found += [each for each in self._large_working if start <= each.start < end]
        if not (self.says_shifted or any(each.route == "shifted" for each in found)):
            found += self._in_own_words(start, end)
        found.sort()
        for first, last in page.find(vocabulary.OTHER_ROUTE, start, end):
            route = next((each.route for each in reversed(found) if each.start < first), previous)
            if route in ("direct", "shifted"):
                found.append(RouteReference(first, last, other(route), True))
        return sorted(found)

    @cached_property
    def _own_stems(self) -> tuple[str, ...]:
        """Words first used to introduce the shifted scores ("Peg the leader to zero") are that route's name."""
        page, run = self.page, next((run for run in self.worked if run.row.topic == "shifted"), None)
        if run is None:
            return ()
        start = page.lead_in(page.sentences.start(run.start))
        earlier = {word[:4] for word in page.words(0, start)}
        uncommon = set(page.words(start, run.start)) - vocabulary.FUNCTION_WORDS - vocabulary.COMMON_WORDS
        fresh = (word for word in uncommon if word.isalpha() and len(word) > 2 and word[:4] not in earlier)
        return tuple(word[:5].removesuffix("e") for word in fresh)

    def _in_own_words(self, start: int, end: int) -> Iterator[RouteReference]:
        page, tokens = self.page, self.page.tokens
        for index in range(page.token_at(start), page.token_at(end)) if self._own_stems else ():
            word, first, last = tokens.lower[index], tokens.starts[index], tokens.ends[index]
            if not word.removeprefix("un").startswith(self._own_stems):
                continue
            if word.endswith(("ing", "ed")) or not vocabulary.ROUTE_NOUNS.isdisjoint(page.words(last, last + 14)):
                yield RouteReference(first, last, "direct" if word.startswith("un") else "shifted", False)

    def _names_the_route(self, start: int, end: int) -> bool:
        following = self.page.words(end, end + 30)[:3]
        own = self.page.words(start, end)
        singular = (word.removesuffix("s") for word in own + following)
        if "softmax" in following or not vocabulary.ROUTE_NOUNS.isdisjoint(singular):
            return True
        is_adjective = self.page.find(vocabulary.SCORE, end, end + 2) or self.page.find(vocabulary.WEIGHT, end, end + 2)
        return not is_adjective and own[0] not in ("without", "otherwise", "if", "before")

    def _labelled(self, match: re.Match[str]) -> Route | None:
        key = match[0].lower()
        if key not in self._labels:
            self._labels[key] = self._meaning_of(match)
        return self._labels[key]

    def _meaning_of(self, match: re.Match[str]) -> Route | None:
        label = (match["after"] or match["ordinal"] or match["bracketed"] or match["circled"]).lower()
        is_a_part = (match["noun"] or "").lower() in ("step", "part", "section")
        # "Part 2" and "(b)" may be headed with the bare label.
        is_bare = is_a_part or not match["after"]
        headings = (match[0].lower(), *(label + mark for mark in ".):" if is_bare))
        if not match["ordinal"] and (route := self._where_introduced(headings)):
            return route
        if match["after"] and (is_a_part or not match["noun"]):
            return None
        return (
            self.first_route if label in _FIRST_LABELS else other(self.first_route) if label in _SECOND_LABELS else None
        )

    def _where_introduced(self, headings: tuple[str, ...]) -> Route | None:
        """The route whose working follows the label where it heads a part."""
        page, heading = self.page, self._heading_end(headings)
        if heading is None or len(_LABEL.findall(page.text, *page.lines.around(heading - 1))) > 1:
            return None
        run = next((run for run in self.worked if heading <= run.start < heading + _LABEL_TO_WORKING), None)
        title = heading, min(page.sentences.end(heading), run.start if run else len(page.text))
        named = route_in_words(page, *title)
        is_plainly_shifted = named == "shifted" and not page.find(vocabulary.DIRECT, *title)
        is_own_working = run and not (named and _LABEL.search(page.text, title[1], run.start))
        topic = run.row.topic if run and is_own_working and not is_plainly_shifted else named
        return "direct" if topic == "direct" else "shifted" if topic == "shifted" else None

    def _heading_end(self, headings: tuple[str, ...]) -> int | None:
        text, tokens = self.page.text, self.page.tokens
        initials = {heading[0] for heading in headings}
        for index in range(self.page.token_at(self.worked[-1].start) if self.worked else 0):
            if tokens.lower[index][0] in initials:
                start = tokens.starts[index]
                heading = next((each for each in headings if text[start : start + len(each)].lower() == each), None)
                if heading and _OPENS_A_PART.search(text, max(start - 8, 0), start):
                    return start + len(heading)
        return None
