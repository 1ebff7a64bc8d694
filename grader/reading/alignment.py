"""Give each number its role: the steps of alignment, from the surest to the least sure."""

from decimal import Decimal

from grader.notation.numbers import Number, fraction, read_number
from grader.reading import vocabulary
from grader.reading.attribution import BOTH, route_in_words
from grader.reading.figures import Mention, is_value_of_e
from grader.reading.page import Page
from grader.reading.rows import RIGHT, Row, fits, route_rows, solution_rows
from grader.reading.runs import Aligner, Run, adds_to_one, is_list, role_in_words
from grader.solution import Solution, work_route

_TOTAL_TO_WEIGHTS = 450
_MOST_OWN_SCORES = 6


def align(page: Page, mentions: list[Mention], solution: Solution, large_from: int) -> Aligner:
    rows = solution_rows(solution)
    _read_as_parts_of_a_whole(page, mentions, rows)
    mentions = [each for each in mentions if each.number.value not in solution.large.given]
    aligner = Aligner(page, mentions, rows, large_from)
    for scores in page.scores_asked_about:
        if len(scores) == aligner.size and scores not in (solution.direct.given, solution.large.given, solution.shifted.scores) and not all(0 < each < 1 for each in scores):
            aligner.add_rows(_aside_rows(scores))
    aligner.claim_whole_runs()
    _claim_right_totals(aligner)
    _take_labels_at_their_word(aligner, rows)
    if _add_own_scores(aligner, solution):
        aligner.claim_whole_runs()
        _claim_right_totals(aligner)
    aligner.claim_flawed_runs()
    _claim_unfitting_runs(aligner, rows)
    aligner.claim_strays()
    _claim_wrong_totals(aligner)
    aligner.runs.sort(key=lambda run: run.start)
    return aligner


def _read_as_parts_of_a_whole(page: Page, mentions: list[Mention], rows: tuple[Row, ...]) -> None:
    """Under "Share (%)", or after "out of 10,000 draws", one whole serves a run of bare numbers."""
    for place, mention in enumerate(mentions):
        number = mention.number
        if not 25 < number.value <= 10_000 or number.digits < 2 or mention.form == "range" or _is_known(number, rows):
            continue
        start, end = page.blocks.around(mention.start)
        nearby = [each for each in mentions[max(place - 16, 0) : place + 17] if start <= each.start < end]
        whole = 10 ** (number.value.adjusted() + 1)
        row = next((row for row in rows if row.role == "share" and number.agrees_with(max(row.values) * whole)), None)
        is_said = page.find(vocabulary.PER_HUNDRED, start - 100, end) if whole == 100 else any(each.number.value == whole for each in nearby)
        if row is None or not is_said or (whole == 100 and page.is_in(vocabulary.NOT_A_VALUE, mention.start)):
            continue
        for each in nearby:
            if each.number.value > 0 and each.form not in ("exponent", "power") and not _is_known(each.number, rows):
                part = read_number(each.number.written, percent=True) if whole == 100 else fraction(each.number, read_number(str(whole)))
                if fits(part, rows).get(row, (0,))[0] == RIGHT and (each.form != "word" or whole > 100):
                    each.number, each.form = part, "plain"


def _is_known(number: Number, rows: tuple[Row, ...]) -> bool:
    is_a_share_already = number.is_percent or "/" in number.written or number.is_magnitude
    return is_a_share_already or any(quality == RIGHT for quality, _ in fits(number, rows).values())


def _claim_right_totals(aligner: Aligner) -> None:
    for mention in aligner.mentions:
        if mention.role or mention.number.digits < 2 or mention.number.value == 1 or mention.form in ("exponent", "power", "range"):
            continue
        rows = [row for row, (quality, _) in aligner.fits[mention].items() if row.role == "total" and quality == RIGHT]
        rows = [row for row in rows if row.topic != "large" or mention.start >= aligner.large_from]
        is_also_a_part = any(quality == RIGHT and row.role != "total" for row, (quality, _) in aligner.fits[mention].items())
        if rows and (not (is_also_a_part or mention.number.digits < 3) or _is_called_total(aligner.page, mention)):
            aligner.claim(rows[-1], (mention,), 1)


