"""Find the lines of algebra: chains about the share, and the identities given as their reasons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from grader import limits
from grader.notation import symbolic
from grader.notation.grammar import Parser, Reach
from grader.notation.numbers import TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Formula, Node
from grader.parsed import Chain, Term
from grader.reading import vocabulary
from grader.reading.corrections import is_replaced, is_taken_back_at_once
from grader.reading.meaning import Letter, Letters, Resolver, UnreadableError, is_name, is_numeric, letter
from grader.reading.page import Page
from grader.solution import Solution

_DEFINES = re.compile(r"[ \x1f]([b-df-zB-HJ-Z])\x1f? (?:for|be|is|denotes?|stands? for) \x1f?(?=□)")


@dataclass(slots=True)
class Line:
    formula: Formula
    about: Literal["share", "identity"]
    terms: list[Node]


@dataclass(slots=True)
class Algebra:
    lines: list[Line]
    letters: Letters


def find_algebra(page: Page, solution: Solution) -> Algebra:
    definitions: dict[Letter, Node] = {
        letter(formula.terms[0]): formula.terms[1]
        for formula in reversed(page.formulas)
        if len(formula.terms) > 1 and formula.terms[0].kind == "name"
    }
    definitions |= _spoken_definitions(page)
    multipliers = {
        name
        for (name, index), value in definitions.items()
        if len(name) == 1 and not index and value.has("exp") and not value.has("vector", "sum", "add")
    }
    chains = [formula for formula in page.formulas if len(formula.terms) > 1 or formula.fault]
    lines = [line for formula in chains if (line := _line(page, formula, solution, multipliers))][: limits.CHAINS]
    lines = [line for line in lines if not _is_withdrawn(page, line, lines)]
    return Algebra(lines, Letters([term for line in lines for term in line.terms], definitions))


def _spoken_definitions(page: Page) -> dict[Letter, Node]:
    """ "Write K for 1/e^4", "let k be e^-m"."""
    return {
        (match[1], ""): formula.terms[0]
        for match in _DEFINES.finditer(page.prose)
        for formula in page.formulas_within(match.end(), match.end() + 1)
        if formula.terms and formula.terms[0].has("exp")
    }


def is_share_like(term: Node) -> bool:
    """A fraction with a total, written out or named, below the bar."""
    if term.kind == "divide":
        top, bottom = term.args
        names_a_total = any(node.kind == "name" and node.name != "e" for node in _outside_exponents(bottom))
        return (
            bottom.has("sum")
            or _adds_weights(bottom)
            or (names_a_total and _is_total_name(bottom))
            or is_share_like(top)
        )
    return term.kind in ("multiply", "struck", "log") and any(map(is_share_like, term.args))


def _is_total_name(bottom: Node) -> bool:
    return any(
        node.kind == "name"
        and node.name[:1].isalpha()
        and (node.name[0].isupper() or len(node.name) > 2)
        and node.name not in ("M", "max")
        for node in _outside_exponents(bottom)
    )


def _adds_weights(node: Node) -> bool:
    return any(each.kind == "add" and each.has("exp", "name") for each in _outside_exponents(node))


def _outside_exponents(node: Node) -> Iterator[Node]:
    yield node
    if node.kind not in ("exp", "call"):
        for arg in node.args:
            yield from _outside_exponents(arg)


def _unglued(node: Node, multipliers: set[str]) -> Node:
    """Once k is defined, `ka` and `k(a + b)` are products."""
    if (
        node.name[:1] in multipliers
        and (node.kind == "call" or (len(node.name) == 2 and node.name[1].isalpha()))
        and len(node.name) < 3
    ):
        rest = (
            node.args[0]
            if node.kind == "call"
            else Node("name", node.start + 1, node.end, name=node.name[1], index=node.index)
        )
        return Node(
            "multiply", node.start, node.end, (Node("name", node.start, node.start + 1, name=node.name[0]), rest)
        )
    return node if node.kind == "exp" else replace(node, args=tuple(_unglued(arg, multipliers) for arg in node.args))


def _line(page: Page, formula: Formula, solution: Solution, multipliers: set[str]) -> Line | None:
    if formula.fault:
        text = page.text[formula.start : formula.end]
        is_algebra = (
            "=" in text
            and ("e^" in text or "exp" in text)
            and ("/" in text or "frac" in text)
            and not page.is_source_code(formula.start)
        )
        is_about_shares = (
            any(sign in text.lower() for sign in ("σ", "sum", "+")) or text.count("e^") + text.count("exp") > 3
        )
        return Line(formula, "share", formula.terms) if is_algebra and is_about_shares else None
    if formula.terms[-1].number and len(formula.terms) == 2:
        return None
    terms = [term for term in formula.terms if not is_numeric(term) and not term.has("vector")]
    terms = [_unglued(term, multipliers) if term.kind == "divide" else term for term in terms] if multipliers else terms
    worked = [term for term in terms if term.kind not in ("name", "call")]
    if len(terms) < 2 or not worked or page.is_example(formula.start) or page.is_negated(formula.start, reach=12):
        return None
    if any(
        node.number and abs(node.number.value) > 300 and node.number.value not in solution.direct.given
        for term in terms
        for node in term.walk()
    ):
        return None
    if (page.is_source_code(formula.start) and len(worked) < 2) or not (
        any(term.has("exp") for term in terms)
        or any("'" in node.name or node.index or node.name in multipliers for term in terms for node in term.walk())
    ):
        return None
    if any(map(is_share_like, terms)) or _is_logarithm_of_share(terms):
        return Line(formula, "share", terms) if len(worked) > 1 or len(terms) > 2 else None
    if any(is_share_like(node) for term in terms for node in term.walk()):
        return None
    has_shifted_exponent = any(
        node.kind == "exp" and node.args[0].kind == "add" for term in worked for node in term.walk()
    )
    if (
        len(worked) > 1
        and has_shifted_exponent
        and any(term.has("name") for term in worked)
        and not any(term.has("log") for term in worked)
    ):
        return Line(formula, "identity", worked)
    is_rescaling = (
        len(terms) == 2
        and worked[-1].kind in ("multiply", "divide")
        and worked[-1].has("exp")
        and terms[0].kind == "name"
    )
    if is_rescaling and any(node.kind == "name" and node.name != "e" for node in _outside_exponents(worked[-1])):
        return Line(formula, "identity", terms)
    return None


def _is_logarithm_of_share(terms: list[Node]) -> bool:
    return (
        len(terms) > 2
        and all(term.has("log") for term in terms)
        and terms[0].kind == "log"
        and terms[0].args[0].kind in ("name", "call")
    )


def _is_withdrawn(page: Page, line: Line, lines: list[Line]) -> bool:
    later = [other for other in lines if other.formula.start > line.formula.start]
    if any(other.about == "share" and is_replaced(page, line.formula.start, other.formula.start) for other in later):
        return True
    return bool(later) and is_taken_back_at_once(page, line.formula.end)


def read_chains(page: Page, algebra: Algebra, solution: Solution) -> tuple[Chain, ...]:
    chains = tuple(_chain(page, line, algebra.letters, solution) for line in algebra.lines)
    return chains or tuple(_dictated(page))


def _dictated(page: Page) -> Iterator[Chain]:
    """An equation read aloud, sign by sign: an equation all the same, but not one that we can parse."""
    for start, end in {
        page.sentences.around(first) for first, _ in page.find(vocabulary.SPOKEN_EQUALS, 0, len(page.text))
    }:
        if (
            len(page.find(vocabulary.SPOKEN_EQUALS, start, end)) > 1
            and page.find(vocabulary.TOTAL, start, end)
            and "e^" in page.text[start:end]
        ):
            yield Chain(span=page.quote(start, end), about="share", terms=(), fault="unknown_notation")
            return


def _chain(page: Page, line: Line, letters: Letters, solution: Solution) -> Chain:
    fault = line.formula.fault
    readings: list[tuple[Expression, ...]] = []
    try:
        if not fault:
            readings = _readings(page, line, letters, solution)
    except TooBigError:
        fault = "too_big"
    except UnreadableError:
        fault = "unknown_notation"
    terms = tuple(
        Term(span=page.span(term.start, term.end), form=form_of(term, letters, solution)) for term in line.terms
    )
    return Chain(
        span=page.span(line.formula.start, line.formula.end),
        about=line.about,
        terms=terms,
        readings=readings,
        fault=fault,
    )


def _readings(page: Page, line: Line, letters: Letters, solution: Solution) -> list[tuple[Expression, ...]]:
    """The usual reading, then looser ones for as long as none holds together."""
    readings = []
    for reading in _each_reading(page, line, letters, solution):
        if all(symbolic.may_be_equal(left, right) for left, right in pairwise(reading)):
            return [reading]
        readings.append(reading)
    return list(dict.fromkeys(readings))


def _each_reading(page: Page, line: Line, letters: Letters, solution: Solution) -> Iterator[tuple[Expression, ...]]:
    uses_numbers = any(
        node.kind == "exp" and any(each.number for each in node.walk()) for term in line.terms for node in term.walk()
    )
    for reach in Reach:
        terms = line.terms if reach is Reach.USUAL else [_reparsed(page, term, reach) for term in line.terms]
        for actual_scores in (False, True) if uses_numbers else (False,):
            resolver = Resolver(letters, terms, solution, actual_scores, line.about == "identity")
            for resolver.chosen in resolver.choices():
                yield _resolved(resolver, terms, line)


def _resolved(resolver: Resolver, terms: list[Node], line: Line) -> tuple[Expression, ...]:
    """A bare name for the share means whatever stands beside it."""
    if line.about == "identity":
        return tuple(map(resolver.resolve, terms))
    worked = {place: resolver.resolve(term) for place, term in enumerate(terms) if not is_name(term)}
    share = symbolic.log(resolver.share()) if terms[0].kind == "log" else resolver.share()
    is_a_share = [
        each for each in worked.values() if any(symbolic.may_be_equal(each, other) for other in resolver.every_share())
    ]
    return tuple(worked.get(place) or (is_a_share[0] if is_a_share else share) for place in range(len(terms)))


def _reparsed(page: Page, term: Node, reach: Reach) -> Node:
    other = Parser(page.tokens, reach).expression_at(page.token_at(term.start))
    return other if other and other.end == term.end else term


def form_of(term: Node, letters: Letters, solution: Solution) -> Literal["direct", "shifted", "name", "step"]:
    if term.kind == "call":
        return "shifted" if term.args[0].kind == "add" else "name"
    if is_name(term):
        return "name"
    if term.kind != "divide":
        return "step"
    top, bottom = term.args
    if not term.has("exp"):
        return "step" if term.has("multiply", "struck") or top.has("divide") else "name"
    total = bottom.args if bottom.kind in ("sum", "add") else (bottom,)
    # Tied scores may be counted: `2e^1`.
    total = tuple(
        each.args[1] if len(total) > 1 and each.kind == "multiply" and each.args[0].number else each for each in total
    )
    if top.kind == "exp" and top.args[0].kind == "add" and bottom.kind == "multiply":
        return "shifted"
    if not all(each.kind in ("exp", "name") or (each.number and each.number.is_exact) for each in (top, *total)):
        return "step"
    exponents = [node.args[0] for node in (top, *total) if node.kind == "exp"]
    if any(
        sum(each.kind == "name" and letter(each) in letters.scores for each in exponent.walk()) > 1
        for exponent in exponents
    ):
        return "step"
    listed = [each.args[0].number.value if each.kind == "exp" and each.args[0].number else None for each in total]
    is_shifted = any(exponent.has("add") or exponent.name in letters.lowered for exponent in exponents) or (
        len(total) > 1
        and not any(each.has("name") for each in total)
        and set(listed) != set(solution.direct.given)
        and (None in listed or max(listed) == 0)
        and (top.number is not None or 0 in listed or any(each.number for each in total))
    )  # type: ignore[type-var]
    return "shifted" if is_shifted else "direct"
