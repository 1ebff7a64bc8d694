"""The factor that a sentence names: "the e^-m cancels", "every weight is divided by 54.6"."""

import math
from collections.abc import Iterator
from functools import lru_cache

from grader.notation import symbolic
from grader.notation.numbers import Number
from grader.notation.tree import Formula, Node
from grader.parsed import NamedFactor
from grader.reading import vocabulary
from grader.reading.algebra.effects import FACTOR_TALK, Remark
from grader.reading.algebra.in_formulas import named_factor
from grader.reading.algebra.letters import Letters, letter
from grader.reading.algebra.lines import Algebra
from grader.reading.algebra.resolver import Resolver
from grader.reading.algebra.shapes import is_large_number, is_share_like
from grader.reading.page import Page
from grader.shares import at_actual_shift
from grader.solution import Solution

_BESIDE_ALGEBRA = 120


def named_in_words(page: Page, algebra: Algebra, resolver: Resolver, after: int) -> Iterator[tuple[int, NamedFactor]]:
    for formula in page.formulas_within(after, len(page.text)):
        position = formula.start
        if formula.fault or formula in algebra.formulas or not (node := _candidate(formula, resolver.solution)):
            continue
        is_beside_algebra = any(0 < position - line.formula.end < _BESIDE_ALGEBRA for line in algebra.lines)
        is_talked_of = page.has_any(FACTOR_TALK, page.lead_in(position), page.sentences.end(position))
        is_general = node.has("name") and not _has_another_value(formula, resolver.solution)
        if not (is_beside_algebra or is_talked_of or is_general):
            continue
        if page.is_set_aside(position) or page.is_negated(position, reach=30):
            continue
        if page.in_sentence(vocabulary.ANOTHER_EXERCISE, position) and page.in_clause(vocabulary.PAST, position):
            continue
        if node.number:
            factor = _as_a_number(Remark(page, formula), node, node.number, resolver)
        else:
            factor = _as_a_power(Remark(page, formula), node, resolver, is_beside_algebra)
        if factor:
            yield position, factor
    yield from _described(page)


def _described(page: Page) -> Iterator[tuple[int, NamedFactor]]:
    """In "the factor that cancels is the total", what is named is no power of the shift."""
    for _, declared in page.find_all(vocabulary.FACTOR_IS):
        for first, last in page.find(vocabulary.NO_FACTOR, declared, declared + 2):
            written = page.text[first:last].capitalize()
            yield first, NamedFactor(span=page.span(first, last), written=written, source="words", effect="cancels")


def _candidate(formula: Formula, solution: Solution) -> Node | None:
    """The term that could be a factor: a lone power of e, its reciprocal, the shift, or the factor in decimals."""
    terms = [term for term in formula.terms if term.kind != "name"]
    if not terms:
        return None
    node = terms[0]
    if node.number:
        could_be = _is_the_shift(node, solution) or _is_near_the_factor(node.number, solution)
        return node if could_be and len(terms) == 1 else None
    is_reciprocal = node.kind == "divide" and (node.args[1].kind == "name" or _is_the_shift(node.args[1], solution))
    is_power = node.has("exp") or is_reciprocal
    if not is_power or node.has("add") or any(map(is_large_number, node.walk())):
        return None
    return None if any(map(_is_working, terms)) else node


def _is_the_shift(node: Node, solution: Solution) -> bool:
    return node.number is not None and abs(node.number.value) == abs(solution.biggest)


def _has_another_value(formula: Formula, solution: Solution) -> bool:
    """`e^c = 1.6487` is the weight of a score called c."""
    value = formula.terms[-1].number
    return bool(value and not _is_near_the_factor(value, solution))


def _is_working(term: Node) -> bool:
    combines_powers = term.kind in ("multiply", "divide") and not term.args[0].number and term.args[1].has("exp")
    return combines_powers or term.has("sum", "vector") or is_share_like(term)


@lru_cache(maxsize=4096)
def _is_near_the_factor(number: Number, solution: Solution) -> bool:
    return number.digits > 1 and (number.agrees_with(solution.factor) or number.agrees_with(1 / solution.factor))


def _as_a_number(remark: Remark, node: Node, number: Number, resolver: Resolver) -> NamedFactor | None:
    page, solution = remark.page, resolver.solution
    if not _is_near_the_factor(number, solution):
        # The shift itself, as in "multiplies every weight by -4".
        is_multiplier = page.follows(vocabulary.MULTIPLIED_BY, node.start, reach=2)
        if remark.is_declared or (is_multiplier and page.in_sentence(vocabulary.WHOLE_FRACTION, node.start)):
            return named_factor(page, node, "words", "multiplies", resolver)
    elif (effect := remark.effect) and (effect in ("divides", "shrinks") or number.agrees_with(solution.factor)):
        return named_factor(page, node, "words", effect, resolver)
    return None


def _as_a_power(remark: Remark, node: Node, resolver: Resolver, is_beside_algebra: bool) -> NamedFactor | None:
    page, letters = remark.page, resolver.letters
    _learn_shift(node, letters)
    effect = remark.effect or ("cancels" if is_beside_algebra and node.has("exp") else None)
    if effect is None:
        return None
    factor = named_factor(page, node, "words", effect, resolver)
    is_a_weight = node.kind == "exp" and node.args[0].kind == "name" and letter(node.args[0]) not in letters.shifts
    is_left_over = is_a_weight and effect == "cancels" and not page.in_clause(vocabulary.CANCELS, remark.position)
    is_named = remark.is_declared or (remark.is_about_this and not is_left_over)
    return factor if is_named or _is_power_of_the_shift(factor, resolver.solution) else None


def _learn_shift(node: Node, letters: Letters) -> None:
    """A letter met only in the words is the shift too."""
    if not node.has("exp"):
        return
    for each in node.walk():
        name = letter(each)
        is_free = each.kind == "name" and each.name not in ("e", "min") and each.index not in ("i", "j", "k")
        is_used_as_one = node.has("negate", "divide") or name[0] in ("m", "M", "c", "C", "max")
        if is_free and is_used_as_one and name not in letters.scores:
            letters.shifts.setdefault(name, False)


def _is_power_of_the_shift(factor: NamedFactor, solution: Solution) -> bool:
    """In a sentence that only hints, a formula counts as the factor if it is e to the shift, with either sign."""
    if factor.expression is None:
        return False
    value, truth = symbolic.sample(at_actual_shift(factor.expression, solution)), float(solution.factor)
    if math.isclose(value * truth, 1):
        # A plain e^4 may just be the leader's weight.
        return factor.effect != "cancels" or bool(symbolic.symbols_in(factor.expression))
    return math.isclose(value, truth)