def _take_labels_at_their_word(aligner: Aligner, rows: tuple[Row, ...]) -> None:
    """Right values under the wrong name: weights given as "the shares", or one route's total as the other's."""
    page = aligner.page
    for run in aligner.runs:
        start, end = page.clauses.around(run.start)
        role, topic = run.row.role, run.row.topic
        if role == "weight" and topic == "shifted" and run.members[0].form == "plain" and is_list(page, run.members):
            is_called_shares = 0 <= run.start - page.last(vocabulary.THE_SHARES_ARE, start - 16, run.start) < 4
            if is_called_shares and not page.in_sentence(vocabulary.WEIGHT, run.start):
                role, topic = "share", "either"
        elif role == "total" and topic in BOTH and page.words(run.end, run.end + 5)[:1] == ["for"]:
            topic = route_in_words(page, run.end, min(end, run.end + 20)) or topic
        if (role, topic) != (run.row.role, run.row.topic):
            run.row = next(row for row in rows if (row.role, row.topic) == (role, topic))
            for mention in run.members:
                mention.role = role


def _is_called_total(page: Page, mention: Mention) -> bool:
    if mention.form in ("sum", "bottom"):
        return True
    if mention.name and mention.name.name.rstrip("'") in ("total", "Total", "sum", "Sum", "Z", "S", "T", "W") and not mention.name.index:
        return True
    start = max(page.lead_in(mention.start), mention.start - 45)
    cue = max(page.last(vocabulary.TOTAL, start, mention.start), page.last(vocabulary.DIVIDED_BY, start, mention.start))
    return cue >= 0 and "□" not in page.prose[cue : mention.start]


def _aside_rows(scores: tuple[Decimal, ...]) -> tuple[Row, ...]:
    return route_rows("aside", work_route(scores, Decimal(0))) + route_rows("aside", work_route(scores, max(scores)))[:3]


def _add_own_scores(aligner: Aligner, solution: Solution) -> bool:
    """Add rows for scores of the reply's own: the given ones less some other shift, or a side example."""
    given, known = solution.direct.given, {solution.shifted.scores, solution.direct.given, solution.large.given}
    plain = [each for each in aligner.mentions if each.role is None and each.form in ("plain", "exponent") and not each.number.is_percent and each.number.digits < 5]
    if len(plain) < aligner.size:
        return False
    added = 0
    for members in aligner.unclaimed_windows():
        scores = tuple(mention.number.value for mention in members)
        if scores in known or any(each not in plain or each.role for each in members) or max(map(abs, scores)) > 5000:
            continue
        shifts = {before - after for before, after in zip(given, scores, strict=True)}
        is_written_as_scores = is_list(aligner.page, members) or {each.form for each in members} == {"exponent"}
        resembles_a_row = any(aligner.fit(row, members) > 0.6 for row in aligner.fits[members[0]] | aligner.fits[members[1]])
        if len(shifts) == 1 and abs(max(scores)) < 50:
            rows = route_rows("shifted", work_route(given, shifts.pop()))
        elif is_written_as_scores and not resembles_a_row and not adds_to_one(members) and _look_like_scores(aligner.page, members):
            rows = _aside_rows(scores)
        else:
            continue
        known.add(scores)
        aligner.add_rows(rows)
        added += 1
        if added == _MOST_OWN_SCORES:
            break
    return bool(added)


def _look_like_scores(page: Page, members: tuple[Mention, ...]) -> bool:
    is_called_otherwise = members[0].form == "plain" and role_in_words(page, members[0]) in ("weight", "share")
    are_fractions = all(0 < each.number.value <= 1 for each in members)
    return all(each.number.digits < 4 for each in members) and not (is_called_otherwise and are_fractions)


def _claim_unfitting_runs(aligner: Aligner, rows: tuple[Row, ...]) -> None:
    """Tidy runs that resemble nothing, but that the reply itself calls weights or shares of the route in hand."""
    page = aligner.page
    for members in sorted(aligner.unclaimed_windows(), key=lambda members: (not adds_to_one(members), members[0].start)):
        forms = {mention.form for mention in members}
        if any(each.role or (each.number.is_exact and each.number.value != 1) for each in members) or len(forms) > 1:
            continue
        if aligner.regularity(members) < 0.5 and not (adds_to_one(members) or all(each.number.is_percent for each in members)):
            continue
        if sum(any(quality == RIGHT for quality, _ in aligner.fits[each].values()) for each in members) > 1 and not adds_to_one(members):
            continue
        role = role_in_words(page, members[0])
        if forms <= {"plain", "quotient"} and (adds_to_one(members) or (role == "share" and all(0 <= each.number.value <= 1 for each in members))):
            role = "share"
        elif not (role == "weight" and forms <= {"plain", "addend"} and is_list(page, members) and not any(each.number.is_percent for each in members)):
            continue
        topic = _topic_in_hand(aligner, members[0].start, role)
        row = next((row for row in rows if row.role == role and row.topic == topic), None)
        if row:
            aligner.claim(row, members, 0)


