"""Read the answer about the large scores: which route is said to run, which to fail, and why.

Writers seldom repeat a subject ("...so it overflows"), so the expected claims may lean on context. A claim against
expectation (the direct route runs; the shifted one fails) counts only where its own clause names the route.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.parsed import LargeScoreAnswer, RouteClaim
from grader.reading import vocabulary
from grader.reading.corrections import is_replaced
from grader.reading.cues import Range
from grader.reading.page import Page
from grader.reading.route_names import Route, RouteNames, RouteReference
from grader.reading.runs import Run
from grader.solution import Solution

Says = Literal["runs", "fails", "overflows"]

_SUBJECT_REACH = 45
_MOST_CLAIMS = 40


class _Claim(NamedTuple):
    position: int
    route: Route
    says: Says

    @property
    def outcomes(self) -> set[tuple[str, bool]]:
        return {
            (each, self.says == "runs") for each in (("direct", "shifted") if self.route == "both" else (self.route,))
        }


def large_score_places(page: Page, solution: Solution) -> list[int]:
    """Everywhere that the large scores, or their overflow, come up."""
    spellings = {f"{abs(score)}{ending}" for score in solution.large.given for ending in ("", "s", ".0")}
    places = [start for start, text in zip(page.tokens.starts, page.tokens.texts, strict=False) if text in spellings]
    places += [
        first
        for first, _ in page.find(vocabulary.OVERFLOWS, 0, len(page.text))
        if page.text.startswith("verfl", first + 1)
    ]
    return sorted(places + [start for start, _ in page.find(vocabulary.LARGE_SCORES, 0, len(page.text))])


def read_large_answer(page: Page, runs: list[Run], places: list[int]) -> LargeScoreAnswer:
    sentences = list(_sentences_about_large_scores(page, runs, places))
    names, subject = RouteNames(page, runs, max(places, default=0)), None
    reasons = [
        first
        for start, end in sentences
        for first, _ in page.find(vocabulary.OTHER_REASON, start, end)
        if not page.is_negated(first)
    ]
    claims: list[_Claim] = []
    for start, end in sentences:
        references = names.within(start, end, subject)
        if not (page.is_question(start) or page.is_example(start)):
            claims += _claims_in(page, names, (start, end), references, subject, has_other_reason=bool(reasons))
        subject = next((each.route for each in reversed(references) if each.route != "both"), subject)
    if any(page.find(vocabulary.UNDECIDED, start, end) for start, end in sentences) and not any(
        page.in_sentence(vocabulary.ONLY, each.position) for each in claims
    ):
        claims = [each for each in claims if each.says != "runs" or each.route != "shifted"]
    return LargeScoreAnswer(
        claims=[
            RouteClaim(span=page.quote(*page.sentences.around(at)), route=route, says=says)
            for at, route, says in _last_word(page, claims)
        ],
        other_reason=page.quote(*page.sentences.around(reasons[0])) if reasons else None,
    )


def _sentences_about_large_scores(page: Page, runs: list[Run], places: list[int]) -> Iterator[Range]:
    """From each mention of the large scores or of a machine's limits until the reply goes back to other working."""
    first_work = next((run.start for run in runs if run.row.role == "share"), 0)
    openings = places + [
        first
        for first, _ in page.find(vocabulary.MACHINE, first_work, len(page.text))
        if not page.is_source_code(first)
    ]
    if not openings:
        return
    closings = [run.start for run in runs if run.row.topic in ("direct", "shifted", "either") and len(run.members) > 1]
    closings += page.turns.cuts[1:-1]
    # The sentence that picks the route may come just before the first that names the scores.
    openings += [
        max(page.blocks.around(at)[0], at - 250, *(page.sentences.around(each)[1] for each in closings if each < at))
        for at in [min(openings)]
    ]
    events = sorted([(at, False) for at in closings] + [(at, True) for at in openings], reverse=True)
    is_about = False
    for start, end in page.sentences.within(page.sentences.around(min(openings))[0], len(page.text)):
        within = []
        while events and events[-1][0] < end:
            within.append(events.pop()[1])
        is_about = any(within) if within else is_about
        if is_about and end - start > 2 and (not page.is_source_code(start + 1) or "#" in page.text[start:end]):
            yield start, end


