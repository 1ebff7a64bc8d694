"""The factor that a line of algebra pulls out of the top and the bottom of a share."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from grader.notation import symbolic
from grader.notation.tree import Node
from grader.parsed import Effect, NamedFactor
from grader.reading.algebra.letters import Letters, letter
from grader.reading.algebra.lines import Algebra
from grader.reading.algebra.resolver import Resolver
from grader.reading.algebra.shapes import nodes_of
from grader.reading.page import Page
from grader.shares import at_actual_shift
from grader.solution import Solution

Leaf = tuple[Node, bool]
"""A factor of a product, and whether it is above the bar."""

_NEEDLESS_BRACKETS = re.compile(r"[{(](-?[\w.]+)[})]")


def pulled_out(page: Page, algebra: Algebra, resolver: Resolver) -> Iterator[tuple[int, NamedFactor]]:
    for line in algebra.lines:
        for term in line.terms if line.about == "share" else ():
            if found := _common_factor(page, term, resolver):
                yield term.start, found
                break
    # Or one identity rescales the weight, and another the total.
    identities = [line for line in algebra.lines if line.about == "identity"]
    if len(identities) > 1 or any(term.has("sum") for line in identities for term in line.terms):
        for line in identities:
            yield from _rescaling_factor(page, line.terms[-1], resolver)


def named_factor(
    page: Page, node: Node, source: Literal["algebra", "words"], effect: Effect, resolver: Resolver
) -> NamedFactor:
    return NamedFactor(
        span=page.span(node.start, node.end),
        written=_plainly(page.text[node.start : node.end]),
        source=source,
        effect=effect,
        expression=None if node.number else resolver.value_of(node),
        number=node.number,
    )


def _plainly(written: str) -> str:
    written = "".join(written.split()).replace("\\frac{1}", "1/")
    written = written[1:-1] if written[0] + written[-1] in ("{}", "()") else written
    return _NEEDLESS_BRACKETS.sub(r"\1", written.replace("exp", "e^")).replace("{", "(").replace("}", ")")


def _rescaling_factor(page: Page, term: Node, resolver: Resolver) -> Iterator[tuple[int, NamedFactor]]:
    letters = resolver.letters
    powers = [(node, above) for node, above in _leaves(page, term) if node.has("exp") and _is_constant(node, letters)]
    if len(powers) == 1 and not any(_is_shifted(each, letters) for each in term.walk()):
        node, above = powers[0]
        yield node.start, named_factor(page, node, "algebra", "multiplies" if above else "divides", resolver)


def _common_factor(page: Page, term: Node, resolver: Resolver) -> NamedFactor | None:
    leaves = _leaves(page, term)
    constants = [
        (node, above, at_actual_shift(value, resolver.solution))
        for node, above in leaves
        if _is_constant(node, resolver.letters) and (value := resolver.value_of(node))
    ]
    for (_, first_above, first), (node, above, second) in reversed(list(combinations(constants, 2))):
        if symbolic.may_be_equal(first, second if first_above != above else symbolic.inverse(second)):
            rest = [leaf for leaf in leaves if leaf[0] is not node]
            return named_factor(page, node, "algebra", _effect(rest, above, resolver), resolver)
    return None


def _effect(rest: list[Leaf], is_above: bool, resolver: Resolver) -> Effect:
    """Beside shifted weights the factor leads back to the direct ones, so it is e^m and not e^-m."""
    is_shifted = any(_is_shifted(each, resolver.letters) for each in nodes_of(node for node, above in rest if above))
    if is_shifted or _lists_shifted_scores([node for node, _ in rest], resolver.solution):
        return "multiplies" if is_above else "restores"
    return "divides" if is_above else "multiplies"


def _lists_shifted_scores(nodes: list[Node], solution: Solution) -> bool:
    addends = [each for node in nodes if node.kind == "add" for each in node.args]
    exponents = {each.args[0].number.value for each in addends if each.kind == "exp" and each.args[0].number}
    return exponents <= set(solution.shifted.scores) and not exponents <= set(solution.direct.scores)


def _is_shifted(node: Node, letters: Letters) -> bool:
    if node.kind == "name":
        return "'" in node.name and letter(node) not in letters.scores and not letters.is_shift(letter(node))
    if node.kind != "exp" or not node.args[0].has("add"):
        return node.kind == "exp" and node.args[0].name in letters.lowered
    return any(each.number or each.kind == "log" or letter(each) in letters.shifts for each in node.args[0].walk())


def _is_constant(node: Node, letters: Letters) -> bool:
    is_one = node.number and node.number.value == 1
    return not (is_one or node.kind == "add" or node.has("sum") or letters.scores_in(node))


def _leaves(page: Page, node: Node, above: bool = True) -> list[Leaf]:
    """The factors of a term, those inside a sum or common to every addend included."""
    if node.kind in ("multiply", "struck"):
        return [leaf for arg in node.args for leaf in _leaves(page, arg, above)]
    if node.kind == "divide":
        return _leaves(page, node.args[0], above) + _leaves(page, node.args[1], not above)
    if node.kind == "sum" and node.args[0].args:
        return [(node, above), *_leaves(page, node.args[0], above)]
    if node.kind == "add":
        first, *others = [_leaves(page, arg, above) for arg in node.args]
        spellings = [{_spelling(page, leaf) for leaf in leaves} for leaves in others]
        return [(node, above), *(leaf for leaf in first if all(_spelling(page, leaf) in each for each in spellings))]
    return [(node, above)]


def _spelling(page: Page, leaf: Leaf) -> tuple[str, bool]:
    node, above = leaf
    return page.text[node.start : node.end], above
