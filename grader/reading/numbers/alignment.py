"""Give each number its role: the steps of alignment, from the surest to the least sure."""

from decimal import Decimal

from grader.notation.numbers import Number, fraction, read_number
from grader.reading import vocabulary
from grader.reading.mentions import Mention, Role
from grader.reading.numbers.arrangement import REGULAR, Members, is_list, role_in_words
from grader.reading.numbers.attribution import BOTH, route_in_words
from grader.reading.numbers.rows import RIGHT, Row, Topic, fits, is_right_for_any, route_rows, solution_rows
from grader.reading.numbers.runs import Aligner, Run, adds_to_one
from grader.reading.numbers.strays import claim_strays
from grader.reading.numbers.totals import claim_right_totals, claim_wrong_totals
from grader.reading.page import Page
from grader.solution import Solution, work_route

_MOST_OWN_SCORES = 6
_BIGGEST_OWN_SCORE = 5000


def align(page: Page, mentions: list[Mention], solution: Solution, large_from: int) -> Aligner:
    rows = solution_rows(solution)
    _read_as_parts_of_a_whole(page, mentions, rows)
    aligner = Aligner(
        page, [each for each in mentions if each.number.value not in solution.large.given], rows, large_from
    )
    known = {solution.direct.given, solution.shifted.scores, solution.large.given}
    for scores in page.scores_asked_about:
        if len(scores) == aligner.size and scores not in known and not all(0 < each < 1 for each in scores):
            aligner.add_rows(_aside_rows(scores))
    aligner.claim_whole_runs()
    claim_right_totals(aligner)
    _take_labels_at_their_word(aligner)
    if _add_own_scores(aligner, solution.direct.given, known):
        aligner.claim_whole_runs()
        claim_right_totals(aligner)
    aligner.claim_flawed_runs()
    _claim_unfitting_runs(aligner)
    claim_strays(aligner)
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
        if (
            page.find(vocabulary.PER_HUNDRED, start - 100, end)
            if whole == 100
            else any(each.number.value == whole for each in nearby)
        ):
            for each in nearby:
                _read_as_part(each, whole, row, rows)


def _read_as_part(mention: Mention, whole: int, shares: Row, rows: tuple[Row, ...]) -> None:
    number, ruled_out = mention.number, ("exponent", "power", "word") if whole == 100 else ("exponent", "power")
    if number.value > 0 and mention.form not in ruled_out and not _is_known(number, rows):
        part = read_number(number.written, percent=True) if whole == 100 else fraction(number, read_number(str(whole)))
        if fits(part, rows).get(shares, (0,))[0] == RIGHT:
            mention.number, mention.form = part, "plain"


def _is_known(number: Number, rows: tuple[Row, ...]) -> bool:
    return number.is_percent or "/" in number.written or number.is_magnitude or is_right_for_any(fits(number, rows))


def _take_labels_at_their_word(aligner: Aligner) -> None:
    """Right values under the wrong name: weights given as "the shares", or one route's total as the other's."""
    page = aligner.page
    for run in aligner.runs:
        role, topic = run.row.role, run.row.topic
        if (
            role == "weight"
            and topic == "shifted"
            and page.last(vocabulary.THE_SHARES_ARE, run.start - 20, run.start) > run.start - 4
        ):
            if is_list(page, run.members) and not page.find(
                vocabulary.WEIGHT, page.clauses.start(run.start - 4), run.start
            ):
                role, topic = "share", "either"
        elif role == "total" and topic in BOTH and page.text.startswith(" for ", run.end):
            topic = route_in_words(page, run.end, min(page.clauses.end(run.start), run.end + 20)) or topic
        elif role == "total" and topic in BOTH:
            topic = _route_just_weighed(aligner, run) or topic
        if (role, topic) != (run.row.role, run.row.topic):
            run.row = next(row for row in aligner.rows if (row.role, row.topic) == (role, topic))
            for mention in run.members:
                mention.role = role


def _route_just_weighed(aligner: Aligner, total: Run) -> Topic | None:
    """The route whose list of weights this total directly follows, with its shares next."""
    before, after = aligner.between(total.start - 60, total.start)[-1:], aligner.between(total.end, total.end + 40)[:1]
    weights = next(
        (run for run in aligner.runs if before and run.members[-1] is before[0] and run.row.role == "weight"), None
    )
    is_in_sequence = weights and is_list(aligner.page, weights.members) and after and after[0].role == "share"
    return weights.row.topic if weights and is_in_sequence and weights.row.topic in BOTH else None


def _aside_rows(scores: tuple[Decimal, ...]) -> tuple[Row, ...]:
    as_given, shifted = (route_rows("aside", work_route(scores, shift)) for shift in (Decimal(0), max(scores)))
    return as_given + shifted[:-1]


