"""Give each line of algebra its meaning, and say which form of the share each of its terms is."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from grader.notation import symbolic
from grader.notation.grammar import Parser, Reach
from grader.notation.numbers import TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Node
from grader.parsed import Chain, Term
from grader.reading import vocabulary
from grader.reading.algebra.letters import Letters
from grader.reading.algebra.lines import Algebra, Line
from grader.reading.algebra.resolver import NoMeaningError, Resolver
from grader.reading.algebra.shapes import is_name, nodes_of
from grader.reading.page import Page
from grader.solution import Solution

Reading = tuple[Expression, ...]


def read_chains(page: Page, algebra: Algebra, solution: Solution) -> tuple[Chain, ...]:
    return tuple(_chain(page, line, algebra.letters, solution) for line in algebra.lines) or _dictated(page)


def _dictated(page: Page) -> tuple[Chain, ...]:
    """An equation read aloud, sign by sign: an equation all the same, but not one that we can parse."""
    for start, end in dict.fromkeys(page.sentences.around(at) for at, _ in page.find_all(vocabulary.SPOKEN_EQUALS)):
        has_steps = len(page.find(vocabulary.SPOKEN_EQUALS, start, end)) > 1
        if has_steps and page.find(vocabulary.TOTAL, start, end) and "e^" in page.text[start:end]:
            return (Chain(span=page.quote(start, end), about="share", terms=(), fault="unknown_notation"),)
    return ()


def _chain(page: Page, line: Line, letters: Letters, solution: Solution) -> Chain:
    fault = line.formula.fault
    readings: list[Reading] = []
    try:
        readings = [] if fault else _readings(page, line, letters, solution)
    except TooBigError:
        fault = "too_big"
    except NoMeaningError:
        fault = "unknown_notation"
    terms = [Term(span=page.span(term.start, term.end), form=_form(term, letters, solution)) for term in line.terms]
    span = page.span(line.formula.start, line.formula.end)
    return Chain(span=span, about=line.about, terms=terms, readings=readings, fault=fault)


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
    shares = (each for each in worked if each and any(symbolic.may_be_equal(each, one) for one in resolver.shares))
    named = next(shares, symbolic.log(resolver.shares[0]) if terms[0].kind == "log" else resolver.shares[0])
    return tuple(each or named for each in worked)


def _reparsed(page: Page, term: Node, reach: Reach) -> Node:
    other = Parser(page.tokens, reach).expression_at(page.token_at(term.start))
    return other if other and other.end == term.end else term


def _form(term: Node, letters: Letters, solution: Solution) -> Literal["direct", "shifted", "name", "step"]:
    if is_name(term):
        return "shifted" if term.kind == "call" and term.args[0].kind == "add" else "name"
    if term.kind != "divide":
        return "step"
    top, bottom = term.args
    if not term.has("exp"):
        return "step" if term.has("multiply", "struck") or top.has("divide") else "name"
    if top.kind == "exp" and top.args[0].kind == "add" and bottom.kind == "multiply":
        return "shifted"
    total = _weights_in(bottom)
    if not all(_is_one_weight(each, letters) for each in (top, *total)):
        return "step"
    exponents = [each.args[0] for each in (top, *total) if each.kind == "exp"]
    is_lowered = any(exponent.has("add") or exponent.name in letters.lowered for exponent in exponents)
    return "shifted" if is_lowered or _lists_shifted_weights(top, total, solution) else "direct"


def _weights_in(total: Node) -> list[Node]:
    if total.kind != "add":
        return [total.args[0] if total.kind == "sum" else total]
    # Tied scores may be counted: `2e^1`.
    return [each.args[1] if each.kind == "multiply" and each.args[0].number else each for each in total.args]


def _is_one_weight(node: Node, letters: Letters) -> bool:
    if node.kind == "exp":
        return len(letters.scores_in(node)) <= 1
    return node.kind == "name" or bool(node.number and node.number.is_exact)


def _lists_shifted_weights(top: Node, total: list[Node], solution: Solution) -> bool:
    """`1 / (1 + e^-7 + e^-3.5)`: the largest weight is 1."""
    if len(total) < 2 or any(each.has("name") for each in total):
        return False
    exponents = {each.args[0].number.value for each in total if each.kind == "exp" and each.args[0].number}
    has_plain_number = bool(top.number) or any(each.number for each in total)
    is_all_powers = all(each.kind == "exp" and each.args[0].number for each in total)
    if is_all_powers:
        return max(exponents) == 0 and exponents != set(solution.direct.given)
    return has_plain_number or 0 in exponents
