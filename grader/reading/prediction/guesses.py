"""Keep the figures of a prediction apart from the working, and find where the arithmetic begins."""

import re
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.mentions import is_value_of_e
from grader.reading.numbers.runs import Run
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.prediction.ranking import Ranking

_FUSED_CELLS = re.compile(r"\.\d{3,}\.\d{3,}")
_PRECISE = 4


class Separated(NamedTuple):
    working: list[Run]
    guessed: list[Ranking]
    """The orders that guessed shares imply."""
    arithmetic: list[Range]


def separate_guesses(page: Page, runs: list[Run], options: Options) -> Separated:
    working: list[Run] = []
    guessed: list[Ranking] = []
    arithmetic: list[Range] = []
    for run in runs:
        has_begun = bool(arithmetic) and page.turns.together(arithmetic[-1][0], run.start)
        if run.row.role == "share" and _is_guessed(page, run, has_begun):
            for mention in run.members:
                mention.role = None
            by_size = sorted(run.members, key=lambda mention: -mention.number.value)
            guessed.append(Ranking(tuple(mention.slot or 0 for mention in by_size), run.start, run.end))
        elif has_begun or not _is_gap_reasoning(page, run, options):
            working.append(run)
            arithmetic += _worked_figures(run)[:1]
    return Separated(
        working, guessed, sorted(arithmetic + [match.span() for match in _FUSED_CELLS.finditer(page.text)])
    )


def _worked_figures(run: Run) -> list[Range]:
    """The members that nobody could write down without working something out."""
    if run.row.role == "score" or run.row.topic in ("aside", "large"):
        return []
    telling = [each for each in run.members if each.number.value != 1 and not is_value_of_e(each.number)]
    is_rough_share = run.row.role == "share" and all(each.number.digits < _PRECISE for each in telling)
    return [] if is_rough_share and not run.is_full else [(each.start, each.end) for each in telling]


def _is_guessed(page: Page, run: Run, has_begun: bool) -> bool:
    digits = max(mention.number.digits for mention in run.members)
    if digits >= _PRECISE or run.row.topic != "either":
        return False
    if has_begun:
        before = page.sentences.start(run.start), run.start
        return digits < 3 and page.last(vocabulary.EXPECTATION, *before) > page.last(vocabulary.LOOKING_BACK, *before)
    if not run.is_full:
        return True
    is_a_result = page.in_sentence(vocabulary.RESULT, run.start) or page.follows(vocabulary.DIRECT, run.start, reach=12)
    is_announced = digits == 3 and is_a_result and not page.in_sentence(vocabulary.EXPECTATION, run.start)
    is_a_correction = (
        digits == 3 and page.turns.number(run.start) and page.in_sentence(vocabulary.CORRECTION, run.start)
    )
    if is_announced or is_a_correction or page.in_sentence(vocabulary.EITHER_WAY, run.start):
        return False
    return page.has_any((vocabulary.EXPECTATION, vocabulary.LIKELIHOOD), page.previous_block(run.start), run.end)


def _is_gap_reasoning(page: Page, run: Run, options: Options) -> bool:
    """A rough power of a gap between scores, which may by chance also be a weight."""
    is_precise = any(each.number.digits >= _PRECISE and each.number.value != 1 for each in run.members)
    if run.row.role != "weight" or run.is_full or is_precise:
        return False
    start, end = page.sentences.around(run.start)
    speaks_of_gaps = bool(page.find(vocabulary.GAP, start - 150, end))
    is_no_weight = speaks_of_gaps or not page.find(vocabulary.WEIGHT, start, end)
    exponents = {each.exponent for each in run.members} - {None}
    if run.row.topic == "shifted":
        return is_no_weight
    if not exponents:
        return is_no_weight and len(run.members) == 1
    return speaks_of_gaps and exponents <= {left - right for left in options.given for right in options.given}
