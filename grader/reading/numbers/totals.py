"""Tell which numbers are given as the total of a route's weights."""

from decimal import Decimal
from itertools import permutations

from grader.notation.numbers import Number
from grader.reading import vocabulary
from grader.reading.mentions import Mention, is_value_of_e
from grader.reading.numbers.attribution import BOTH, route_in_words
from grader.reading.numbers.rows import RIGHT, Row, route_rows
from grader.reading.numbers.runs import FORMS_RULED_OUT, Aligner, Run
from grader.reading.page import MATH, Page

_BEFORE_THE_WEIGHTS, _AFTER_THE_WEIGHTS = 150, 450
_MOST_TIMES_OUT = 12


def claim_right_totals(aligner: Aligner) -> None:
    for mention in aligner.mentions:
        number = mention.number
        if mention.role or number.digits < 2 or number.value == 1 or mention.form in FORMS_RULED_OUT["total"]:
            continue
        right = [row for row, (quality, _) in aligner.fits[mention].items() if quality == RIGHT]
        could_be_large = mention.start >= aligner.large_from or number.digits > 3
        totals = [row for row in right if row.role == "total" and (row.topic != "large" or could_be_large)]
        could_be_chance = number.digits < 3 or any(row.role != "total" for row in right)
        if totals and (not could_be_chance or _is_called_total(aligner.page, mention)):
            aligner.claim(totals[-1], (mention,))


def claim_wrong_totals(aligner: Aligner) -> None:
    """A number that the reply calls the total, or that stands where one belongs."""
    weights = [run for run in aligner.runs if run.row.role == "weight" and len(run.members) > 1]
    for mention in aligner.mentions:
        number = mention.number
        if mention.role or mention.form not in ("plain", "sum", "bottom") or not _could_be_a_total(number, aligner):
            continue
        rows = [route_rows(run.row.topic, run.row.route)[2] for run in weights if _is_total_of(aligner, mention, run)]
        if not rows and mention.form == "plain" and _is_called_total(aligner.page, mention):
            rows = [row for row in aligner.fits[mention] if row.role == "total"] or _totals_lacking(aligner, mention)
        times_out = {row: max(row.values[0] / number.value, number.value / row.values[0]) for row in rows}
        row = min(rows, key=times_out.__getitem__, default=None)
        if row and times_out[row] < _MOST_TIMES_OUT and not _is_something_else(aligner, mention, row):
            aligner.claim(row, (mention,))


def _is_something_else(aligner: Aligner, mention: Mention, total: Row) -> bool:
    """A ratio of two weights, a change in the total, or a sum on the way to the right one."""
    page, number, weights = aligner.page, mention.number, total.route.weights
    if page.follows(vocabulary.CHANGES_BY, mention.start, reach=8):
        return True
    if number.digits > 2 and any(
        number.agrees_with(left / right) for left, right in permutations(weights, 2) if right != 1
    ):
        return True
    is_completed = any(
        run.row is total and mention.end < run.start < page.sentences.end(mention.start) for run in aligner.runs
    )
    return is_completed and any(number.agrees_with(left + right) for left, right in permutations(weights, 2))


def _totals_lacking(aligner: Aligner, mention: Mention) -> list[Row]:
    """Where no weights are shown, a total is that of a route still without one, if it names it or leads to shares."""
    page, following = aligner.page, tuple(aligner.between(mention.end, mention.end + 60)[:1])
    shares = (run for run in aligner.runs if (run.row.topic, run.row.role) == ("either", "share"))
    named = route_in_words(page, max(page.clauses.start(mention.start), mention.start - 24), mention.start)
    is_about_large_scores = mention.start > aligner.large_from
    topics = BOTH if any(run.members[:1] == following for run in shares) else () if is_about_large_scores else (named,)
    stated = {run.row for run in aligner.runs}
    return [row for row in aligner.rows if row.role == "total" and row.topic in topics and row not in stated]


def _is_called_total(page: Page, mention: Mention) -> bool:
    name = mention.name
    if mention.form in ("sum", "bottom") or (
        name and (name.kind == "sum" or (not name.index and name.name.rstrip("'") in vocabulary.TOTAL_NAMES))
    ):
        return True
    if page.text.endswith("| / ", 0, mention.start):
        return True  # The head of a column of shares.
    start = max(page.lead_in(mention.start), mention.start - 45)
    cue = max(page.last(vocabulary.TOTAL, start, mention.start), page.last(vocabulary.DIVIDED_BY, start, mention.start))
    return cue >= 0 and MATH not in page.prose[cue : mention.start]


def _could_be_a_total(number: Number, aligner: Aligner) -> bool:
    sums_the_shares = any(abs(number.value / whole - 1) < Decimal("0.0011") for whole in (1, 100))
    is_another_sum = sums_the_shares or number.value == sum(aligner.rows[0].values)
    is_a_count = number.is_exact and (number.value < 1000 or number.digits < 2)
    if number.value in aligner.rows[0].values:
        return False
    return number.value > 0 and not (
        number.is_percent or number.is_magnitude or is_a_count or is_another_sum or is_value_of_e(number)
    )


def _is_total_of(aligner: Aligner, mention: Mention, weights: Run) -> bool:
    if not weights.start - _BEFORE_THE_WEIGHTS < mention.start < weights.end + _AFTER_THE_WEIGHTS:
        return False
    if mention.form == "bottom":
        are_tops = all(each.form == "top" for each in weights.members)
        return are_tops and any(0 <= mention.start - each.end < 4 for each in weights.members)
    if mention.form == "sum":
        return weights.members[-1].form == "addend" and 0 <= mention.start - weights.end < 8
    heads = aligner.arrangement.heads
    is_at_the_foot = mention in heads and heads[mention] == heads.get(weights.members[-1])
    return is_at_the_foot or _is_called_total(aligner.page, mention) or _fills_the_gap(aligner, mention, weights)


def _fills_the_gap(aligner: Aligner, mention: Mention, weights: Run) -> bool:
    """Whether this is the next loose number after weights that have no total yet."""
    if (
        not weights.is_whole
        or not 0 <= mention.start - weights.end < 90
        or aligner.page.is_in(vocabulary.NOT_A_VALUE, mention.start)
    ):
        return False
    reach = range(weights.start - _BEFORE_THE_WEIGHTS, weights.end + _AFTER_THE_WEIGHTS)
    has_a_total = any(
        run.row.role == "total" and run.row.route is weights.row.route and run.start in reach for run in aligner.runs
    )
    passed = [
        each
        for each in aligner.between(weights.end, mention.start)
        if not each.role and _could_be_a_total(each.number, aligner)
    ]
    return not (has_a_total or passed or mention.number.value < max(each.number.value for each in weights.members) / 3)
