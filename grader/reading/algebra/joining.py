"""Put together algebra that is not written in one piece: chains broken by words, and functions defined earlier."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader import limits
from grader.notation.tree import Formula, Node
from grader.reading import vocabulary
from grader.reading.algebra.shapes import is_numeric, is_share_like, nodes_of
from grader.reading.page import Page

Functions = dict[str, tuple[str, Node]]
"""For each name, its parameter and its body."""

_LONGEST_INTERRUPTION = 200


@dataclass(slots=True)
class _Joined:
    formula: Formula
    pieces: list[Formula]

    def extend(self, step: Formula) -> None:
        self.formula.terms += step.terms
        self.formula.end = step.end
        self.pieces.append(step)


def whole_formulas(page: Page) -> Iterator[tuple[Formula, list[Formula]]]:
    """Each formula with its later steps joined on and its functions written out, and the pieces that it is made of."""
    functions = _defined_functions(page)
    for joined in _joined(page):
        formula = joined.formula
        if functions:
            formula.terms = [_written_out(term, functions) for term in formula.terms]
        yield from ((each, joined.pieces) for each in _element_wise(formula))


def _joined(page: Page) -> list[_Joined]:
    found: list[_Joined] = []
    chain = None
    for piece in page.formulas:
        if not piece.fault and len(piece.terms) == 1 and not piece.terms[0].args:
            continue
        if found and _is_a_spoken_identity(page, found[-1].formula, piece):
            found[-1].extend(piece)
        elif chain and _goes_on(page, chain.formula, piece):
            chain.extend(piece)
        else:
            found.append(_Joined(replace(piece, terms=list(piece.terms)), [piece]))
            chain = found[-1] if not piece.fault and _is_a_general_share(piece.terms[-1]) else chain
    return found


def _element_wise(formula: Formula) -> list[Formula]:
    """A chain about all the shares at once, with a vector of weights on top, is one chain a share."""
    if len(formula.terms) < 2 or not all(term.has("vector") and _is_a_general_share(term) for term in formula.terms):
        return [formula]
    size = min(len(node.args) for node in nodes_of(formula.terms) if node.kind == "vector")
    places = range(min(size, limits.SCORES))
    return [replace(formula, terms=[_element(term, place) for term in formula.terms]) for place in places]


def _element(node: Node, place: int) -> Node:
    if node.kind == "vector":
        return node.args[place]
    return replace(node, args=tuple(_element(arg, place) for arg in node.args))


def _is_a_spoken_identity(page: Page, power: Formula, product: Formula) -> bool:
    """As in "e^(x - m) is just e^x e^-m"."""
    if len(power.terms) != 1 or power.terms[0].kind != "exp" or product.fault or product.start - power.end > 20:
        return False
    is_split = power.terms[0].has("add") and product.terms[0].kind in ("multiply", "divide")
    link = set(page.words(power.end, product.start))
    return is_split and set() < link <= vocabulary.IS_THE_SAME


def _is_a_general_share(term: Node) -> bool:
    return term.has("exp") and is_share_like(term) and not is_numeric(term)


def _goes_on(page: Page, chain: Formula, step: Formula) -> bool:
    """As after "...which equals", or an `=` that opens a table's cell."""
    if step.fault or step.start - chain.end > _LONGEST_INTERRUPTION or not page.turns.together(chain.end, step.start):
        return False
    is_linked = page.word_before(step.start, 6) in ("=", "→") or page.follows(vocabulary.STEP_LINK, step.start, reach=4)
    is_unbracketed = {"exp", "divide", "sum"} <= {node.kind for node in step.terms[0].walk()}
    if not (is_linked and (is_unbracketed or _is_a_general_share(step.terms[0]))):
        return False
    return not (page.is_negated(step.start) or page.find(vocabulary.CORRECTION, chain.end, step.start))


def _defined_functions(page: Page) -> Functions:
    """`w(x) = e^x`, `Z(z) = Σ e^(z_j)` and, with no parameter, `L = ln Σ e^(z_j)`."""
    functions: Functions = {}
    for formula in page.formulas:
        if len(formula.terms) > 1 and formula.terms[0].kind == "call":
            call, body = formula.terms[:2]
            is_short = len(body.walk()) < limits.FORMULA_DEPTH
            if call.args[0].kind == "name" and body.kind in ("exp", "sum") and is_short and not body.has("call"):
                functions.setdefault(call.name, (call.args[0].name, body))
        elif len(formula.terms) > 1 and formula.terms[0].kind == "name" and _is_log_of_a_total(formula.terms[1]):
            functions.setdefault(formula.terms[0].name, ("", formula.terms[1]))
    return functions


def _is_log_of_a_total(body: Node) -> bool:
    return body.kind == "log" and body.args[0].kind == "sum" and len(body.walk()) < limits.FORMULA_DEPTH


def _written_out(node: Node, functions: Functions) -> Node:
    if node.name in functions and node.kind == ("call" if functions[node.name][0] else "name"):
        return _applied(*functions[node.name], node)
    return replace(node, args=tuple(_written_out(arg, functions) for arg in node.args)) if node.args else node


def _applied(parameter: str, body: Node, call: Node) -> Node:
    """The body with the call's argument in it, standing in the call's place."""
    if body.kind == "name" and body.name == parameter:
        return _indexed(call.args[0], parameter, body.index)
    args = tuple(_applied(parameter, arg, call) for arg in body.args)
    return replace(body, start=call.start, end=call.end, args=args)


def _indexed(argument: Node, parameter: str, index: str) -> Node:
    if argument.kind == "name" and argument.name == parameter:
        return replace(argument, index=argument.index or index)
    return replace(argument, args=tuple(_indexed(arg, parameter, index) for arg in argument.args))
