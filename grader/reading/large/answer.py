"""Gather the claims about the large scores that still stand at the end of the reply."""

from grader.parsed import LargeScoreAnswer, RouteClaim
from grader.reading import vocabulary
from grader.reading.corrections import is_replaced
from grader.reading.large.claims import Claim, Sentence
from grader.reading.large.route_names import RouteNames
from grader.reading.large.zone import sentences_about_large_scores
from grader.reading.numbers.runs import Run
from grader.reading.page import Page

_MOST_CLAIMS = 40


def read_large_answer(page: Page, runs: list[Run], places: list[int]) -> LargeScoreAnswer:
    zone = list(sentences_about_large_scores(page, runs, places))
    mentioned = (first for place in zone for first, _ in page.find(vocabulary.OTHER_REASON, *place))
    reasons = [position for position in mentioned if not page.is_negated(position)]
    names, subject = RouteNames(page, runs, max(places, default=0)), None
    claims: list[Claim] = []
    for place in zone:
        sentence = Sentence(names, place, subject)
        if not page.is_question(place[0]):
            claims += [each for each in sentence.claims(bool(reasons)) if not page.is_example(each.position)]
        subject = sentence.last_route or next((each.route for each in reversed(claims)), None)
    is_left_open = any(page.find(vocabulary.UNDECIDED, *place) for place in zone)
    if is_left_open and not any(page.in_sentence(vocabulary.ONLY, each.position) for each in claims):
        claims = [each for each in claims if (each.route, each.says) != ("shifted", "runs")]
    return LargeScoreAnswer(
        claims=[
            RouteClaim(span=page.quote(*page.sentences.around(position)), route=route, says=says)
            for position, route, says in _last_word(page, claims)
        ],
        other_reason=page.quote(*page.sentences.around(reasons[0])) if reasons else None,
    )


def _last_word(page: Page, claims: list[Claim]) -> list[Claim]:
    """Drop repeats within a sentence, and each claim that is contradicted after a correction or in a later turn."""
    distinct = {(page.sentences.number(each.position), each.route, each.says): each for each in claims}
    claims = list(distinct.values())[-_MOST_CLAIMS:]
    return [claim for claim in claims if not any(_overturns(page, later, claim) for later in claims)]


def _overturns(page: Page, later: Claim, claim: Claim) -> bool:
    if later.position <= claim.position or (later.says == "runs") == (claim.says == "runs"):
        return False
    is_same_route = later.route == claim.route or "both" in (later.route, claim.route)
    return is_same_route and is_replaced(page, claim.position, later.position)
