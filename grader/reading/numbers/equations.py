"""Numeric equations, which check themselves whatever heading they stand under."""

from collections.abc import Iterator
from itertools import pairwise

from grader.notation.arithmetic import Value, evaluate
from grader.notation.numbers import Number
from grader.notation.tree import Formula, Node
from grader.parsed import Equation
from grader.reading import vocabulary
from grader.reading.algebra.shapes import is_numeric, is_share_like
from grader.reading.corrections import is_not_asserted, is_replaced, is_taken_back_at_once, may_correct_itself
from grader.reading.mentions import Mention, bound_on, is_range, listed_numbers, simple_fraction
from grader.reading.page import MATH, Page

_LINKING_WORDS = (
    vocabulary.HEDGE
    | vocabulary.EQUALS
    | {"came", "over", "under", "above", "below", "more", "less", "than", "shy", "of"}
    | {",", "(", ".", "→", ":"}
)
_LOOSE_LINKS = frozenset({",", "(", ":", "→", "so", "gives", "at", "to", "a", "as"})
"""These may lead from a power to its share instead of its value."""
_LONGEST_LINK = 32


def join_spoken_equations(page: Page) -> None:
    """Read "e^4 is about 54.6" as `e^4 = 54.6`, and `a, b, c = 1, 2, 3` as no equation between `c` and `1`."""
    formulas: list[Formula] = []
    for place, formula in enumerate(page.formulas):
        if _equates_two_lists(page, place):
            formulas += [Formula([term], term.start, term.end) for term in formula.terms]
        elif split := _running_calculation(formula):
            formulas += split
        elif formulas and _is_spoken_equation(page, place, formulas[-1]):
            formulas[-1] = Formula(formulas[-1].terms + formula.terms, formulas[-1].start, formula.end)
        else:
            formulas.append(formula)
    page.formulas = formulas


def _running_calculation(formula: Formula) -> list[Formula]:
    """`e^4 = 54.6 / 56.3 = 0.97` is two equations, typed as on a calculator."""
    if len(formula.terms) != 3 or formula.terms[0].kind != "exp" or formula.terms[1].kind != "divide":
        return []
    power, quotient, result = formula.terms
    top, value = quotient.args[0], evaluate(power)
    if not (top.number and value and top.number.agrees_with(value.amount) and not top.number.is_exact):
        return []
    return [Formula([power, top], power.start, top.end), Formula([result], result.start, result.end)]


def _is_listed_with(page: Page, place: int, step: int) -> bool:
    """Whether the neighbouring formula on that side is a bare item of the same list."""
    formulas = page.formulas
    if not 0 <= place + step < len(formulas) or len(formulas[place + step].terms) != 1:
        return False
    left, right = formulas[min(place, place + step)], formulas[max(place, place + step)]
    return right.start - left.end < 10 and page.words(left.end, right.start) in ([","], ["and"], [",", "and"])


def _equates_two_lists(page: Page, place: int) -> bool:
    return len(page.formulas[place].terms) == 2 and _is_listed_with(page, place, -1) and _is_listed_with(page, place, 1)


def _is_spoken_equation(page: Page, place: int, left: Formula) -> bool:
    right = page.formulas[place]
    if (
        right.start - left.end > _LONGEST_LINK
        or not len(left.terms) == len(right.terms) == 1
        or left.fault
        or right.fault
    ):
        return False
    subject, value = left.terms[0], right.terms[0]
    if subject.kind not in ("exp", "power", "divide") or simple_fraction(subject):
        return False
    if not (value.number or simple_fraction(value)) or page.is_in(vocabulary.NOT_A_VALUE, right.start):
        return False
    if page.words(right.end, right.end + 4)[:1] == ["times"]:
        return False
    link = set(page.words(left.end, right.start))
    if not (link and link <= _LINKING_WORDS and page.sentences.together(left.start, right.start)):
        return False
    if (_is_listed_with(page, place - 1, -1) and _is_listed_with(page, place, 1)) or not (worked := evaluate(subject)):
        return False
    return not link <= _LOOSE_LINKS or bool(value.number and value.number.agrees_with(worked.amount))


