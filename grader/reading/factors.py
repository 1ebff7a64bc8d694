"""Find what a reply singles out as the common factor: pulled out in its algebra, or named in words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal

from grader.notation import symbolic
from grader.notation.numbers import Number, TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Formula, Node
from grader.parsed import Effect, NamedFactor
from grader.reading import vocabulary
from grader.reading.algebra import Algebra, is_share_like
from grader.reading.corrections import is_replaced
from grader.reading.meaning import Letters, Resolver, UnreadableError, letter
from grader.reading.page import Page
from grader.shares import at_actual_shift
from grader.solution import Solution
from grader.transcript import Span

Leaf = tuple[Node, bool]
"""A factor of a product, and whether it is above the bar."""

_ATTACHED = 42
_FACTOR_TALK = (
    vocabulary.CANCELS,
    vocabulary.FACTOR,
    vocabulary.MULTIPLIES,
    vocabulary.DIVIDES,
    vocabulary.SHRINKS,
    vocabulary.EVERY_WEIGHT,
)


def read_factors(page: Page, algebra: Algebra, solution: Solution, after: int) -> tuple[NamedFactor, ...]:
    """`after` is where the prediction's talk of ratios ends."""
    resolver = Resolver(algebra.letters, [], solution, actual_scores=False)
    found = sorted(
        [*_pulled_out(page, algebra, resolver), *_named_in_words(page, algebra, resolver, after)],
        key=lambda each: each[0],
    )
    last = found[-1][0] if found else 0
    return tuple(factor for position, factor in found if position == last or not is_replaced(page, position, last))


def unnamed_factor(page: Page) -> Span | None:
    found = page.find(vocabulary.CANCELS, 0, len(page.text))
    return page.quote(*page.sentences.around(found[0][0])) if found else None


def _value(resolver: Resolver, node: Node) -> Expression | None:
    try:
        return resolver.resolve(node)
    except (UnreadableError, TooBigError):
        return None


def _pulled_out(page: Page, algebra: Algebra, resolver: Resolver) -> Iterator[tuple[int, NamedFactor]]:
    for line in algebra.lines:
        for term in line.terms if line.about == "share" else ():
            if found := _common_factor(page, term, algebra.letters, resolver):
                yield term.start, found
                break
    rescaled = [line for line in algebra.lines if line.about == "identity"]
    if any(term.has("sum") for line in rescaled for term in line.terms) or len(rescaled) > 1:
        for line in rescaled:
            constants = [
                leaf
                for leaf in _leaves(page, line.terms[-1], True)
                if _is_constant(leaf[0], algebra.letters) and leaf[0].has("exp")
            ]
            if len(constants) == 1 and not any(_is_shifted(each, algebra.letters) for each in line.terms[-1].walk()):
                node, above = constants[0]
                yield node.start, _factor(page, node, "algebra", "multiplies" if above else "divides", resolver)


def _common_factor(page: Page, term: Node, letters: Letters, resolver: Resolver) -> NamedFactor | None:
    leaves = _leaves(page, term, True)
    constants = [
        (node, above, value)
        for node, above in leaves
        if _is_constant(node, letters) and (value := _value(resolver, node))
    ]
    for (_, first_above, first), (node, above, second) in reversed(list(combinations(constants, 2))):
        left, right = (at_actual_shift(each, resolver.solution) for each in (first, second))
        if symbolic.may_be_equal(left, right if first_above != above else symbolic.inverse(right)):
            rest = [other for other, _ in leaves if other is not node]
            goes_back = any(
                _is_shifted(each, letters) for other in rest for each in other.walk()
            ) or _lists_shifted_scores(rest, resolver.solution)
            return _factor(
                page,
                node,
                "algebra",
                ("multiplies" if above else "restores") if goes_back else ("divides" if above else "multiplies"),
                resolver,
            )
    return None


def _lists_shifted_scores(nodes: list[Node], solution: Solution) -> bool:
    exponents = {
        each.args[0].number.value
        for node in nodes
        if node.kind == "add"
        for each in node.args
        if each.kind == "exp" and each.args[0].number
    }
    return (
        bool(exponents) and exponents <= set(solution.shifted.scores) and not exponents <= set(solution.direct.scores)
    )


def _is_shifted(node: Node, letters: Letters) -> bool:
    if node.kind != "exp" or not node.args[0].has("add"):
        return node.kind == "exp" and node.args[0].name in letters.lowered
    return any(each.number or each.kind == "log" or letter(each) in letters.shifts for each in node.args[0].walk())


def _is_constant(node: Node, letters: Letters) -> bool:
    if node.has("sum") or node.kind == "add" or (node.number and node.number.value == 1):
        return False
    return not any(each.kind == "name" and letter(each) in letters.scores for each in node.walk())


