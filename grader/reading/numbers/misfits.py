"""Tidy runs that resemble nothing, but that the reply itself calls weights or shares of the route in hand."""

from decimal import Decimal
from itertools import combinations, pairwise

from grader.reading import vocabulary
from grader.reading.numbers.arrangement import REGULAR, Members, is_list, role_in_words
from grader.reading.numbers.attribution import route_in_words
from grader.reading.numbers.rows import Topic
from grader.reading.numbers.runs import Aligner, adds_to_one
from grader.solution import Role


def claim_misfits(aligner: Aligner) -> None:
    rows = {(row.role, row.topic): row for row in reversed(aligner.rows) if len(row.values) == aligner.size}
    for members in sorted(aligner.unclaimed_windows(), key=lambda each: (not adds_to_one(each), each[0].start)):
        role = _role_by_looks(aligner, members)
        if role and (topic := _topic_in_hand(aligner, members[0].start, role)) and (role, topic) in rows:
            aligner.claim(rows[role, topic], members)


def claim_tied_misfits(aligner: Aligner) -> None:
    """Tied large scores may share one figure: "36.8% apiece, and 26.4% for the third"."""
    page, row = aligner.page, next(row for row in aligner.rows if (row.topic, row.role) == ("large", "share"))
    if not len(set(row.values)) == len(row.values) - 1 == 2 or any(run.row is row for run in aligner.runs):
        return
    for pair in pairwise(each for each in aligner.between(aligner.large_from, len(page.text)) if not each.role):
        is_tied = page.in_sentence(vocabulary.TIED, pair[0].start) and page.sentences.together(
            pair[0].start, pair[1].start
        )
        is_rounded = all(each.number.digits > 1 and each.form == "plain" for each in pair)
        if is_tied and is_rounded and adds_to_one((pair[0], *pair)) and not any(map(aligner.is_known, pair)):
            aligner.claim(row, pair)
            return


def claim_large_misfits(aligner: Aligner) -> None:
    """Beside a right large share, another percentage is a share too, unless it is several of them together."""
    page = aligner.page
    for run in [run for run in aligner.runs if (run.row.topic, run.row.role) == ("large", "share") and not run.is_full]:
        sums = [sum(some, Decimal(0)) for size in (2, 3) for some in combinations(run.row.values, size)]
        for each in aligner.between(*page.sentences.around(run.start)):
            number = each.number
            is_loose = not (each.role or aligner.is_known(each)) and number.is_percent and number.digits > 1
            if is_loose and each.form == "plain" and not any(map(number.agrees_with, sums)):
                aligner.claim(run.row, (each,))


def _role_by_looks(aligner: Aligner, members: Members) -> Role | None:
    page, form, numbers = aligner.page, members[0].form, [each.number for each in members]
    if max(number.value for number in numbers).adjusted() > 30:
        return None  # The direct weights of the large scores, which are checked as facts.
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
    are_weights = form in ("plain", "addend") and not any(number.is_percent for number in numbers)
    return role if role == "weight" and are_weights and is_list(page, members) else None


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
    names_large_scores = page.in_sentence(vocabulary.LARGE_SCORES, position)
    if is_new_turn and not names_large_scores and route_in_words(page, page.sentences.start(position), position):
        return "either" if role == "share" else None
    if latest and latest.row.topic == "large":
        is_due = names_large_scores if is_new_turn else is_corrected or latest.row.role not in (role, "share")
        return "large" if is_due else None
    opening = max(since, page.sentences.start(position))
    if since < aligner.large_from < position or any(opening < at < position for at in aligner.large_places):
        return "large"
    if latest is None or (latest.row.topic, latest.row.role) == ("either", "score"):
        return "either" if role == "share" else "direct"
    if latest.row.topic == "aside":
        return None
    has_shifted = any(run.row.topic == "shifted" for run in earlier)
    is_next_route = not has_shifted and page.find(vocabulary.SHIFTED, latest.end, position)
    if role == "share":
        return "either" if latest.row.role != "share" or is_new_turn or is_corrected or is_next_route else None
    return "shifted" if is_next_route or latest.row.role == "score" else None