def _add_own_scores(aligner: Aligner, given: tuple[Decimal, ...], known: set[tuple[Decimal, ...]]) -> bool:
    """Add rows for scores of the reply's own: the given ones less some other shift, or a side example."""
    added = 0
    for members in aligner.unclaimed_windows():
        scores = tuple(mention.number.value for mention in members)
        if scores in known or not all(map(_could_be_a_score, members)) or added == _MOST_OWN_SCORES:
            continue
        shifts = {before - after for before, after in zip(given, scores, strict=True)}
        if len(shifts) == 1 and abs(max(scores)) < 50:
            aligner.add_rows(route_rows("shifted", work_route(given, shifts.pop())))
        elif _is_a_side_example(aligner, members):
            aligner.add_rows(_aside_rows(scores))
        else:
            continue
        known.add(scores)
        added += 1
    return bool(added)


def _could_be_a_score(mention: Mention) -> bool:
    number = mention.number
    return (
        mention.form in ("plain", "exponent")
        and not number.is_percent
        and number.digits < 5
        and abs(number.value) < _BIGGEST_OWN_SCORE
    )


def _is_a_side_example(aligner: Aligner, members: Members) -> bool:
    page = aligner.page
    are_exponents = all(each.form == "exponent" for each in members)
    if (
        not (are_exponents or is_list(page, members))
        or adds_to_one(members)
        or any(each.number.digits > 3 for each in members)
    ):
        return False
    if (
        not are_exponents
        and all(0 < each.number.value <= 1 for each in members)
        and role_in_words(page, members[0]) in ("weight", "share")
    ):
        return False
    return not any(aligner.fit(row, members) > 0.6 for row in aligner.fits[members[0]] | aligner.fits[members[1]])


def _claim_unfitting_runs(aligner: Aligner) -> None:
    """Tidy runs that resemble nothing, but that the reply itself calls weights or shares of the route in hand."""
    for members in sorted(
        aligner.unclaimed_windows(), key=lambda members: (not adds_to_one(members), members[0].start)
    ):
        if role := _role_by_looks(aligner, members):
            topic = _topic_in_hand(aligner, members[0].start, role)
            if row := next(
                (row for row in aligner.rows if (row.role, row.topic, len(row.values)) == (role, topic, aligner.size)),
                None,
            ):
                aligner.claim(row, members)


def _role_by_looks(aligner: Aligner, members: Members) -> Role | None:
    page, form, numbers = aligner.page, members[0].form, [each.number for each in members]
    if any(each.role or each.form != form or (each.number.is_exact and each.number.value != 1) for each in members):
        return None
    if form in ("plain", "quotient") and adds_to_one(members):
        return "share"
    is_tidy = aligner.arrangement.regularity(members) == REGULAR or all(number.is_percent for number in numbers)
    if not is_tidy or sum(map(aligner.is_known, members)) > 1:
        return None
    role = role_in_words(page, members[0])
    if role == "share":
        return role if form in ("plain", "quotient") and all(0 <= number.value <= 1 for number in numbers) else None
    are_weights = (
        form in ("plain", "addend") and is_list(page, members) and not any(number.is_percent for number in numbers)
    )
    return role if role == "weight" and are_weights else None


def _topic_in_hand(aligner: Aligner, position: int, role: Role) -> Topic | None:
    """The route whose next step this would be, or none if the reply has moved on to something else."""
    page = aligner.page
    earlier = [run for run in aligner.runs if run.start < position and len(run.members) > 1]
    latest = max(earlier, key=lambda run: run.start, default=None)
    since = latest.start if latest else 0
    if page.find(vocabulary.OTHER_SCORES, max(since, position - 300), position) or page.is_example(position):
        return None
    is_new_turn = not page.turns.together(since, position)
    is_corrected = bool(page.find(vocabulary.CORRECTION, since, position))
    if (
        is_new_turn
        and route_in_words(page, page.sentences.start(position), position)
        and not page.in_sentence(vocabulary.LARGE_SCORES, position)
    ):
        return "either" if role == "share" else None
    if latest and latest.row.topic == "large":
        is_due = (
            page.in_sentence(vocabulary.LARGE_SCORES, position)
            if is_new_turn
            else is_corrected or latest.row.role not in (role, "share")
        )
        return "large" if is_due else None
    if since < aligner.large_from < position:
        return "large"
    if latest is None or (latest.row.topic, latest.row.role) == ("either", "score"):
        return "either" if role == "share" else "direct"
    if latest.row.topic == "aside":
        return None
    is_next_route = page.find(vocabulary.SHIFTED, latest.end, position) and all(
        run.row.topic != "shifted" for run in earlier
    )
    if role == "share":
        return "either" if latest.row.role != "share" or is_new_turn or is_corrected or is_next_route else None
    return "shifted" if is_next_route or latest.row.role == "score" else None
