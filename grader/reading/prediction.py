"""Find the prediction and the first arithmetic, and keep the figures of the one apart from the other."""

import re

from grader import limits
from grader.parsed import LeaderShare, Prediction, RankedOrder
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.figures import is_value_of_e
from grader.reading.leader import Guess, read_leader_share
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.ranking import Ranking, read_ranking
from grader.reading.runs import Run
from grader.transcript import Span

_FUSED_CELLS = re.compile(r"\.\d{3,}\.\d{3,}")
_PRECISE = 4
_LONGEST_PASSAGE = 700


def separate_guesses(page: Page, runs: list[Run], options: Options) -> tuple[list[Run], list[Ranking], list[Range]]:
    """The runs that are working rather than guesswork, the orders that guessed shares imply, and where each piece of arithmetic stands."""
    working: list[Run] = []
    guessed: list[Ranking] = []
    arithmetic: list[Range] = []
    for run in runs:
        has_begun = bool(arithmetic) and page.turns.number(arithmetic[-1][0]) == page.turns.number(run.start)
        if run.row.role == "share" and _is_guessed(page, run, has_begun):
            for mention in run.members:
                mention.role = None
            by_size = sorted(run.members, key=lambda mention: -mention.number.value)
            guessed.append(Ranking(tuple(mention.slot or 0 for mention in by_size), run.start, run.end))
            continue
        if not has_begun and _is_gap_reasoning(page, run, options):
            continue
        working.append(run)
        telling = [each for each in run.members if each.number.value != 1 and not is_value_of_e(each.number)]
        is_result = (
            run.row.role != "share"
            or len(run.members) == len(run.row.values)
            or any(each.number.digits >= _PRECISE for each in telling)
        )
        if run.row.role != "score" and run.row.topic not in ("aside", "large") and telling and is_result:
            arithmetic.append((telling[0].start, telling[0].end))
    return working, guessed, sorted(arithmetic + [match.span() for match in _FUSED_CELLS.finditer(page.text)])


def _is_guessed(page: Page, run: Run, has_begun: bool) -> bool:
    digits = max(mention.number.digits for mention in run.members)
    if digits >= _PRECISE or run.row.topic != "either":
        return False
    if has_begun:
        start = page.sentences.around(run.start)[0]
        return digits < 3 and page.last(vocabulary.EXPECTATION, start, run.start) > page.last(
            vocabulary.LOOKING_BACK, start, run.start
        )
    heading = page.blocks.around(max(page.blocks.around(run.start)[0] - 3, 0))[0]
    cues = vocabulary.EXPECTATION, vocabulary.LIKELIHOOD
    is_announced = page.in_sentence(vocabulary.EITHER_WAY, run.start) or (
        digits == 3
        and not page.in_sentence(vocabulary.EXPECTATION, run.start)
        and page.in_sentence(vocabulary.RESULT, run.start)
    )
    return len(run.members) < len(run.row.values) or (
        not is_announced and any(page.find(cue, heading, run.end) for cue in cues)
    )


def _is_gap_reasoning(page: Page, run: Run, options: Options) -> bool:
    """A rough power of a gap between scores, which may by chance also be a weight."""
    if (
        run.row.role != "weight"
        or len(run.members) == len(run.row.values)
        or any(each.number.digits > 3 for each in run.members)
    ):
        return False
    gaps = {left - right for left in options.given for right in options.given}
    start, end = page.sentences.around(run.start)
    speaks_of_gaps = page.find(vocabulary.GAP, start - 150, end)
    if run.row.topic == "shifted":
        return bool(speaks_of_gaps) or not page.find(vocabulary.WEIGHT, start, end)
    if all(each.exponent is None for each in run.members):
        return len(run.members) == 1 and (bool(speaks_of_gaps) or not page.find(vocabulary.WEIGHT, start, end))
    return bool(speaks_of_gaps) and all(each.exponent is None or each.exponent in gaps for each in run.members)


def read_prediction(options: Options, guessed: list[Ranking], arithmetic: list[Range]) -> Prediction:
    page, reader = options.page, _Reader(options, guessed, bool(arithmetic))
    first = arithmetic[0] if arithmetic else None
    for start, end in reversed(page.turns.within(0, len(page.text))[1:]):
        own = next((found for found in arithmetic if start <= found[0] < end), None)
        if (
            first
            and start > first[0]
            and reader.predicts_afresh(start, own[0] if own else end, has_arithmetic=bool(own))
        ):
            return reader.prediction((start, end), own or first, starts_over=bool(own))
    return reader.prediction((0, len(page.text)), first, starts_over=False)


