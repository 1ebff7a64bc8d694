"""Find the passage that holds the prediction, and read it as last revised."""

from grader import limits
from grader.parsed import LeaderShare, Prediction, RankedOrder
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.prediction.leader import Guess, read_leader_share
from grader.reading.prediction.ranking import Ranking, read_ranking
from grader.transcript import Span

_LONGEST_PASSAGE = 700
_UP_FRONT = 400
_MOST_TRIES = 8


def read_prediction(options: Options, guessed: list[Ranking], arithmetic: list[Range]) -> Prediction:
    """The prediction of the last turn that starts over, or else of the conversation as a whole."""
    page, reader = options.page, _Reader(options, guessed, bool(arithmetic))
    first = arithmetic[0] if arithmetic else None
    for start, end in reversed(page.turns.within(0, len(page.text))[1:]):
        own = next((found for found in arithmetic if start <= found[0] < end), None)
        if first and start > first[0] and reader.predicts_afresh(start, own[0] if own else end, bool(own)):
            return reader.prediction((start, end), own or first, starts_over=bool(own))
    return reader.prediction((0, len(page.text)), first, starts_over=False)


class _Reader:
    def __init__(self, options: Options, guessed: list[Ranking], has_arithmetic: bool) -> None:
        self.options, self.page, self.guessed, self.has_arithmetic = options, options.page, guessed, has_arithmetic

    def predicts_afresh(self, start: int, end: int, has_arithmetic: bool) -> bool:
        page = self.page
        signs = sum(bool(page.find(cue, start, end)) for cue in (vocabulary.EXPECTATION, vocabulary.STARTING_OVER))
        if signs + has_arithmetic < 2:
            return False
        order, guess = self._passage(start, end)
        if order and order.is_full:
            return not page.in_sentence(vocabulary.LOOKING_BACK, order.start)
        if guess is None or page.find(vocabulary.OTHER_SCORES, start, end):
            return False
        return not page.in_sentence(vocabulary.LOOKING_BACK, guess.start)

    def prediction(self, scope: Range, arithmetic: Range | None, starts_over: bool) -> Prediction:
        page, (start, end) = self.page, scope
        begins = arithmetic[0] if arithmetic and arithmetic[0] > start else end
        order, guess = self._passage(start, self._before_the_working(start, begins) if begins < end else end)
        first_order, first_guess = order, guess
        has_predicted = bool(order or guess)
        if not (order and order.is_full and guess):
            for passage in _late_passages(page, begins, end, has_predicted):
                late_order, late_guess = self._passage(*passage)
                if late_order and (not order or len(late_order.slots) > len(order.slots)):
                    order, first_order = late_order, first_order or late_order
                guess, first_guess = guess or late_guess, first_guess or late_guess
        return Prediction(
            order=self._ranked(order, first_order or order) if order else None,
            leader_share=self._leader_share(guess, first_guess or guess) if guess else None,
            first_arithmetic=page.span(*arithmetic) if arithmetic else None,
            starts_over=starts_over,
        )

    def _ranked(self, order: Ranking, first: Ranking) -> RankedOrder:
        return RankedOrder(span=self._quote(order), slots=order.slots, first_stated=self._quote(first))

    def _leader_share(self, guess: Guess, first: Guess) -> LeaderShare:
        return LeaderShare(span=self._quote(guess), share=guess.share, first_stated=self._quote(first))

    def _before_the_working(self, start: int, begins: int) -> int:
        """The scores that label the first weights are no part of the prediction."""
        page = self.page
        opening = page.sentences.start(begins)
        return begins if page.find(vocabulary.EXPECTATION, opening, begins) else max(opening, start)

    def _quote(self, found: Ranking | Guess) -> Span:
        return self.page.quote(found.start, found.end)

    def _passage(self, start: int, end: int) -> tuple[Ranking | None, Guess | None]:
        """What the passage predicts, as last revised."""
        options, end = self.options, min(end, start + limits.PREDICTION_CHARACTERS)
        guess = read_leader_share(options, start, end)
        beside_a_guess = bool(guess and self._is_offered(start, guess.start))
        order = self._outright_order(start, end) or read_ranking(options, start, end, self.guessed, beside_a_guess)
        first_statement = min((found.start for found in (order, guess) if found), default=end)
        for revised_from in _revisions(self.page, first_statement, end):
            revision = read_ranking(options, revised_from, end, self.guessed)
            order = revision if revision and revision.is_full else order
            guess = read_leader_share(options, revised_from, end) or guess
        if order and not (order.is_full or self._is_offered(start, order.start)):
            order = None
        return order, guess if guess and (order or self._is_offered(start, guess.start)) else None

    def _outright_order(self, start: int, end: int) -> Ranking | None:
        """A full order given in the very sentence that predicts it needs no help from the talk around it."""
        page = self.page
        predicting = page.find(vocabulary.EXPECTATION, start, end) + page.find(vocabulary.ORDER_WILL_BE, start, end)
        for position, _ in sorted(predicting)[:_MOST_TRIES]:
            opening, closing = page.sentences.around(position)
            if len(self.options.by_value(self.options.given, position, min(closing, end))) >= len(self.options.given):
                order = read_ranking(self.options, max(opening, start), min(closing, end), self.guessed)
                if order and order.is_full:
                    return order
        return None

    def _is_offered(self, start: int, position: int) -> bool:
        """Whether a lone remark is put forward as an expectation, or up front with no working before it."""
        page, options = self.page, self.options
        sentence = page.sentences.around(position)
        if page.find(vocabulary.EXPECTATION, max(start - 200, position - _UP_FRONT), sentence[1]):
            return True
        equations = (each for each in page.formulas_within(0, position + 1) if len(each.terms) > 1)
        if position - start >= _UP_FRONT or any(each.terms[0].kind not in ("name", "vector") for each in equations):
            return False
        names_the_leader = page.find(vocabulary.FIRST_PLACE, *sentence) or options.by_value(options.given, *sentence)
        return self.has_arithmetic or bool(names_the_leader and page.find(vocabulary.LIKELIHOOD, *sentence))


def _revisions(page: Page, start: int, end: int) -> list[int]:
    corrections = [last for _, last in page.find(vocabulary.CORRECTION, start, end)]
    return sorted(corrections + [first for first, _ in page.turns.within(start, end)[1:]])[:_MOST_TRIES]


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
        block_end = page.blocks.end(position)
        if (page.is_heading(position) or page.prose[sentence[1] - 2] in ":)") and block_end - sentence[1] < 4:
            block_end = page.blocks.end(min(block_end + 1, len(page.text)))
        if block_end > start:
            passages.append((max(sentence[0], start), min(block_end, position + _LONGEST_PASSAGE, end)))
    return passages