def _claims_in(
    page: Page,
    names: RouteNames,
    sentence: Range,
    references: list[RouteReference],
    subject: Route | None,
    has_other_reason: bool,
) -> Iterator[_Claim]:
    statements = [
        (position, says)
        for position, says in _statements(page, sentence, has_other_reason)
        if not any(
            each.start <= position < each.end and each.route != "both" and says == "runs" and each.is_subject
            for each in references
        )
    ]
    in_theory = bool(page.find(vocabulary.IN_THEORY, *sentence))
    is_shifted_faulted = False
    for position, says in statements:
        named = _named_route(page, names, position, references, says)
        if named == "both" and says == "runs" and page.find(vocabulary.NEITHER_ROUTE, sentence[0], position):
            says = "fails"
        expected: Route = "shifted" if says == "runs" else "direct"
        latest = next(
            (each.route for each in reversed(references) if each.start <= position), None if references else subject
        )
        if named and named != expected:
            if not (says == "runs" and in_theory):
                is_shifted_faulted |= says != "runs"
                yield _Claim(position, named, says)
        elif (
            named
            or says == "overflows"
            or (
                not in_theory and (latest == expected or (says == "runs" and _runs_unnamed(page, position, references)))
            )
        ):
            yield _Claim(position, expected, says)
    for reference in references:
        if reference.route == "shifted" and not is_shifted_faulted and _is_chosen(page, reference, sentence):
            yield _Claim(reference.start, "shifted", "runs")
        is_picked = (
            page.last(vocabulary.PICKED, page.clauses.around(reference.start)[0], reference.start)
            > reference.start - 8
            > 0
        )
        if reference.route == "direct" and reference.is_subject and is_picked and not statements and not in_theory:
            if not (page.is_negated(reference.start) or page.find(vocabulary.CONDITION, sentence[0], reference.start)):
                yield _Claim(reference.start, "direct", "runs")


def _runs_unnamed(page: Page, position: int, references: list[RouteReference]) -> bool:
    """ "It is the only route that runs", under a name that we do not know."""
    start, end = page.clauses.around(position)
    is_only = page.find(vocabulary.ONLY, start, end) and not page.find(vocabulary.LIMIT, start, end)
    is_contrasted = page.in_sentence(vocabulary.BUT, position) and page.in_sentence(vocabulary.NEGATION, position)
    is_other_route = any(each.route != "shifted" and start <= each.start < end for each in references)
    return (
        bool(
            is_only
            or is_contrasted
            or page.is_in(vocabulary.RUNS_WELL, position)
            or page.find(vocabulary.RUNS_WELL, position, end)
        )
        and not is_other_route
        and not page.find(vocabulary.LIMIT, position, end)
    )


def _statements(page: Page, sentence: Range, has_other_reason: bool) -> Iterator[tuple[int, Says]]:
    overflows = page.find(vocabulary.OVERFLOWS, *sentence)
    for first, last in overflows + ([] if has_other_reason else page.find(vocabulary.HINTS_AT_OVERFLOW, *sentence)):
        clause = page.clauses.around(first)
        if (
            page.text[sentence[0] : first].strip(" #•0123456789.)") in ("", "The")
            and page.is_heading(first)
            and sentence[1] - sentence[0] < 30
            and page.text.startswith("verflow", first + 1)
        ):
            continue  # A heading earns nothing.
        if page.text[first - 1 : last + 1] == '"overflow"' and has_other_reason:
            continue
        if page.is_negated(first, reach=35):
            if page.text.startswith("verfl", first + 1):
                yield first, "runs"
        elif page.find(vocabulary.AVOIDS, max(clause[0], first - 40), first):
            # "Subtracting avoids overflow" gives both the choice and its reason.
            yield first, "runs"
            yield clause[1] - 1, "overflows"
        elif not page.find(vocabulary.NOT_ABOUT_SIZE, *clause):
            yield first, "overflows"
    for first, _ in page.find(vocabulary.FAILS, *sentence):
        if not page.is_negated(first, reach=20):
            yield first, "fails"
    for first, last in page.find(vocabulary.RUNS, *sentence):
        is_a_noun = page.text[first:last] == "run" and (
            page.is_in(vocabulary.DIRECT, first - 2) or page.is_in(vocabulary.SHIFTED, first - 2)
        )
        if not (is_a_noun or any(start <= first < end for start, end in overflows)):
            is_denied = page.is_negated(first, reach=25) or (
                next((word for word in page.words(last, last + 12) if word.isalpha()), "") in ("not", "false", "no")
                and page.sentences.number(last + 3) == page.sentences.number(first)
                and "," not in page.text[last : last + 3]
            )
            if (
                not is_denied
                or page.is_in(vocabulary.RUNS_OUTRIGHT, first)
                or page.is_in(vocabulary.TAKES_A_ROUTE, first)
            ):
                yield first, "fails" if is_denied else "runs"


