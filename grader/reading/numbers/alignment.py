"""Give each number its role: the steps of alignment, from the surest to the least sure."""

from collections.abc import Iterator
from decimal import Decimal

from grader.notation.numbers import Number, fraction, read_number
from grader.reading import vocabulary
from grader.reading.mentions import Mention, could_be_a_score
from grader.reading.numbers.arrangement import Members, is_list, role_in_words
from grader.reading.numbers.attribution import BOTH, route_in_words
from grader.reading.numbers.misfits import claim_large_misfits, claim_misfits, claim_tied_misfits
from grader.reading.numbers.rows import RIGHT, Row, Topic, fits, route_rows, solution_rows
from grader.reading.numbers.runs import Aligner, Run, adds_to_one
from grader.reading.numbers.strays import claim_replacements, claim_strays
from grader.reading.numbers.temperature import claim_at_temperatures, find_temperatures
from grader.reading.numbers.totals import claim_right_totals, claim_wrong_totals
from grader.reading.page import Page
from grader.solution import Solution, differ_by_a_shift, work_route

_MOST_OWN_SCORES = 6
_RESULTS = ("weight", "share")


def align(page: Page, mentions: list[Mention], solution: Solution, large_places: list[int]) -> Aligner:
    rows = solution_rows(solution)
    _read_as_parts_of_a_whole(page, mentions, rows)
    temperatures = find_temperatures(page, mentions, solution.direct.given)
    small = [each for each in mentions if each.number.value not in solution.large.given and each not in temperatures]
    small = [each for each in small if not page.in_sentence(vocabulary.CUMULATIVE, each.start)]
    aligner = Aligner(page, small, rows, large_places)
    if rescaled := tuple(dict.fromkeys(row for each, row in temperatures.items() if each.number.value != 1)):
        aligner.add_rows(rescaled)
    known = {solution.direct.given, solution.shifted.scores, solution.large.given}
    for scores in page.scores_asked_about:
        if len(scores) == aligner.size and scores not in known and not all(0 < each < 1 for each in scores):
            aligner.add_rows(_aside_rows(scores))
    aligner.claim_whole_runs()
    claim_right_totals(aligner)
    _take_labels_at_their_word(aligner)
    if _add_own_scores(aligner, solution, known):
        aligner.claim_whole_runs()
        claim_right_totals(aligner)
    claim_at_temperatures(aligner, temperatures)
    aligner.claim_flawed_runs()
    claim_misfits(aligner)
    claim_tied_misfits(aligner)
    claim_strays(aligner)
    claim_replacements(aligner)
    claim_large_misfits(aligner)
    claim_wrong_totals(aligner)
    aligner.runs.sort(key=lambda run: run.start)
    return aligner


def _read_as_parts_of_a_whole(page: Page, mentions: list[Mention], rows: tuple[Row, ...]) -> None:
    """Under "Share (%)", or after "out of 10,000 draws", one whole serves a run of bare numbers."""
    for place, mention in enumerate(mentions):
        number = mention.number
        if not 25 < number.value <= 10_000 or number.digits < 2 or mention.form == "range" or _is_known(number, rows):
            continue
        whole = 10 ** (number.value.adjusted() + 1)
        row = next((row for row in rows if row.role == "share" and number.agrees_with(max(row.values) * whole)), None)
        if row is None or (whole == 100 and page.is_in(vocabulary.NOT_A_VALUE, mention.start)):
            continue
        start, end = page.blocks.around(mention.start)
        nearby = [each for each in mentions[max(place - 16, 0) : place + 17] if start <= each.start < end]
        is_counted_out = any(each.number.value == whole for each in nearby)
        if page.find(vocabulary.PER_HUNDRED, start - 100, end) if whole == 100 else is_counted_out:
            for each in nearby:
                _read_as_part(each, whole, row, rows)


def _read_as_part(mention: Mention, whole: int, shares: Row, rows: tuple[Row, ...]) -> None:
    number, ruled_out = mention.number, ("exponent", "power", "word") if whole == 100 else ("exponent", "power")
    if number.value > 0 and mention.form not in ruled_out and not _is_known(number, rows):
        part = read_number(number.written, percent=True) if whole == 100 else fraction(number, read_number(str(whole)))
        if fits(part, rows).get(shares, (0,))[0] == RIGHT:
            mention.number, mention.form = part, "plain"


def _is_known(number: Number, rows: tuple[Row, ...]) -> bool:
    return number.is_percent or "/" in number.written or number.is_magnitude or bool(fits(number, rows).right_roles)


