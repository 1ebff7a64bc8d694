"""Give each line of algebra its meaning: one expression a term, in as many readings as its notation allows."""

from collections.abc import Iterator
from itertools import pairwise

from grader.notation import symbolic
from grader.notation.grammar import Parser, Reach
from grader.notation.numbers import TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Node
from grader.parsed import Chain, Term
from grader.reading import vocabulary
from grader.reading.algebra.forms import forms_of
from grader.reading.algebra.letters import Letters
from grader.reading.algebra.lines import Algebra, Line
from grader.reading.algebra.resolver import NoMeaningError, Resolver
from grader.reading.algebra.shapes import compares_shares, is_name, nodes_of
from grader.reading.algebra.unparsed import find_unparsed
from grader.reading.page import Page
from grader.solution import Solution

Reading = tuple[Expression, ...]


def read_chains(page: Page, algebra: Algebra, solution: Solution) -> tuple[Chain, ...]:
    return tuple(_chain(page, line, algebra.letters, solution) for line in algebra.lines) or find_unparsed(page)


def _chain(page: Page, line: Line, letters: Letters, solution: Solution) -> Chain:
    fault = line.formula.fault
    readings: list[Reading] = []
    try:
        readings = [] if fault else _readings(page, line, letters, solution)
    except TooBigError:
        fault = "too_big"
    except NoMeaningError:
        fault = "unknown_notation"
    forms = forms_of(line.terms, letters, solution)
    terms = [
        Term(span=page.span(term.start, term.end), form=form) for term, form in zip(line.terms, forms, strict=True)
    ]
    span = page.span(line.formula.start, line.formula.end)
    in_words = page.follows(vocabulary.SHIFTED_SHARE_IS, line.formula.start, reach=4)
    return Chain(span=span, about=line.about, terms=terms, opens_in_words=in_words, readings=readings, fault=fault)


def _readings(page: Page, line: Line, letters: Letters, solution: Solution) -> list[Reading]:
    """The usual reading, then looser ones for as long as none holds together."""
    readings = []
    for reading in _each_reading(page, line, letters, solution):
        if all(symbolic.may_be_equal(left, right) for left, right in pairwise(reading)):
            return [reading]
        readings.append(reading)
    return list(dict.fromkeys(readings))


def _each_reading(page: Page, line: Line, letters: Letters, solution: Solution) -> Iterator[Reading]:
    has_numeric_exponents = any(node.kind == "exp" and node.has("number") for node in nodes_of(line.terms))
    is_identity = line.about == "identity"
    for reach in Reach:
        terms = line.terms if reach is Reach.USUAL else [_reparsed(page, term, reach) for term in line.terms]
        for actual_scores in (False, True) if has_numeric_exponents else (False,):
            resolver = Resolver(letters, terms, solution, actual_scores, is_identity)
            for choice in resolver.quantities.choices():
                resolver.is_shifted = choice
                yield tuple(map(resolver.resolve, terms)) if is_identity else _as_shares(resolver, terms)


def _as_shares(resolver: Resolver, terms: list[Node]) -> Reading:
    """A bare name for the share means whatever share stands beside it."""
    worked = [None if is_name(term) else resolver.resolve(term) for term in terms]
    if compares_shares(terms[0]) and not terms[0].has("exp"):
        worked[0] = symbolic.ONE if terms[0].kind == "divide" else symbolic.ZERO
    shares = (each for each in worked if each and any(symbolic.may_be_equal(each, one) for one in resolver.shares))
    named = next(shares, symbolic.log(resolver.shares[0]) if terms[0].kind == "log" else resolver.shares[0])
    return tuple(each or named for each in worked)


def _reparsed(page: Page, term: Node, reach: Reach) -> Node:
    other = Parser(page.tokens, reach).expression_at(page.token_at(term.start))
    return other if other and other.end == term.end else term
