"""Tell when a transcript answers the prompt with other scores than the rubric's."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import pairwise

from grader import limits
from grader.notation.normalising import normalise
from grader.notation.numbers import Number
from grader.parsed import ParsedReply
from grader.reading.mentions import Mention, could_be_a_score, find_mentions
from grader.reading.numbers.arrangement import is_list
from grader.reading.page import Page
from grader.rubric import PLACEHOLDER, Rubric
from grader.solution import ORDINARY_SCORE, differ_by_a_shift, solve, work_route
from grader.transcript import Transcript

Found = dict[str, tuple[float, ...]]

_NUMBER = re.compile(r"(?:- ?)?(?:\d+(?:\.\d+)?|\.\d+)")
_LIST_OF_NUMBERS = r"\W{0,4}?((?:[-\d.,;\s\[\]()]|and\b){3,120})"
_MOST_LISTS = 40


def other_scores(transcript: Transcript, rubric: Rubric, reply: ParsedReply) -> Found:
    """The parameters that plainly differ from the rubric's."""
    small = rubric.routes["direct"].scores
    found = _in_prompt(transcript, rubric)
    if _has_own_working(reply):
        # A slip in a retyped prompt does not outweigh working that is plainly for the right scores.
        found.pop(small, None)
        if reply.routes["large"].shares or reply.routes["large"].scores:
            found.clear()
    elif small not in found:
        found = _in_working(transcript, rubric) | found
    return {name: scores for name, scores in found.items() if scores != rubric.params[name]}


def _has_own_working(reply: ParsedReply) -> bool:
    for working in (reply.routes["direct"], reply.routes["shifted"]):
        route = work_route(working.given, working.shift)
        for figures, truths in ((working.weights, route.weights), (working.shares, route.shares)):
            if all(_is_stated(truth, [figure.number for figure in figures]) for truth in truths):
                return True
    return False


def _is_stated(truth: Decimal, numbers: list[Number]) -> bool:
    return any(number.agrees_with(truth) for number in numbers)


def _in_prompt(transcript: Transcript, rubric: Rubric) -> Found:
    """The numbers that stand after the words that lead up to each parameter."""
    found: Found = {}
    asked = next(
        (each.content for each in transcript.messages if each.role == "user" and _NUMBER.search(each.content)), ""
    )
    text = normalise(asked[: limits.REPLY_CHARACTERS]).text
    for placeholder in PLACEHOLDER.finditer(rubric.prompt_template):
        lead = re.findall(r"[A-Za-z]+", rubric.prompt_template[: placeholder.start()])[-3:]
        match = re.search(r"\W{1,4}".join(lead) + _LIST_OF_NUMBERS, text, re.IGNORECASE)
        scores = tuple(float(number.replace(" ", "")) for number in _NUMBER.findall(match[1])) if match else ()
        if 2 <= len(scores) <= limits.SCORES:
            found[placeholder[1]] = scores
    return found


def _in_working(transcript: Transcript, rubric: Rubric) -> Found:
    """The longest list of scores in the reply whose weights and shares it goes on to state."""
    page = Page(transcript, rubric.prompt)
    mentions = find_mentions(page)
    precise = [mention.number for mention in mentions if mention.number.digits > 1 and not mention.number.is_exact]
    lists = [scores for scores in _lists(page, mentions) if 2 <= len(scores) <= limits.SCORES][:_MOST_LISTS]
    worked = [scores for scores in lists if max(map(abs, scores)) <= ORDINARY_SCORE and _is_worked(scores, precise)]
    given = solve(rubric).direct.given
    # Working that is merely wrong, or shows only the shifted route, is still for this exercise.
    if not worked or given in lists or any(differ_by_a_shift(given, scores) and max(scores) == 0 for scores in worked):
        return {}
    found = {rubric.routes["direct"].scores: max(worked, key=len)}
    if large := next((scores for scores in lists if min(scores) > ORDINARY_SCORE), None):
        found[rubric.routes["large"].scores] = large
    return {name: tuple(map(float, scores)) for name, scores in found.items()}


def _is_worked(scores: tuple[Decimal, ...], numbers: list[Number]) -> bool:
    route = work_route(scores, Decimal(0))
    has_shares = all(share < Decimal("0.01") or _is_stated(share, numbers) for share in route.shares)
    return has_shares and sum(_is_stated(step, numbers) for step in (*route.weights, route.total)) >= len(scores) - 1


def _lists(page: Page, mentions: list[Mention]) -> Iterator[tuple[Decimal, ...]]:
    """Lists of numbers, the exponents of a paragraph, and the first numbers of consecutive lines."""
    line = {each: page.lines.number(each.start) for each in mentions}
    firsts = set({line[each]: each for each in reversed(mentions)}.values())
    short = [each for each in mentions if could_be_a_score(each)]
    exponents = [each for each in short if each.form == "exponent"]
    yield from _grouped(short, lambda left, right: line[left] == line[right] and is_list(page, (left, right)))
    yield from _grouped(exponents, lambda left, right: right.start - left.end < 60)
    yield from _grouped([each for each in short if each in firsts], lambda left, right: line[right] - line[left] == 1)


def _grouped(mentions: list[Mention], go_together: Callable[[Mention, Mention], bool]) -> list[tuple[Decimal, ...]]:
    cuts = [place for place, pair in enumerate(pairwise(mentions), 1) if not go_together(*pair)]
    return [tuple(each.number.value for each in mentions[start:end]) for start, end in pairwise([0, *cuts, None])]