def _named_route(
    page: Page, names: RouteNames, position: int, references: list[RouteReference], says: Says
) -> Route | None:
    """The route that this statement's own column, clause or label names."""
    if (head := page.column_head(position)) and (named := names.within(*head, None)):
        return named[-1].route if says != "runs" or page.is_in(vocabulary.RUNS_OUTRIGHT, position) else None
    start, end = page.clauses.around(position)
    if says == "runs" and not (
        page.is_in(vocabulary.RUNS_OUTRIGHT, position) or page.is_in(vocabulary.OVERFLOWS, position)
    ):
        return None
    if says != "runs" and (
        page.find(vocabulary.AVOIDS, start, position) or page.find(vocabulary.BEFORE, start, position)
    ):
        return None
    if page.text[start - 1 : start] == ":" and not any(word.isalpha() for word in page.words(start, position)):
        start = page.clauses.around(start - 2)[0]
    if says == "runs" and page.find(vocabulary.CONDITION, start, position):
        return None
    own = [each for each in references if start <= each.start < end and each.is_subject]
    if own and own[0].start < position and page.is_negated(own[0].start, reach=40) and own[0].route == "both":
        return None
    before = [each for each in own if each.start <= position < each.end + _SUBJECT_REACH]
    if before:
        return before[-1].route
    is_a_dare = position - start < 3 and page.in_sentence(vocabulary.FAILS, position)  # "Run it raw and it breaks."
    is_a_verb_of_running = says != "overflows" and page.is_in(vocabulary.TAKES_A_ROUTE, position) and not is_a_dare
    after = [each for each in own if position < each.start < position + 28]
    return after[0].route if after and is_a_verb_of_running else None


def _is_chosen(page: Page, reference: RouteReference, sentence: Range) -> bool:
    """Once nothing is said against it, to bring up the shifted route here is to choose it. A heading earns nothing."""
    is_cut_off = (
        sentence[1] > len(page.text) - 1 and page.prose.rstrip()[-1:].isalpha() and sentence[1] - reference.end < 25
    )
    is_a_title = page.is_heading(reference.start) and page.text[sentence[0] : sentence[1]].lstrip().startswith("#")
    is_spurned = page.is_negated(reference.start, reach=20) and not page.find(vocabulary.FAILS_TO_STOP, *sentence)
    return not (is_spurned or is_a_title or (is_cut_off and not page.in_sentence(vocabulary.CHOSEN, reference.start)))


def _last_word(page: Page, claims: list[_Claim]) -> list[_Claim]:
    """Drop each claim that is contradicted after a correction or in a later turn, and repeats within a sentence."""
    claims = list({(page.sentences.number(each.position), each.route, each.says): each for each in claims}.values())[
        -_MOST_CLAIMS:
    ]
    return [
        claim
        for claim in claims
        if not any(
            later.position > claim.position
            and {(route, not runs) for route, runs in claim.outcomes} & later.outcomes
            and is_replaced(page, claim.position, later.position)
            for later in claims
        )
    ]
