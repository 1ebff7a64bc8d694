"""Say which form of the share each term of a chain is: the direct one, the shifted one, a name, or a step between."""

from grader.notation.symbolic import may_be_equal
from grader.notation.tree import Node
from grader.parsed import TermForm
from grader.reading.algebra.letters import Letters, letter
from grader.reading.algebra.resolver import Resolver
from grader.reading.algebra.shapes import compares_shares, is_name
from grader.solution import Solution


def forms_of(terms: list[Node], letters: Letters, solution: Solution) -> list[TermForm]:
    forms = [_form(term, letters, solution) for term in terms]
    if terms and compares_shares(terms[0]) and terms[-1].number:
        forms[0] = forms[-1] = "name"  # Between them they speak for both shares.
    for end in (0, -1) if len(terms) > 2 else ():
        if _is_rescaled(terms[end], letters):
            forms[end] = "shifted"
    for place in range(1, len(terms) - 1):
        is_the_one_step = forms[place] == "step" and {forms[place - 1], forms[place + 1]} == {"direct", "shifted"}
        if is_the_one_step and _is_padded(terms[place - 1 : place + 2], letters, solution):
            forms[place] = "padded"
    return forms


def _is_padded(terms: list[Node], letters: Letters, solution: Solution) -> bool:
    """A wrong factor on both sides of the bar keeps the equation true, but its top is neither neighbour's."""
    if any(term.kind != "divide" for term in terms) or terms[1].args[0].kind != "multiply":
        return False
    for actual_scores in (False, True):
        resolver = Resolver(letters, terms, solution, actual_scores)
        before, own, after = (resolver.value_of(term.args[0]) for term in terms)
        if resolver.quantities.roles or not (before and own and after):
            return False
        if may_be_equal(own, before) or may_be_equal(own, after):
            return False
    return True


def _form(term: Node, letters: Letters, solution: Solution) -> TermForm:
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


def _is_rescaled(term: Node, letters: Letters) -> bool:
    """Once k is defined as the factor, `k w / Σ k w` may stand for the shifted share."""
    if term.kind != "divide" or term.args[1].kind not in ("sum", "add"):
        return False
    weights = term.args[0], *_weights_in(term.args[1])
    return all(each.kind == "multiply" and letters.constant(letter(each.args[0])) for each in weights)


def _is_one_weight(node: Node, letters: Letters) -> bool:
    if node.kind == "exp":
        return len(letters.scores_in(node)) <= 1 and not node.has("sum")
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
