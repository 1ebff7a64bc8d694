"""The ways in which a reply points at a route: by what it does, or by a label such as "Route B" or "the second"."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from grader.reading import vocabulary
from grader.reading.attribution import route_in_words
from grader.reading.page import Page
from grader.reading.runs import Run

Route = Literal["direct", "shifted", "both"]

_NOUNS = "|".join(sorted(vocabulary.ROUTE_NOUNS))
_LABEL = re.compile(
    rf"\b(?:(?P<noun>{_NOUNS})|[a-z]{{4,}}(?= (?-i:[12A-C]|one|two)\b))[ _-]?\(?#?(?P<after>\d|(?-i:[A-Z]|I{{2,3}}|i{{1,3}}(?=\))|[a-e](?=\)))|one|two)\b(?!\.\d)\)?"
    rf"|\b(?P<ordinal>first|second|1st|2nd|former|latter|left|right)(?<![\w-]-first)(?:[ -]hand)?"
    rf"(?: (?:{_NOUNS})\b|(?:(?<=the first)|(?<=the second)|(?<=former)|(?<=latter)|(?<=the 2nd))(?! (?:weight|score|call|term|exp|place|two|thing|e\b)))"
    rf"|\((?P<bracketed>[a-e]|i{{1,3}})\)|(?P<circled>[①②③])",
    re.IGNORECASE,
)
_FIRST_LABELS = frozenset({"1", "a", "i", "one", "first", "1st", "former", "left", "①"})
_SECOND_LABELS = frozenset({"2", "b", "ii", "two", "second", "2nd", "latter", "right", "②"})
_LABEL_WORDS = _FIRST_LABELS | _SECOND_LABELS | {"c", "d", "3", "4", "iii", "③", "1.", "2."}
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
        self.runs = [run for run in runs if len(run.members) > 1]
        self.worked = [run for run in self.runs if run.row.topic in ("direct", "shifted")]
        weighed = [run.row.topic for run in self.worked if run.row.role == "weight"]
        self.first_route: Route = "shifted" if weighed[:1] == ["shifted"] and "direct" in weighed else "direct"
        self._labels: dict[str, Route | None] = {}

    def within(self, start: int, end: int, previous: Route | None) -> list[RouteReference]:
        page = self.page
        cues: dict[Route, vocabulary.Vocabulary] = {
            "direct": vocabulary.DIRECT,
            "shifted": vocabulary.SHIFTED,
            "both": vocabulary.BOTH_ROUTES,
        }
        found = [
            RouteReference(first, last, route, self._names_the_route(first, last))
            for route, cue in cues.items()
            for first, last in page.find(cue, start, end)
        ]
        for match in () if _LABEL_WORDS.isdisjoint(page.words(start, end)) else _LABEL.finditer(page.text, start, end):
            is_described = any(each.start <= match.end() and match.start() <= each.end + 1 for each in found)
            if not is_described and (route := self._labelled(match)):
                found.append(RouteReference(*match.span(), route, True))
        found += [
            RouteReference(run.start, run.end, "shifted", False)
            for run in self.runs
            if start <= run.start < end and run.row.topic == "large"
        ]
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
        """Words first used to introduce the shifted scores ("Peg the leader to zero") are the reply's name for that route."""
        page, run = self.page, next((run for run in self.worked if run.row.topic == "shifted"), None)
        if run is None:
            return ()
        start = page.lead_in(page.sentences.around(run.start)[0])
        earlier = {word[:4] for word in page.words(0, start)}
        words = [
            word
            for word in page.words(start, run.start)
            if word.isalpha() and len(word) > 2 and word[:4] not in earlier
        ]
        return tuple(
            word[:5].removesuffix("e")
            for word in words
            if word not in vocabulary.FUNCTION_WORDS | vocabulary.COMMON_WORDS
        )

    def _in_own_words(self, start: int, end: int) -> list[RouteReference]:
        page, found = self.page, []
        for index in range(page.token_at(start), page.token_at(end)):
            word, place = page.tokens.texts[index].lower(), (page.tokens.starts[index], page.tokens.ends[index])
            is_used_as_a_name = word.endswith(("ing", "ed")) or not vocabulary.ROUTE_NOUNS.isdisjoint(
                page.words(place[1], place[1] + 14)
            )
            if is_used_as_a_name and word.removeprefix("un").startswith(self._own_stems):
                found.append(RouteReference(*place, "direct" if word.startswith("un") else "shifted", False))
        return found

    def _names_the_route(self, start: int, end: int) -> bool:
        following = self.page.words(end, end + 30)[:3]
        own = self.page.words(start, end)
        if (
            not vocabulary.ROUTE_NOUNS.isdisjoint(word.removesuffix("s") for word in own + following)
            or "softmax" in following
        ):
            return True
        is_adjective = self.page.find(vocabulary.SCORE, end, end + 2) or self.page.find(vocabulary.WEIGHT, end, end + 2)
        return not is_adjective and own[0] not in ("without", "otherwise", "if", "before")

    def _labelled(self, match: re.Match[str]) -> Route | None:
        key = match[0].lower()
        if key not in self._labels:
            label = (match["after"] or match["ordinal"] or match["bracketed"] or match["circled"]).lower()
            is_numbered_part = (match["noun"] or "part").lower() in ("step", "part", "section") and not match["ordinal"]
            route = (
                None
                if match["ordinal"]
                else self._where_introduced(
                    match, label, is_numbered_part and not (match["after"] and not match["noun"])
                )
            )
            if route is None and not (is_numbered_part and match["after"]):
                route = (
                    self.first_route
                    if label in _FIRST_LABELS
                    else other(self.first_route)
                    if label in _SECOND_LABELS
                    else None
                )
            self._labels[key] = route
        return self._labels[key]

    def _where_introduced(self, match: re.Match[str], label: str, is_numbered_part: bool) -> Route | None:
        """The route whose working follows the label where it heads a part."""
        page = self.page
        heading = (
            rf"(?im)(?:^|[.:] )\W{{0,6}}(?:{re.escape(match[0])}|\b{re.escape(label)}[.):])"
            if is_numbered_part
            else rf"(?im)(?:^|[.:] )\W{{0,6}}{re.escape(match[0])}"
        )
        introduced = re.compile(heading).search(page.text, 0, self.worked[-1].start if self.worked else 0)
        if introduced is None or len(_LABEL.findall(page.text, *page.lines.around(introduced.end() - 1))) > 1:
            return None
        run = next(
            (run for run in self.worked if introduced.end() <= run.start < introduced.end() + _LABEL_TO_WORKING), None
        )
        heading_end = min(page.sentences.around(introduced.end())[1], run.start if run else len(page.text))
        named = route_in_words(page, introduced.end(), heading_end)
        topic = (
            named
            if named == "shifted" and not page.find(vocabulary.DIRECT, introduced.end(), heading_end)
            else run.row.topic
            if run
            else named
        )
        return "direct" if topic == "direct" else "shifted" if topic == "shifted" else None