def value_of_e(page: Page) -> Number | None:
    """The rounded e that the reply works from, if it gives one."""
    for formula in page.formulas:
        for term in formula.terms:
            number = (term.args[0] if term.kind == "power" else term).number
            if number and number.written.startswith("2.7") and _stands_for_e(page, formula, term):
                return number
    return None


def _stands_for_e(page: Page, formula: Formula, term: Node) -> bool:
    if len(formula.terms) == 1:
        return "e" in page.words(term.start - 12, term.start)
    return term.kind == "power" or formula.terms[0].name == "e"


def read_equations(page: Page, mentions: list[Mention], disowned: set[Mention]) -> tuple[Equation, ...]:
    by_start = {mention.start: mention for mention in mentions}
    equations = []
    for formula in page.formulas:
        if len(formula.terms) < 2 or formula.fault:
            continue
        if is_not_asserted(page, formula.start) or page.is_source_code(formula.start):
            continue
        if page.text.startswith("1/e", formula.start) and "over" in page.span(formula.start, formula.start + 2).quote:
            continue  # In "one over e^3 = 20.1" the value is that of e^3.
        for sides in _sides(formula.terms):
            for term, stated, equals in _links(sides):
                mention = by_start.get(term.start)
                if mention in disowned or _is_withdrawn(page, formula, sides[0]):
                    continue
                if mention and mention.role and isinstance(stated, Number):
                    stated = mention.number
                span = page.span(min(formula.start, term.start), term.end)
                bound = bound_on(page, term.start, term.end) if page.prose[term.start - 1] != MATH else None
                equations.append(Equation(span=span, stated=stated, bound=bound, equals=equals))
    return tuple(equations)


def _sides(terms: list[Node]) -> Iterator[list[Node]]:
    """The chain itself or, where it equates vectors, one chain an element."""
    lengths = {len(term.args) for term in terms if term.kind == "vector"}
    if not lengths:
        yield terms
    elif len(lengths) == 1:
        for place in range(lengths.pop()):
            yield [element for term in terms if (element := _element(term, place))]


def _element(term: Node, place: int) -> Node | None:
    if term.kind == "vector":
        return term.args[place] if place < len(term.args) else None
    applies_to_each = term.kind in ("divide", "add", "exp") and term.args[0].kind == "vector"
    first = _element(term.args[0], place) if applies_to_each else None
    return first and Node(term.kind, term.start, term.end, (first, *term.args[1:]))


def _links(sides: list[Node]) -> Iterator[tuple[Node, Number | Value, tuple[Value, ...]]]:
    """Each side after the first, what it states, and the values of the sides before it."""
    last = sides[-1] if sides else None
    valued = [
        (side, value) for side in sides if not (side is last and listed_numbers(side)) and (value := evaluate(side))
    ]
    for place, ((before, _), (side, value)) in enumerate(pairwise(valued), 1):
        if _is_exact_algebra(before) and _is_exact_algebra(side):
            continue
        if (side is last and is_range(side) and not is_range(before)) or _is_a_label(before, side):
            continue
        stated = side.number or evaluate(side, whole_numbers_rounded=True) or value
        earlier = [_as_rounded(node) or exact for node, exact in reversed(valued[:place])]
        yield side, stated, tuple(earlier)


def _as_rounded(side: Node) -> Value | None:
    """In `55 / 56` the whole numbers are rounded weights."""
    return evaluate(side, whole_numbers_rounded=True) if side.kind == "divide" else None


def _is_exact_algebra(term: Node) -> bool:
    """A share written with the actual scores as exponents is for the algebra check."""
    return is_share_like(term) and not is_numeric(term)


def _is_a_label(left: Node, right: Node) -> bool:
    """`4 = 54.6` and `54.6 = 97%` pair things up; `0.97 = 97%` is an equation."""
    if not (number := left.number):
        return False
    if not right.number:
        return right.kind in ("divide", "exp") and (number.is_exact or number.digits < 3)
    is_a_share = not number.is_exact and number.value < 1 and number.digits > 1
    return not is_a_share or number.is_percent == right.number.is_percent


def _is_withdrawn(page: Page, formula: Formula, subject: Node) -> bool:
    if not may_correct_itself(page):
        return False
    text = page.text[subject.start : subject.end]
    later = page.text.find(text, formula.end)
    return is_taken_back_at_once(page, formula.end) or (later > 0 and is_replaced(page, formula.start, later))
