"""Which letters in a reply's algebra are scores and which is the shift, learned from how its exponents use them."""

from collections.abc import Iterator

from grader.notation.tree import Node
from grader.reading.algebra.shapes import nodes_of

Letter = tuple[str, str]
"""A name and its subscript."""
Part = tuple[bool, Node]
"""A summand of an exponent, and whether it is added."""

_RUNNING_INDEXES = frozenset("ijklnt")
_USUAL_SHIFTS = ("max", "m", "M")


def letter(node: Node) -> Letter:
    """Spellings of the biggest score are one letter, and `xi` is `x_i`."""
    name, index = node.name, node.index.strip("'")
    if "max" in name.lower() or "max" in index.lower():
        return "max", ""
    if len(name) == 2 and not index and name[0] in "xzsywuvalt" and (name[1] in "ijkn" or name[1].isdigit()):
        return name[0], name[1]
    return name, index


def letters_in(node: Node) -> list[Letter]:
    return [letter(each) for each in node.walk() if each.kind == "name"]


class Letters:
    def __init__(self, terms: list[Node], definitions: dict[Letter, Node]) -> None:
        self.definitions = definitions
        self.scores: set[Letter] = set()
        self.shifts: dict[Letter, bool] = {}
        """Each letter that shifts the scores, and whether it is added."""
        self.logged: dict[Letter, bool] = {}
        """Each C in `x + log C`."""
        self.pivots: set[Letter] = set()
        """Scores that are also subtracted, being the biggest: the a of `e^(b - a)`."""
        self.lowered = {name for defined in definitions.items() for name in _lowered_scores(*defined)}
        """The letters for scores already shifted: the y of `y_i = z_i - m`."""

        shifted_weights = [each for each in definitions.values() if each.kind == "exp" and each.args[0].has("add")]
        nodes = nodes_of(terms + shifted_weights)
        exponents = [_signed_parts(node.args[0]) for node in nodes if node.kind == "exp"]
        for parts in exponents:
            if len(parts) > 1:
                self._learn_from_sum(parts)
        self._settle_conflicts()
        for parts in exponents:
            if len(parts) == 1:
                self._learn_from_lone(*parts[0])
        indexed = {name for name, index in self.scores if not index or index in _RUNNING_INDEXES}
        self.scores |= {letter(node) for node in nodes if node.name in indexed and node.index in _RUNNING_INDEXES}
        self.lowered |= {name for name, _ in self.scores if name.endswith("'")}

    def scores_in(self, node: Node) -> list[Letter]:
        subtracted = {each.args[0] for each in node.walk() if self.subtracts_a_pivot(each)} if self.pivots else ()
        names = (letter(each) for each in node.walk() if each.kind == "name" and each not in subtracted)
        return [name for name in names if name in self.scores]

    def subtracts_a_pivot(self, node: Node) -> bool:
        return node.kind == "negate" and node.args[0].kind == "name" and letter(node.args[0]) in self.pivots

    def is_shift(self, name: Letter) -> bool:
        return name in self.shifts or name[0] == "max"

    def constant(self, name: Letter) -> Node | None:
        """The `e^-m` of a `k = e^-m`."""
        definition = self.definitions.get(name)
        if definition is None or not definition.has("exp") or definition.has("sum", "add", "vector", "call"):
            return None
        return definition if all(map(self.is_shift, letters_in(definition))) else None

    def _learn_from_sum(self, parts: list[Part]) -> None:
        for added, node in parts:
            if node.kind == "log" and node.args[0].kind == "name":
                self.logged[letter(node.args[0])] = added
        names = [(added, letter(node)) for added, node in parts if node.kind == "name"]
        scores = _scores_among(names)
        self.scores.update(scores)
        goes_back = any(name in self.lowered for name, _ in scores)
        for added, name in names:
            if name not in scores:
                self.shifts.setdefault(name, added and not goes_back)

    def _settle_conflicts(self) -> None:
        for name in self.scores & self.shifts.keys():
            if _is_usual_shift(name):
                self.scores.discard(name)
            else:
                self.pivots.add(name)
                del self.shifts[name]

    def _learn_from_lone(self, added: bool, node: Node) -> None:
        if node.kind != "name" or (name := letter(node)) in self.shifts:
            return
        if added and not _is_usual_shift(name):
            self.scores.add(name)
        elif name not in self.scores:
            self.shifts[name] = False


def _is_usual_shift(name: Letter) -> bool:
    return name[0] in _USUAL_SHIFTS


def _scores_among(names: list[tuple[bool, Letter]]) -> list[Letter]:
    added = [name for is_added, name in names if is_added]
    if len(added) == len(names) > 2:
        return added
    indexed = [name for _, name in names if name[1][-1:] in _RUNNING_INDEXES and name[1] != "min"]
    return indexed or sorted((name for name in added if name[0] != "max"), key=_is_usual_shift)[:1]


def _signed_parts(exponent: Node) -> list[Part]:
    """The summands of an exponent, seen through brackets and a temperature."""
    if exponent.kind == "add":
        return [part for arg in exponent.args for part in _signed_parts(arg)]
    if exponent.kind == "negate":
        return [(not added, node) for added, node in _signed_parts(exponent.args[0])]
    if exponent.kind == "divide" or (exponent.kind == "multiply" and exponent.args[1].number):
        return _signed_parts(exponent.args[0])
    if exponent.kind == "multiply":
        return _signed_parts(exponent.args[1])
    return [(True, exponent)]


def _lowered_scores(defined: Letter, definition: Node) -> Iterator[str]:
    """The y of `y = z - m`, or of `z = y + m`."""
    parts = _signed_parts(definition)
    if len(parts) != 2 or definition.has("exp", "vector") or parts[0][1].kind != "name":
        return
    (_, first), (is_added, second) = parts
    if not is_added and first.name != defined[0] and (second.kind == "name" or second.number):
        yield defined[0]
    elif is_added and second.kind == "name" and _is_usual_shift(letter(first)) != _is_usual_shift(letter(second)):
        yield first.name if _is_usual_shift(letter(second)) else second.name