def _leaves(page: Page, node: Node, above: bool) -> list[Leaf]:
    """The factors of a term, those inside a sum or common to every addend included."""
    if node.kind in ("multiply", "struck"):
        return [leaf for arg in node.args for leaf in _leaves(page, arg, above)]
    if node.kind == "divide":
        return _leaves(page, node.args[0], above) + _leaves(page, node.args[1], not above)
    if node.kind == "sum":
        return [(node, above), *_leaves(page, node.args[0], above)]
    if node.kind == "add":
        first, *others = [_leaves(page, arg, above) for arg in node.args]
        spellings = [{(page.text[leaf.start : leaf.end], side) for leaf, side in leaves} for leaves in others]
        return [
            (node, above),
            *(
                leaf
                for leaf in first
                if all((page.text[leaf[0].start : leaf[0].end], leaf[1]) in each for each in spellings)
            ),
        ]
    return [(node, above)]


def _plainly(written: str) -> str:
    written = "".join(written.split()).replace("\\frac{1}", "1/")
    written = written[1:-1] if written[0] + written[-1] in ("{}", "()") else written
    return re.sub(r"[{(](-?[\w.]+)[})]", r"\1", written.replace("exp", "e^")).replace("{", "(").replace("}", ")")


def _factor(
    page: Page, node: Node, source: Literal["algebra", "words"], effect: Effect, resolver: Resolver
) -> NamedFactor:
    return NamedFactor(
        span=page.span(node.start, node.end),
        written=_plainly(page.text[node.start : node.end]),
        source=source,
        effect=effect,
        expression=None if node.number else _value(resolver, node),
        number=node.number,
    )


def _named_in_words(page: Page, algebra: Algebra, resolver: Resolver, after: int) -> Iterator[tuple[int, NamedFactor]]:
    in_algebra = {line.formula for line in algebra.lines}
    for formula in page.formulas:
        if (
            formula.start < after
            or formula in in_algebra
            or formula.fault
            or not (node := _candidate(formula, resolver))
        ):
            continue
        position = formula.start
        is_beside_algebra = any(0 < position - line.formula.end < 120 for line in algebra.lines)
        if not (
            is_beside_algebra
            or node.has("name")
            or any(page.find(cue, page.lead_in(position), page.sentences.around(position)[1]) for cue in _FACTOR_TALK)
        ):
            continue
        if (
            page.is_negated(position, reach=30)
            or page.is_example(position)
            or page.is_question(position)
            or page.is_source_code(position)
        ):
            continue
        if node.number and not _is_near_the_factor(node.number, resolver.solution):
            # The shift itself, as in "multiplies every weight by -4".
            if page.last(vocabulary.MULTIPLIED_BY, position - 40, position) >= position - 2 and page.in_sentence(
                vocabulary.WHOLE_FRACTION, position
            ):
                yield position, _factor(page, node, "words", "multiplies", resolver)
            continue
        _learn_shift(node, algebra.letters)
        effect, is_attached = _effect(page, formula)
        if effect is None and node.has("exp") and is_beside_algebra:
            effect = "cancels"
        if effect is None or (
            node.number
            and effect not in ("divides", "shrinks")
            and not node.number.agrees_with(resolver.solution.factor)
        ):
            continue
        factor = _factor(page, node, "words", effect, resolver)
        if (
            is_attached
            and not node.number
            and (effect != "cancels" or not _is_a_weight(node, algebra.letters) or _is_called_the_factor(page, formula))
        ) or _is_meant_as_the_factor(factor, resolver.solution):
            yield position, factor


def _is_a_weight(node: Node, letters: Letters) -> bool:
    return node.kind == "exp" and node.args[0].kind == "name" and letter(node.args[0]) not in letters.shifts


def _is_called_the_factor(page: Page, formula: Formula) -> bool:
    start, end = page.clauses.around(formula.start)
    return bool(page.find(vocabulary.CANCELS, start, end))


def _learn_shift(node: Node, letters: Letters) -> None:
    """A letter met only in the words is the shift too."""
    for each in node.walk():
        could_shift = (
            each.kind == "name"
            and each.index not in tuple("ijk")
            and (node.has("negate", "divide") or letter(each)[0] in ("m", "M", "c", "C", "max"))
        )
        if could_shift and each.name not in ("e", "min") and letter(each) not in letters.scores and node.has("exp"):
            letters.shifts.setdefault(letter(each), False)


