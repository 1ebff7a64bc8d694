"""Weights and shares that are in no even run, as in rambling prose or a correction of one figure."""

from decimal import Decimal
from itertools import pairwise

from grader.reading import vocabulary
from grader.reading.corrections import may_correct_itself
from grader.reading.mentions import Mention, is_value_of_e
from grader.reading.numbers.arrangement import FURTHEST_NEIGHBOUR, role_in_words
from grader.reading.numbers.rows import RIGHT, Row
from grader.reading.numbers.runs import FORMS_RULED_OUT, Aligner, Run

_LONG_ODDS = Decimal("0.02")
_BESIDE = 25


def claim_strays(aligner: Aligner) -> None:
    """Gather right values that stand near each other, then complete a run that lacks only its wrong member."""
    groups: dict[Row, list[Mention]] = {}
    for mention in aligner.mentions:
        row = None if mention.role else _likeliest_row(aligner, mention)
        if row is None:
            continue
        group = groups.setdefault(row, [])
        if group and _starts_anew(aligner, row, group, mention):
            aligner.claim(row, tuple(group))
            group.clear()
        group.append(mention)
    for row, group in groups.items():
        aligner.claim(row, tuple(group))
    for run in aligner.runs:
        if len(run.members) == len(run.row.values) - 1 > 1 and not run.is_whole and (odd := _odd_one_out(aligner, run)):
            run.take(tuple(sorted((*run.members, odd), key=lambda mention: mention.start)))


def claim_replacements(aligner: Aligner) -> None:
    """In "it should be 0.0329, not 0.0293", the new figure takes the place of the one that it denies."""
    page = aligner.page
    for new, denied in pairwise(aligner.mentions) if may_correct_itself(page) else ():
        if new.role or new.number.is_exact or page.words(new.end, denied.start) not in ([",", "not"], ["not"]):
            continue
        for run in reversed([run for run in aligner.runs if run.end < new.start and run.row.role != "score"]):
            written = [each.number.written for each in run.members]
            if denied.number.written in written:
                new.slot = aligner.match(run.row, run.members)[written.index(denied.number.written)][1]
                aligner.claim(run.row, (new,))
                break


def _starts_anew(aligner: Aligner, row: Row, group: list[Mention], mention: Mention) -> bool:
    repeats_a_slot = any(slot is None for _, slot in aligner.match(row, (*group, mention)))
    return repeats_a_slot or mention.start - group[-1].end > FURTHEST_NEIGHBOUR


def _likeliest_row(aligner: Aligner, mention: Mention) -> Row | None:
    number, is_large = mention.number, mention.start >= aligner.large_from
    if mention.form == "plain" and aligner.page.is_in(vocabulary.RATIO, mention.start):
        return None
    if mention.exponent is not None:
        topics = ("large", "shifted", "direct") if is_large else ("direct", "shifted")
        owners = [row for row in aligner.rows if row.role == "weight" and mention.exponent in row.route.scores]
        return next((row for topic in topics for row in owners if row.topic == topic), None)
    # "1 in 113" can only be meant as a share, even when it is ten times out.
    is_long_odds = number.written.startswith("1/") and number.value < _LONG_ODDS
    rows = [
        row
        for row, (quality, _) in aligner.fits[mention].items()
        if (quality == RIGHT and row.role in ("weight", "share")) or (is_long_odds and row.role == "share")
        if mention.form not in FORMS_RULED_OUT[row.role] and (is_large or row.topic != "large")
    ]
    is_a_score = (
        mention.form == "word"
        or not number.value
        or (mention.form == "plain" and number.value in aligner.rows[0].values)
    )
    if not rows or (is_a_score and number.value != 1):
        return None
    role = "weight" if mention.form in ("power", "top", "addend") else role_in_words(aligner.page, mention)
    if number.is_exact and number.digits < 2 and (role != "weight" or mention.form == "top"):
        return None
    return max(rows, key=lambda row: (row.role == role, (row.topic == "large") == is_large, row.role == "share"))


def _odd_one_out(aligner: Aligner, run: Run) -> Mention | None:
    """The one number beside a run that is written like its members and is right for nothing."""
    page, model = aligner.page, run.members[0]
    odd = [
        each
        for each in aligner.between(page.sentences.start(run.start), page.sentences.end(run.end - 1))
        if each.role is None and each.form == model.form and each.exponent is None
        if each.number.is_percent == model.number.is_percent and not each.number.is_exact and each.number.value > 0
        if not (aligner.is_known(each) or is_value_of_e(each.number))
    ]
    if (
        len(odd) != 1
        or aligner.has_rival(run.row, run.members)
        or page.in_sentence(vocabulary.EXPECTATION, odd[0].start)
    ):
        return None
    if run.row.role == "weight":
        return odd[0] if run.start - _BESIDE < odd[0].start < run.end + _BESIDE else None
    return odd[0] if odd[0].number.value < 1 else None
