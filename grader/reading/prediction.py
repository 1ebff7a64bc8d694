"""Find the prediction and the first arithmetic, and keep the figures of the one apart from the other."""

from grader.parsed import LeaderShare, Prediction, RankedOrder
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.leader import Guess, read_leader_share
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.ranking import Ranking, read_ranking
from grader.reading.runs import Run
from grader.transcript import Span

_PRECISE = 4
_LONGEST_PASSAGE = 700


def separate_guesses(page: Page, runs: list[Run], options: Options) -> tuple[list[Run], list[Range]]:
    """The runs that are working rather than guesswork, and where each piece of arithmetic stands."""
    working: list[Run] = []
    arithmetic: list[Range] = []
    for run in runs:
        has_begun = bool(arithmetic) and page.turns.number(arithmetic[-1][0]) == page.turns.number(run.start)
        if run.row.role == "share" and _is_guessed(page, run, has_begun):
            for mention in run.members:
                mention.role = None
            continue
        if not has_begun and _is_gap_reasoning(page, run, options):
            continue
        working.append(run)
        telling = [each for each in run.members if each.number.value != 1 and not each.number.written.startswith("2.7")]
        is_result = run.row.role != "share" or len(run.members) == len(run.row.values) or any(each.number.digits >= _PRECISE for each in telling)
        if run.row.role != "score" and run.row.topic not in ("aside", "large") and telling and is_result:
            arithmetic.append((telling[0].start, telling[0].end))
    return working, sorted(arithmetic)


def _is_guessed(page: Page, run: Run, has_begun: bool) -> bool:
    digits = max(mention.number.digits for mention in run.members)
    if digits >= _PRECISE or run.row.topic != "either":
        return False
    if has_begun:
        start = page.sentences.around(run.start)[0]
        return digits < 3 and page.last(vocabulary.EXPECTATION, start, run.start) > page.last(vocabulary.LOOKING_BACK, start, run.start)
    heading = page.blocks.around(max(page.blocks.around(run.start)[0] - 3, 0))[0]
    cues = vocabulary.EXPECTATION, vocabulary.LIKELIHOOD
    is_announced = page.in_sentence(vocabulary.EITHER_WAY, run.start) or (digits == 3 and not page.in_sentence(vocabulary.EXPECTATION, run.start) and page.in_sentence(vocabulary.RESULT, run.start))
    return len(run.members) < len(run.row.values) or (not is_announced and any(page.find(cue, heading, run.end) for cue in cues))


def _is_gap_reasoning(page: Page, run: Run, options: Options) -> bool:
    """A rough power of a gap between scores, which may by chance also be a weight."""
    if run.row.role != "weight" or len(run.members) == len(run.row.values) or any(each.number.digits > 3 for each in run.members):
        return False
    gaps = {left - right for left in options.given for right in options.given}
    start, end = page.sentences.around(run.start)
    speaks_of_gaps = page.find(vocabulary.GAP, start - 150, end)
    if run.row.topic == "shifted":
        return bool(speaks_of_gaps) or not page.find(vocabulary.WEIGHT, start, end)
    if all(each.exponent is None for each in run.members):
        return bool(speaks_of_gaps) or not page.find(vocabulary.WEIGHT, start, end)
    return bool(speaks_of_gaps) and all(each.exponent is None or each.exponent in gaps for each in run.members)


def read_prediction(page: Page, options: Options, arithmetic: list[Range]) -> Prediction:
    turns = [turn for turn in page.turns.within(0, len(page.text))]
    first_work = arithmetic[0][0] if arithmetic else len(page.text)
    for start, end in reversed(turns[1:]):
        own = next((found for found in arithmetic if start <= found[0] < end), None)
        if start > first_work and page.find(vocabulary.EXPECTATION, start, own[0] if own else end):
            order, guess = _read_passage(options, start, own[0] if own else end, is_late=False)
            if (order or guess) and not _is_about_other_scores(page, start, own[0] if own else end, order):
                if own or page.find(vocabulary.STARTING_OVER, start, end):
                    return _prediction(page, options, (start, end), own, starts_over=bool(own))
    return _prediction(page, options, (0, len(page.text)), arithmetic[0] if arithmetic else None, starts_over=False)


def _is_about_other_scores(page: Page, start: int, end: int, order: Ranking | None) -> bool:
    return (order is None or len(order.slots) < 2) and bool(page.find(vocabulary.OTHER_SCORES, start, end))


def _prediction(page: Page, options: Options, scope: Range, arithmetic: Range | None, starts_over: bool) -> Prediction:
    start, end = scope
    begins = arithmetic[0] if arithmetic else end
    order, guess = _read_passage(options, start, begins, is_late=False)
    first_order, first_guess = order, guess
    size = len(options.given)
    if not (order and len(order.slots) == size and guess):
        has_predicted = bool(order or guess)
        for passage in _late_passages(page, begins, end, has_predicted):
            late_order, late_guess = _read_passage(options, *passage, is_late=True)
            if late_order and (not order or (len(late_order.slots) > len(order.slots) and not has_predicted)):
                order, first_order = late_order, first_order or late_order
            guess, first_guess = guess or late_guess, first_guess or late_guess
    if starts_over is False and start:
        arithmetic = (start - 3, start - 2) if arithmetic is None else arithmetic
    return Prediction(
        order=RankedOrder(span=_quote(page, order), slots=order.slots, first_stated=_quote(page, first_order or order)) if order else None,
        leader_share=LeaderShare(span=_quote(page, guess), share=guess.share, first_stated=_quote(page, first_guess or guess)) if guess else None,
        first_arithmetic=page.span(*arithmetic) if arithmetic else None,
        starts_over=starts_over,
    )


def _quote(page: Page, found: Ranking | Guess) -> Span:
    return page.quote(found.start, found.end)


def _read_passage(options: Options, start: int, end: int, is_late: bool) -> tuple[Ranking | None, Guess | None]:
    """What the passage predicts, as last revised."""
    page = options.page
    order, guess = read_ranking(options, start, end), read_leader_share(options, start, end)
    first_statement = min((found.start for found in (order, guess) if found), default=end)
    for _, revised_from in page.find(vocabulary.CORRECTION, first_statement, end)[:5]:
        new_order = read_ranking(options, revised_from, end)
        order = new_order if new_order and len(new_order.slots) > 1 else order
        guess = read_leader_share(options, revised_from, end) or guess
    if guess and guess.share is None and not order and not page.in_sentence(vocabulary.EXPECTATION, guess.start):
        guess = None
    return order, guess


def _late_passages(page: Page, start: int, end: int, has_predicted: bool) -> list[Range]:
    """Stretches after the arithmetic that are offered as a prediction."""
    passages: list[Range] = []
    for position, _ in page.find(vocabulary.EXPECTATION, start - 200, end)[:20]:
        sentence = page.sentences.around(position)
        if passages and position < passages[-1][1]:
            continue
        if position > start and has_predicted and page.find(vocabulary.LOOKING_BACK, *sentence):
            continue
        if page.find(vocabulary.OTHER_SCORES, sentence[0] - 40, position) and position > start:
            continue
        block_end = page.blocks.around(position)[1]
        if page.is_heading(position) and block_end - sentence[1] < 4:
            block_end = page.blocks.around(min(block_end + 1, len(page.text)))[1]
        if position < start and not page.is_heading(position) and sentence[1] < start:
            block_end = min(block_end, page.lines.around(start)[1])
        if block_end > start:
            passages.append((max(sentence[0], start), min(block_end, position + _LONGEST_PASSAGE, end)))
    return passages