def _topic_in_hand(aligner: Aligner, position: int, role: str) -> str:
    """The route whose next step this would be, or nothing if the reply has moved on to something else."""
    page = aligner.page
    earlier = [run for run in aligner.runs if run.start < position and len(run.members) > 1]
    latest = max(earlier, key=lambda run: run.start, default=None)
    since = latest.start if latest else 0
    if page.find(vocabulary.OTHER_SCORES, max(since, position - 300), position) or page.is_example(position):
        return ""
    if page.turns.number(position) != page.turns.number(since) and latest and latest.row.topic == "large":
        return "large" if page.in_sentence(vocabulary.LARGE_SCORES, position) else ""
    if since < aligner.large_from < position or (latest and latest.row.topic == "large"):
        is_done = latest and latest.row.topic == "large" and latest.row.role in (role, "share")
        return "" if is_done and not page.find(vocabulary.CORRECTION, since, position) else "large"
    if latest is None or (latest.row.topic == "either" and latest.row.role == "score"):
        return "either" if role == "share" else "direct"
    if latest.row.topic == "aside":
        return ""
    is_redone = page.turns.number(since) != page.turns.number(position) or page.find(vocabulary.CORRECTION, since, position)
    is_next_route = page.find(vocabulary.SHIFTED, latest.end, position) and not any(run.row.topic == "shifted" for run in earlier)
    if role == "share":
        return "either" if latest.row.role != "share" or is_redone or is_next_route else ""
    return "shifted" if is_next_route or latest.row.role == "score" else ""


def _claim_wrong_totals(aligner: Aligner) -> None:
    """A number that the reply calls the total, or that stands alone between a route's weights and its shares."""
    weights = [run for run in aligner.runs if run.row.role == "weight" and len(run.members) > 1]
    for mention in aligner.mentions:
        number = mention.number
        if mention.role or mention.form not in ("plain", "sum", "bottom") or not _could_be_a_total(number) or number.value == sum(aligner.rows[0].values):
            continue
        nearby = [run for run in weights if _is_total_of(aligner, mention, run)]
        rows = [route_rows(run.row.topic, run.row.route)[2] for run in nearby]
        if not rows and mention.form == "plain" and _is_called_total(aligner.page, mention):
            rows = [row for row in aligner.fits[mention] if row.role == "total"]
        if rows := [row for row in rows if row.values[0] / 12 < number.value < row.values[0] * 12]:
            aligner.claim(min(rows, key=lambda row: abs((row.values[0] / number.value).ln())), (mention,), 0)


def _could_be_a_total(number: Number) -> bool:
    is_sum_of_shares = abs(number.value - 1) < Decimal("0.0011")
    is_a_count = number.is_exact and (number.value < 1000 or number.digits < 2)
    return number.value > 0 and not (number.is_percent or number.is_magnitude or is_a_count or is_sum_of_shares or is_value_of_e(number))


def _is_total_of(aligner: Aligner, mention: Mention, weights: Run) -> bool:
    if mention.form == "bottom":
        return all(each.form == "top" for each in weights.members) and any(0 <= mention.start - each.end < 4 for each in weights.members)
    if mention.form == "sum":
        return weights.members[-1].form == "addend" and 0 <= mention.start - weights.end < 8
    if not weights.start - 150 < mention.start < weights.end + _TOTAL_TO_WEIGHTS:
        return False
    is_at_the_foot = mention in aligner.heads and aligner.heads[mention] == aligner.heads.get(weights.members[-1])
    if is_at_the_foot or _is_called_total(aligner.page, mention):
        return True
    between = [each for each in aligner.mentions if weights.end <= each.start < mention.end + 120]
    return len(between) > 1 and between[0] is mention and between[1].role == "share" and mention.start - weights.end < 80
