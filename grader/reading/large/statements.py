"""What a sentence says of some route, whichever it is: that it runs, fails or overflows."""

from collections.abc import Iterator
from typing import Literal

from grader.reading import vocabulary
from grader.reading.algebra.shapes import is_large_number
from grader.reading.cues import Range
from grader.reading.page import Page

Says = Literal["runs", "fails", "overflows"]
Statement = tuple[int, Says | Literal["outgrows"]]
"""`outgrows` implies an overflow, and can only be about the direct route."""


def statements_in(page: Page, sentence: Range, has_other_reason: bool) -> Iterator[Statement]:
    """Beside another reason, a mere hint at overflow is not taken for one."""
    overflows = page.find(vocabulary.OVERFLOWS, *sentence)
    hints = [] if has_other_reason else page.find(vocabulary.HINTS_AT_OVERFLOW, *sentence)
    for first, last in overflows + hints:
        is_a_mere_word = page.text[first - 1 : last + 1] == '"overflow"' or _is_a_label(page, sentence, first)
        if not ((is_a_mere_word and has_other_reason) or _is_a_title(page, sentence, first)):
            yield from _about_overflow(page, first)
    if not (overflows or hints or has_other_reason):
        yield from _outgrown_in_other_words(page, sentence)
    for first, _ in page.find(vocabulary.FAILS, *sentence):
        if not page.is_negated(first, reach=20):
            yield first, "fails"
    for first, last in page.find(vocabulary.RUNS, *sentence):
        if not (_is_a_noun(page, first, last) or any(start <= first < end for start, end in overflows)):
            yield from _about_running(page, first, last)


def _outgrown_in_other_words(page: Page, sentence: Range) -> Iterator[Statement]:
    """A huge weight, set against some limit of size in its own sentence or a neighbouring one."""
    start, end = sentence
    nearby = page.sentences.start(max(start - 2, 0)), page.sentences.end(min(end, len(page.text)))
    for formula in page.formulas_within(start, end) if page.find(vocabulary.CAPACITY, *nearby) else ():
        is_huge = formula.terms and formula.terms[0].kind == "exp" and is_large_number(formula.terms[0].args[0])
        if is_huge and not page.is_negated(formula.start):
            yield formula.start, "outgrows"


def _is_a_label(page: Page, sentence: Range, position: int) -> bool:
    return not page.has_words(sentence[0], position) and ":" in page.words(position, position + 40)


def _is_a_title(page: Page, sentence: Range, position: int) -> bool:
    start, end = sentence
    opens_it = page.text[start:position].strip(" #•0123456789.)") in ("", "The")
    is_a_heading = end - start < 30 and page.is_heading(position)
    return opens_it and is_a_heading and page.is_in(vocabulary.OVERFLOW_BY_NAME, position)


def _about_overflow(page: Page, position: int) -> Iterator[Statement]:
    start, end = page.clauses.around(position)
    if page.is_negated(position, reach=35):
        if page.is_in(vocabulary.OVERFLOW_BY_NAME, position):
            yield position, "runs"
    elif page.find(vocabulary.AVOIDS, max(start, position - 40), position):
        # "Subtracting avoids overflow" gives both the choice and its reason.
        yield position, "runs"
        yield end - 1, "overflows"
    elif not page.find(vocabulary.NOT_ABOUT_SIZE, start, end):
        yield position, "overflows"


def _is_a_noun(page: Page, first: int, last: int) -> bool:
    """As in "the direct run"."""
    routes = vocabulary.DIRECT, vocabulary.SHIFTED
    return page.text[first:last] == "run" and any(page.is_in(route, first - 2) for route in routes)


def _about_running(page: Page, first: int, last: int) -> Iterator[Statement]:
    answer = next((word for word in page.words(last, last + 12) if word.isalpha()), "")
    is_answered = "," not in page.text[last : last + 3] and page.sentences.together(first, last + 3)
    if not (page.is_negated(first, reach=25) or (is_answered and answer in ("not", "false", "no"))):
        yield first, "runs"
    elif page.is_in(vocabulary.RUNS_OUTRIGHT, first) or page.is_in(vocabulary.TAKES_A_ROUTE, first):
        yield first, "fails"
