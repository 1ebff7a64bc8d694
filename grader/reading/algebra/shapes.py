"""What a term looks like, before its letters have a meaning."""

from collections.abc import Iterable, Iterator

from grader.notation.arithmetic import evaluate
from grader.notation.tree import Node
from grader.solution import ORDINARY_SCORE


def nodes_of(terms: Iterable[Node]) -> list[Node]:
    return [node for term in terms for node in term.walk()]


def outside_exponents(node: Node) -> Iterator[Node]:
    yield node
    if node.kind not in ("exp", "call"):
        for arg in node.args:
            yield from outside_exponents(arg)


def is_share_like(term: Node) -> bool:
    """A fraction with a total, written out or named, below the bar; or `e^(z - ln Σ e^z)`."""
    if term.kind == "exp":
        return term.has("log") and term.has("sum")
    if term.kind == "divide":
        top, bottom = term.args
        return bottom.has("sum") or any(map(_is_a_total, outside_exponents(bottom))) or is_share_like(top)
    return term.kind in ("multiply", "struck", "log") and any(map(is_share_like, term.args))


def _is_a_total(node: Node) -> bool:
    if node.kind == "add":
        return node.has("exp", "name")
    is_capital_or_word = node.name[:1].isupper() or (node.name[:1].isalpha() and len(node.name) > 2)
    return node.kind == "name" and is_capital_or_word and node.name not in ("M", "max")


def is_name(term: Node) -> bool:
    return term.kind in ("name", "call") or (term.kind == "log" and is_name(term.args[0]))


def compares_shares(term: Node) -> bool:
    """The ratio or difference of two shares, which a chain may go on to show is 1 or 0."""
    if term.kind == "divide":
        return all(map(_names_a_share, term.args))
    if term.kind != "add" or len(term.args) != 2 or term.args[1].kind != "negate":
        return False
    return all(_names_a_share(each) or is_share_like(each) for each in (term.args[0], term.args[1].args[0]))


def _names_a_share(node: Node) -> bool:
    return node.kind == "name" and node.name.rstrip("'") in ("p", "q")


def is_numeric(term: Node) -> bool:
    """Whether a term is a matter of rounded decimals rather than of algebra."""
    return (not term.has("exp") and evaluate(term) is not None) or _has_decimal(term)


def _has_decimal(node: Node) -> bool:
    if node.number:
        return not node.number.is_exact
    return node.kind != "exp" and any(map(_has_decimal, node.args[:1] if node.kind == "power" else node.args))


def is_large_number(node: Node) -> bool:
    return node.number is not None and abs(node.number.value) > ORDINARY_SCORE
