"""Tell when a transcript answers the prompt with other scores than the rubric's."""

import re
from collections.abc import Iterator
from decimal import Decimal

from grader import limits
from grader.notation.normalising import normalise
from grader.parsed import ParsedReply
from grader.reading.mentions import Mention, find_mentions
from grader.reading.numbers.arrangement import is_list
from grader.reading.page import Page
from grader.rubric import PLACEHOLDER, Rubric
from grader.solution import work_route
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
            if len({truth for truth in truths if any(figure.number.agrees_with(truth) for figure in figures)}) == len(
                set(truths)
            ):
                return True
    return False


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
    """The first scores in the reply whose weights or shares it goes on to state."""
    page = Page(transcript, rubric.prompt)
    mentions = find_mentions(page)
    precise = [mention.number for mention in mentions if mention.number.digits > 1 and not mention.number.is_exact]
    lists = [scores for scores in _lists(page, mentions) if 2 <= len(scores) <= limits.SCORES][:_MOST_LISTS]
    large = next((scores for scores in lists if min(scores) > 300), None)
    best: tuple[Decimal, ...] = ()
    for scores in lists:
        if max(map(abs, scores)) > 300 or len(scores) <= len(best):
            continue
        route = work_route(scores, Decimal(0))
        if all(
            any(number.agrees_with(truth) for number in precise) or truth < Decimal("0.01") for truth in route.shares
        ):
            if (
                sum(any(number.agrees_with(truth) for number in precise) for truth in (*route.weights, route.total))
                >= len(scores) - 1
            ):
                best = scores
    if not best:
        return {}
    found = {rubric.routes["direct"].scores: tuple(map(float, best))}
    return found | ({rubric.routes["large"].scores: tuple(map(float, large))} if large else {})


def _lists(page: Page, mentions: list[Mention]) -> Iterator[tuple[Decimal, ...]]:
    """Lists of numbers, the first numbers of consecutive lines, and the exponents of a paragraph."""
    short = [
        each
        for each in mentions
        if each.number.digits < 5 and not each.number.is_percent and each.form in ("plain", "exponent")
    ]
    firsts = list({page.lines.number(each.start): each for each in reversed(mentions)}.values())[::-1]
    groupings = (
        (short, lambda left, right: is_list(page, (left, right)) and "\n" not in page.text[left.end : right.start]),
        ([each for each in short if each.form == "exponent"], lambda left, right: right.start - left.end < 60),
        (
            [each for each in firsts if each in short],
            lambda left, right: page.lines.number(right.start) - page.lines.number(left.start) == 1,
        ),
    )
    for members, go_together in groupings:
        group: list[Mention] = []
        for mention in members:
            if group and not go_together(group[-1], mention):
                yield tuple(each.number.value for each in group)
                group = []
            group.append(mention)
        yield tuple(each.number.value for each in group)
