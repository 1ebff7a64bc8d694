"""Find the lines of algebra: chains about the share, and the identities given as their reasons."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from grader import limits
from grader.notation.tree import Formula, Node
from grader.reading.algebra.joining import whole_formulas
from grader.reading.algebra.letters import Letter, Letters, letter
from grader.reading.algebra.shapes import (
    compares_shares,
    is_large_number,
    is_numeric,
    is_share_like,
    nodes_of,
    outside_exponents,
)
from grader.reading.corrections import is_replaced, is_taken_back_at_once
from grader.reading.page import Page
from grader.solution import Solution

_DEFINES = re.compile(r"[ \x1f]([b-df-zB-HJ-Zα-ω])\x1f? (?:for|be|is|denotes?|stands? for) \x1f?(?=□)")
_CALLS = re.compile(r"[Cc]all (?:it|this|that)(?: factor| number| constant)? \x1f?([b-df-zB-HJ-Zα-ω])\b")


@dataclass(slots=True)
class Line:
    formula: Formula
    about: Literal["share", "identity"]
    terms: list[Node]


@dataclass(slots=True)
class Algebra:
    lines: list[Line]
    letters: Letters
    formulas: set[Formula]
    """Those of the page's formulas that the lines are made of."""


def find_algebra(page: Page, solution: Solution) -> Algebra:
    definitions = _written_definitions(page) | _spoken_definitions(page)
    multipliers = {
        name
        for (name, index), value in definitions.items()
        if len(name) == 1 and not index and value.has("exp") and not value.has("vector", "sum", "add")
    }
    lines, pieces = [], set()
    for formula, made_of in whole_formulas(page):
        if line := _line(page, formula, solution, multipliers):
            lines.append(line)
            pieces.update(made_of)
        if len(lines) > limits.CHAINS:
            lines = [Line(Formula([], formula.start, formula.end, "too_big"), "share", [])]
            break
    lines = [line for place, line in enumerate(lines) if not _is_withdrawn(page, line, lines[place + 1 :])]
    return Algebra(lines, Letters([term for line in lines for term in line.terms], definitions), pieces)


def _written_definitions(page: Page) -> dict[Letter, Node]:
    chains = [formula.terms for formula in reversed(page.formulas) if len(formula.terms) > 1]
    return {letter(terms[0]): terms[1] for terms in chains if terms[0].kind == "name"}


def _spoken_definitions(page: Page) -> dict[Letter, Node]:
    """As in "write K for 1/e^4", "let k be e^-m" and "...by e^-4. Call it k"."""
    meant = [(match[1], page.formulas_within(match.end(), match.end() + 1)) for match in _DEFINES.finditer(page.prose)]
    meant += [
        (match[1], page.formulas_within(match.start() - 60, match.start())) for match in _CALLS.finditer(page.text)
    ]
    return {
        (name, ""): each.terms[0] for name, near in meant for each in near if each.terms and each.terms[0].has("exp")
    }


def _line(page: Page, formula: Formula, solution: Solution, multipliers: set[str]) -> Line | None:
    if formula.fault:
        return Line(formula, "share", formula.terms) if _looks_like_algebra(page, formula) else None
    if len(formula.terms) < 2 or (len(formula.terms) == 2 and formula.terms[-1].number):
        return None
    terms = [term for term in formula.terms if not (term.has("vector") or is_numeric(term))]
    if multipliers:
        terms = [_unglued(term, multipliers) if term.kind == "divide" else term for term in terms]
    worked = [term for term in terms if term.kind not in ("name", "call")]
    if len(terms) < 2 or not worked or not _is_about_weights(terms, solution, multipliers):
        return None
    is_assignment = len(worked) < 2 and page.is_source_code(formula.start)
    if is_assignment or page.is_example(formula.start) or page.is_negated(formula.start, reach=12):
        return None
    if compares_shares(terms[0]) and len(terms) > 2 and formula.terms[-1].number:
        return Line(formula, "share", [*terms, formula.terms[-1]])
    if any(map(is_share_like, terms)) or _is_logarithm_of_share(terms):
        return Line(formula, "share", terms) if len(worked) > 1 or len(terms) > 2 else None
    if any(map(is_share_like, nodes_of(terms))):
        return None
    if _splits_an_exponent(worked):
        return Line(formula, "identity", worked)
    return Line(formula, "identity", terms) if _rescales_a_name(terms) else None


def _looks_like_algebra(page: Page, formula: Formula) -> bool:
    """For a formula that could not be parsed, only its signs can tell."""
    text = page.text[formula.start : formula.end]
    powers = text.count("e^") + text.count("exp")
    has_fraction = "/" in text or "frac" in text
    has_total = powers > 3 or any(sign in text.lower() for sign in ("σ", "sum", "+"))
    return "=" in text and powers > 0 and has_fraction and has_total and not page.is_source_code(formula.start)


def _unglued(node: Node, multipliers: set[str]) -> Node:
    """Once k is defined, `ka` and `k(a + b)` are products."""
    first, rest = node.name[:1], node.name[1:]
    if first in multipliers and len(rest) < 2 and (node.kind == "call" or rest.isalpha()):
        multiplier = Node("name", node.start, node.start + 1, name=first)
        multiplied = node.args[0] if node.args else replace(node, start=node.start + 1, name=rest)
        return Node("multiply", node.start, node.end, (multiplier, multiplied))
    return node if node.kind == "exp" else replace(node, args=tuple(_unglued(arg, multipliers) for arg in node.args))


def _is_about_weights(terms: list[Node], solution: Solution, multipliers: set[str]) -> bool:
    """It has powers of e, or names like those of weights, and is not about the large scores."""
    nodes, given = nodes_of(terms), solution.direct.given
    if any(node.number and is_large_number(node) and node.number.value not in given for node in nodes):
        return False
    return any(node.kind == "exp" or "'" in node.name or node.index or node.name in multipliers for node in nodes)


def _is_logarithm_of_share(terms: list[Node]) -> bool:
    opens_with_one = terms[0].kind == "log" and terms[0].args[0].kind in ("name", "call")
    return opens_with_one and len(terms) > 2 and all(term.has("log") for term in terms)


def _splits_an_exponent(terms: list[Node]) -> bool:
    """`e^(x - m) = e^x e^-m`."""
    nodes = nodes_of(terms)
    kinds = {node.kind for node in nodes}
    has_a_sum_above = any(node.kind == "exp" and node.args[0].kind == "add" for node in nodes)
    return len(terms) > 1 and has_a_sum_above and "name" in kinds and "log" not in kinds


def _rescales_a_name(terms: list[Node]) -> bool:
    """`w' = w e^-m`."""
    operations = ("multiply", "divide", "add") if "'" in terms[0].name else ("multiply", "divide")
    if len(terms) != 2 or terms[0].kind != "name" or terms[1].kind not in operations:
        return False
    return terms[1].has("exp") and any(node.kind == "name" and node.name != "e" for node in outside_exponents(terms[1]))


def _is_withdrawn(page: Page, line: Line, later: list[Line]) -> bool:
    if any(other.about == "share" and is_replaced(page, line.formula.start, other.formula.start) for other in later):
        return True
    return bool(later) and is_taken_back_at_once(page, line.formula.end)