class _Reader:
    def __init__(self, options: Options, guessed: list[Ranking], has_arithmetic: bool) -> None:
        self.options, self.page, self.guessed, self.has_arithmetic = options, options.page, guessed, has_arithmetic

    def predicts_afresh(self, start: int, end: int, has_arithmetic: bool) -> bool:
        page = self.page
        signs = (
            page.find(vocabulary.EXPECTATION, start, end),
            page.find(vocabulary.STARTING_OVER, start, end),
            has_arithmetic,
        )
        if sum(map(bool, signs)) < 2:
            return False
        order, guess = self._passage(start, end)
        if order and len(order.slots) > 1:
            return not page.in_sentence(vocabulary.LOOKING_BACK, order.start)
        return bool(
            guess
            and not page.in_sentence(vocabulary.LOOKING_BACK, guess.start)
            and not page.find(vocabulary.OTHER_SCORES, start, end)
        )

    def prediction(self, scope: Range, arithmetic: Range | None, starts_over: bool) -> Prediction:
        page, (start, end) = self.page, scope
        begins = arithmetic[0] if arithmetic and arithmetic[0] > start else end
        order, guess = self._passage(start, self._before_the_working(start, begins))
        first_order, first_guess = order, guess
        has_predicted = bool(order or guess)
        if not (order and len(order.slots) > 1 and guess):
            for passage in _late_passages(page, begins, end, has_predicted):
                late_order, late_guess = self._passage(*passage)
                if late_order and (not order or len(late_order.slots) > len(order.slots)):
                    order, first_order = late_order, first_order or late_order
                guess, first_guess = guess or late_guess, first_guess or late_guess
        return Prediction(
            order=RankedOrder(
                span=self._quote(order), slots=order.slots, first_stated=self._quote(first_order or order)
            )
            if order
            else None,
            leader_share=LeaderShare(
                span=self._quote(guess), share=guess.share, first_stated=self._quote(first_guess or guess)
            )
            if guess
            else None,
            first_arithmetic=page.span(*arithmetic) if arithmetic else None,
            starts_over=starts_over,
        )

    def _before_the_working(self, start: int, begins: int) -> int:
        """The scores that label the first weights are no part of the prediction."""
        page = self.page
        opening = page.sentences.around(begins)[0]
        return begins if page.find(vocabulary.EXPECTATION, opening, begins) else max(opening, start)

    def _quote(self, found: Ranking | Guess) -> Span:
        return self.page.quote(found.start, found.end)

    def _passage(self, start: int, end: int) -> tuple[Ranking | None, Guess | None]:
        """What the passage predicts, as last revised."""
        page, options = self.page, self.options
        end = min(end, start + limits.PREDICTION_CHARACTERS)
        guess = read_leader_share(options, start, end)
        order = self._outright_order(start, end) or read_ranking(
            options, start, end, self.guessed, beside_a_guess=bool(guess and self._is_offered(start, guess.start))
        )
        first_statement = min((found.start for found in (order, guess) if found), default=end)
        corrections = [last for _, last in page.find(vocabulary.CORRECTION, first_statement, end)]
        for revised_from in sorted(corrections + [first for first, _ in page.turns.within(first_statement, end)[1:]])[
            :8
        ]:
            order = _revised(order, read_ranking(options, revised_from, end, self.guessed))
            guess = read_leader_share(options, revised_from, end) or guess
        if order and len(order.slots) == 1 and not self._is_offered(start, order.start):
            order = None
        if guess and not (order or self._is_offered(start, guess.start)):
            guess = None
        return order, guess

    def _outright_order(self, start: int, end: int) -> Ranking | None:
        """A full order given in the very sentence that predicts it needs no help from the talk around it."""
        page = self.page
        for position, _ in sorted(
            page.find(vocabulary.EXPECTATION, start, end) + page.find(vocabulary.ORDER_WILL_BE, start, end)
        )[:6]:
            opening, closing = page.sentences.around(position)
            if len(self.options.by_value(self.options.given, position, min(closing, end))) >= len(self.options.given):
                order = read_ranking(self.options, max(opening, start), min(closing, end), self.guessed)
                if order and len(order.slots) > 1:
                    return order
        return None

    def _is_offered(self, start: int, position: int) -> bool:
        """Whether a lone remark is put forward as an expectation, or up front with no working before it."""
        page = self.page
        if page.find(vocabulary.EXPECTATION, max(start - 200, position - 400), page.sentences.around(position)[1]):
            return True
        is_worked_out = any(
            len(formula.terms) > 1 and formula.terms[0].kind not in ("name", "vector")
            for formula in page.formulas_within(0, position + 1)
        )
        is_about_the_leader = page.in_sentence(vocabulary.FIRST_PLACE, position) or self.options.by_value(
            self.options.given, *page.sentences.around(position)
        )
        return (
            position - start < 400
            and not is_worked_out
            and (
                self.has_arithmetic or (page.in_sentence(vocabulary.LIKELIHOOD, position) and bool(is_about_the_leader))
            )
        )


def _revised(order: Ranking | None, revision: Ranking | None) -> Ranking | None:
    return revision if revision and len(revision.slots) > 1 else order


def _late_passages(page: Page, start: int, end: int, has_predicted: bool) -> list[Range]:
    """Stretches after the arithmetic that are offered as a prediction."""
    passages: list[Range] = []
    for position, _ in page.find(vocabulary.EXPECTATION, start - 200, end)[:20]:
        sentence = page.sentences.around(position)
        if passages and position < passages[-1][1] - 40:
            continue
        if position > start and has_predicted and page.find(vocabulary.LOOKING_BACK, *sentence):
            continue
        if position > start and page.find(vocabulary.OTHER_SCORES, sentence[0] - 40, position):
            continue
        block_end = page.blocks.around(position)[1]
        if (page.is_heading(position) or page.prose[sentence[1] - 2] in ":)") and block_end - sentence[1] < 4:
            block_end = page.blocks.around(min(block_end + 1, len(page.text)))[1]
        if block_end > start:
            passages.append((max(sentence[0], start), min(block_end, position + _LONGEST_PASSAGE, end)))
    return passages