def _candidate(formula: Formula, resolver: Resolver) -> Node | None:
    """The term that could be a factor: a lone power of e, its reciprocal, or a decimal close to the factor."""
    terms = [term for term in formula.terms if term.kind != "name"]
    if not terms:
        return None
    node = terms[0]
    if node.number:
        is_the_shift = abs(node.number.value) == abs(resolver.solution.biggest)
        return (
            node if len(terms) == 1 and (is_the_shift or _is_near_the_factor(node.number, resolver.solution)) else None
        )
    if any(term.has("sum", "vector") or is_share_like(term) for term in terms):
        return None
    is_large = any(each.number and abs(each.number.value) > 300 for each in node.walk())
    is_power = node.has("exp") or (node.kind == "divide" and node.args[1].kind == "name")
    is_working = any(
        term.kind in ("multiply", "divide") and not term.args[0].number and term.args[1].has("exp") for term in terms
    )
    return (
        node
        if is_power and not is_large and not is_working and not any(each.kind == "add" for each in node.walk())
        else None
    )


@lru_cache(maxsize=4096)
def _is_near_the_factor(number: Number, solution: Solution) -> bool:
    return number.digits > 1 and (number.agrees_with(solution.factor) or number.agrees_with(1 / solution.factor))


def _effect(page: Page, formula: Formula) -> tuple[Effect | None, bool]:
    """What the sentence says that this does, and whether it says so of this very formula."""
    start, end = page.sentences.around(formula.start)
    position = formula.start
    before = max(page.prose.rfind("□", start, position) + 1, start)
    following = page.prose.find("□", formula.end, end)
    following = end if following < 0 else following
    cancels = page.find(
        vocabulary.CANCELS, page.lead_in(position) if page.text[start - 2 : start] == ":\n" else start, end
    )
    is_called_factor = page.last(vocabulary.FACTOR, before, position) >= position - 16 > 0
    says_cancels = any(
        (position - _ATTACHED < last <= position and first >= before)
        or formula.end <= first < min(following, formula.end + _ATTACHED)
        for first, last in cancels
    )
    divides, multiplies = (page.last(cue, start, position) for cue in (vocabulary.DIVIDES, vocabulary.MULTIPLIES))
    follows_by = "by" in page.words(max(before, position - 40, page.clauses.around(position)[0] - 2), position)
    is_general = bool(page.find(vocabulary.EVERY_WEIGHT, start, end))
    next_word = page.words(formula.end, formula.end + 14)[:2]
    effect: Effect | None = (
        "cancels" if cancels or is_called_factor or page.find(vocabulary.FACTOR, start, end) else None
    )
    if (follows_by and page.last(vocabulary.SHRINKS, start, position) >= max(divides, multiplies, 0)) or next_word == [
        "times",
        "smaller",
    ]:
        effect = "shrinks"
    elif divides > multiplies and follows_by:
        effect = "divides"
    elif (multiplies >= 0 and (follows_by or position - multiplies < 4)) or next_word[:1] in (
        ["times"],
        ["multiplies"],
        ["scales"],
    ):
        effect = "multiplies"
        if _goes_back(page, start, position):
            effect = "restores"
    elif effect is None and formula.terms[0].has("exp") and (is_general or formula.terms[0].has("name")):
        effect = "cancels"
    scales_all = (
        effect in ("multiplies", "divides")
        and is_general
        and (follows_by or not next_word)
        and page.in_sentence(vocabulary.WHOLE_FRACTION, position)
    )
    is_alternative = (
        page.words(position - 6, position)[-1:] == ["or"]
        and page.words(formula.end, formula.end + 14).count("equivalently") == 0
    )
    return effect, says_cancels or (
        is_alternative and bool(cancels or page.find(vocabulary.FACTOR, start, end))
    ) or scales_all or (is_called_factor and bool(cancels))


def _goes_back(page: Page, start: int, position: int) -> bool:
    """ "Each direct weight is the shifted one times e^m"."""
    old = page.find(vocabulary.OLD_WEIGHTS, start, position)
    if old and not page.find(vocabulary.NEW_WEIGHTS, start, old[0][0]):
        if not {"is", "are", "equals", "="}.isdisjoint(page.words(old[0][1], position)):
            return bool(page.find(vocabulary.NEW_WEIGHTS, old[0][1], position + 40))
    return bool(page.find(vocabulary.RECOVERS, start, page.clauses.around(position)[1]))


def _is_meant_as_the_factor(factor: NamedFactor, solution: Solution) -> bool:
    """In a sentence that only hints, a formula counts as the factor if it is e to the shift, with either sign."""
    if factor.number:
        return True
    if factor.expression is None:
        return False
    value = symbolic.sample(at_actual_shift(factor.expression, solution))
    truth = float(solution.factor)
    is_own_weight = (
        not symbolic.symbols_in(factor.expression) and factor.effect == "cancels" and abs(value * truth - 1) < 1e-9
    )
    return not is_own_weight and (abs(value - truth) < 1e-9 * truth or abs(value * truth - 1) < 1e-9)
