"""Find what a reply singles out as the common factor: pulled out in its algebra, or named in words."""

from grader.parsed import NamedFactor
from grader.reading import vocabulary
from grader.reading.algebra.in_formulas import pulled_out
from grader.reading.algebra.in_words import named_in_words
from grader.reading.algebra.lines import Algebra
from grader.reading.algebra.resolver import Resolver
from grader.reading.corrections import is_replaced
from grader.reading.page import Page
from grader.solution import Solution
from grader.transcript import Span

_LEAD_UP_TO_ALGEBRA = 200


def read_factors(page: Page, algebra: Algebra, solution: Solution, arithmetic_from: int) -> tuple[NamedFactor, ...]:
    resolver = Resolver(algebra.letters, [], solution)
    # Before this, a power of e is the prediction's talk of ratios.
    after = min([arithmetic_from, *(line.formula.start - _LEAD_UP_TO_ALGEBRA for line in algebra.lines)])
    found = [*pulled_out(page, algebra, resolver), *named_in_words(page, algebra, resolver, after)]
    found.sort(key=lambda each: each[0])
    last = found[-1][0] if found else 0
    return tuple(factor for position, factor in found if position == last or not is_replaced(page, position, last))


def unnamed_factor(page: Page) -> Span | None:
    found = page.find_all(vocabulary.CANCELS)
    return page.quote(*page.sentences.around(found[0][0])) if found else None
