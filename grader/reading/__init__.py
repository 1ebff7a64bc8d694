"""Reading: turn a transcript into typed claims, each with its place in the text. It decides nothing."""

from grader import limits
from grader.errors import UnreadableError
from grader.parsed import ParsedReply
from grader.reading import vocabulary
from grader.reading.algebra.chains import read_chains
from grader.reading.algebra.factors import read_factors, unnamed_factor
from grader.reading.algebra.lines import find_algebra
from grader.reading.corrections import find_disowned
from grader.reading.large.answer import read_large_answer
from grader.reading.large.zone import large_score_places
from grader.reading.mentions import find_mentions
from grader.reading.numbers.alignment import align
from grader.reading.numbers.equations import join_spoken_equations, read_equations, value_of_e
from grader.reading.numbers.facts import read_facts
from grader.reading.numbers.labels import assign_slots
from grader.reading.numbers.working import read_working
from grader.reading.options import Options
from grader.reading.page import Page
from grader.reading.prediction.guesses import separate_guesses
from grader.reading.prediction.passages import read_prediction
from grader.solution import Solution
from grader.transcript import Transcript

_TRIM = "Hand in only the part of the chat that answers the prompt."


def read_reply(transcript: Transcript, prompt: str, solution: Solution) -> ParsedReply:
    _check_length(transcript)
    page = Page(transcript, prompt)
    join_spoken_equations(page)
    mentions = find_mentions(page)
    if len(mentions) > limits.REPLY_NUMBERS:
        raise UnreadableError(
            f"The reply has {len(mentions):,} numbers, and the limit is {limits.REPLY_NUMBERS:,}. {_TRIM}"
        )
    large_places = large_score_places(page, solution)
    shifted = solution.shifted.scores
    mentions = [each for each in mentions if each.number.value in shifted or not page.is_source_code(each.start)]
    options = Options(page, mentions, solution)

    aligner = align(page, mentions, solution, large_places)
    assign_slots(aligner.runs, aligner, options)
    runs, guessed, arithmetic = separate_guesses(page, aligner.runs, options)
    placed = {each for each in aligner.mentions if each.role and aligner.is_known(each)}
    disowned = find_disowned(page, mentions, placed)
    routes, side_work = read_working(page, runs, disowned, solution)
    arithmetic_from = arithmetic[0][0] if arithmetic else 0

    algebra = find_algebra(page, solution)
    factors = read_factors(page, algebra, solution, arithmetic_from)
    return ParsedReply(
        prediction=read_prediction(options, guessed, arithmetic),
        routes=routes,
        side_work=side_work,
        chains=read_chains(page, algebra, solution),
        factors=factors,
        unnamed_factor=None if factors else unnamed_factor(page),
        large_scores=read_large_answer(page, runs, large_places),
        equations=read_equations(page, mentions, disowned),
        facts=read_facts(page, [each for each in mentions if each not in disowned], solution, arithmetic_from),
        value_of_e=value_of_e(page),
        all_numbers_read=aligner.is_exhaustive and all(formula.fault != "too_big" for formula in page.formulas),
        in_english=_is_english(page),
    )


def _check_length(transcript: Transcript) -> None:
    replies = [message.content for message in transcript.messages if message.role == "assistant"]
    if not any(reply.strip() for reply in replies):
        raise UnreadableError(
            "There is no reply from the assistant to grade. Hand in the chat with Claude's answer in it."
        )
    if (length := sum(map(len, replies))) > limits.REPLY_CHARACTERS:
        raise UnreadableError(
            f"The reply has {length:,} characters, and the limit is {limits.REPLY_CHARACTERS:,}. {_TRIM}"
        )


def _is_english(page: Page) -> bool:
    opening = page.prose[:1500].lower().split()
    words = [word for word in opening if word.isalpha() and (len(word) > 1 or not word.isascii())]
    return len(words) < 25 or sum(word in vocabulary.ENGLISH for word in words) > len(words) / 25