def _take_labels_at_their_word(aligner: Aligner) -> None:
    """Right values under the wrong name: weights given as "the shares", or one route's total as the other's."""
    page = aligner.page
    for run in aligner.runs:
        role, topic = run.row.role, run.row.topic
        if (role, topic) == ("weight", "shifted") and _is_called_the_shares(page, run):
            role, topic = "share", "either"
        elif role == "total" and topic in BOTH and page.text.startswith(" for ", run.end):
            topic = route_in_words(page, run.end, min(page.clauses.end(run.start), run.end + 20)) or topic
        elif role == "total" and topic in BOTH:
            topic = _route_just_weighed(aligner, run) or topic
        if (role, topic) != (run.row.role, run.row.topic):
            run.row = next(row for row in aligner.rows if (row.role, row.topic) == (role, topic))
            run.take(run.members)


def _is_called_the_shares(page: Page, run: Run) -> bool:
    is_divided = not {"/", "over", "divided"}.isdisjoint(page.words(run.end, run.end + 6))
    if is_divided or run.members[0].form == "top" or not is_list(page, run.members):
        return False
    formulas = page.formulas_within(page.lines.start(run.start), run.start)
    equates_them = bool(formulas) and formulas[-1].end > run.start and page.is_in(vocabulary.SHARE, formulas[-1].start)
    if not (equates_them or page.follows(vocabulary.THE_SHARES_ARE, run.start, reach=3)):
        return False
    return not page.find(vocabulary.WEIGHT, page.clauses.start(run.start - 4), run.start)


def _route_just_weighed(aligner: Aligner, total: Run) -> Topic | None:
    """The route whose list of weights this total directly follows, with its shares next."""
    before, after = aligner.between(total.start - 60, total.start), aligner.between(total.end, total.end + 40)
    if not (before and after) or (before[-1].role, after[0].role) != ("weight", "share"):
        return None
    weights = next((run for run in aligner.runs if run.members[-1] is before[-1] and run.row.topic in BOTH), None)
    return weights.row.topic if weights and is_list(aligner.page, weights.members) else None


def _aside_rows(scores: tuple[Decimal, ...]) -> tuple[Row, ...]:
    as_given, shifted = (route_rows("aside", work_route(scores, shift)) for shift in (Decimal(0), max(scores)))
    return as_given + shifted[:-1]


def _add_own_scores(aligner: Aligner, solution: Solution, known: set[tuple[Decimal, ...]]) -> bool:
    """Add rows for scores of the reply's own: the given ones less some other shift, or a side example."""
    given, added = solution.direct.given, 0
    for members in [*aligner.unclaimed_windows(), *_bracketed_lists(aligner)]:
        scores = tuple(mention.number.value for mention in members)
        if scores in known or not all(map(could_be_a_score, members)) or added == _MOST_OWN_SCORES:
            continue
        if differ_by_a_shift(given, scores) and abs(max(scores)) < 50:
            aligner.add_rows(route_rows("shifted", work_route(given, given[0] - scores[0])))
        elif _lists_large_scores_shifted(aligner, members, solution) or _is_a_side_example(aligner, members):
            aligner.add_rows(_aside_rows(scores))
        else:
            continue
        known.add(scores)
        added += 1
    return bool(added)


def _lists_large_scores_shifted(aligner: Aligner, members: Members, solution: Solution) -> bool:
    scores = tuple(mention.number.value for mention in members)
    is_a_shift = members[0].start > aligner.large_from and differ_by_a_shift(solution.large.given, scores)
    return is_a_shift and is_list(aligner.page, members)


def _bracketed_lists(aligner: Aligner) -> Iterator[Members]:
    """Those with a member that was taken for one of the given scores, as in [4, 4, 0.5]."""
    for term in (term for formula in aligner.page.formulas for term in formula.terms if term.kind == "vector"):
        members = aligner.between(term.start, term.end)
        if len(members) == aligner.size and {each.role for each in members} == {"score", None}:
            yield tuple(members)


def _is_a_side_example(aligner: Aligner, members: Members) -> bool:
    if any(each.number.digits > 3 for each in members) or adds_to_one(members):
        return False
    if any(each.form != "exponent" for each in members):
        are_parts = all(0 < each.number.value <= 1 for each in members)
        if not is_list(aligner.page, members) or (are_parts and role_in_words(aligner.page, members[0]) in _RESULTS):
            return False
    # Scores that resemble the exercise's are a slip, unless the reply is already done with those.
    done = {run.row.route for run in aligner.runs if run.row.role == "share" and run.end < members[0].start}
    rows = aligner.fits[members[0]] | aligner.fits[members[1]]
    return not any(aligner.fit(row, members) > 0.6 for row in rows if row.role != "score" or row.route not in done)
