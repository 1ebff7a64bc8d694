"""What the letters in a line of algebra stand for: a score, the shift, a weight or a total."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from grader import limits
from grader.notation import symbolic
from grader.notation.arithmetic import evaluate
from grader.notation.numbers import TooBigError
from grader.notation.symbolic import Expression
from grader.notation.tree import Node
from grader.shares import SHIFT, own_score, scores_for
from grader.solution import Solution

Letter = tuple[str, str]
_RUNNING_INDEXES = frozenset("ijklnt")
_USUAL_SHIFTS = ("max", "m", "M")
_MOST_READINGS = 16


class UnreadableError(Exception):
    """The term has no meaning that we can work out."""


def letter(node: Node) -> Letter:
    """Spellings of the biggest score are one letter, and `xi` is `x_i`."""
    name, index = node.name, node.index.strip("'")
    if "max" in name.lower() or "max" in index.lower():
        return "max", ""
    if len(name) == 2 and not index and name[0] in "xzsywuvalt" and (name[1] in "ijk" or name[1].isdigit()):
        return name[0], name[1]
    return name, index


def _signed_parts(exponent: Node) -> list[tuple[bool, Node]]:
    """The summands of an exponent, each with whether it is added, seen through brackets and a temperature."""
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
    parts = _signed_parts(definition)
    if len(parts) == 2 and not definition.has("exp", "vector") and parts[0][1].kind == "name":
        (_, first), (is_added, second) = parts
        if not is_added and first.name != defined[0] and (second.kind == "name" or second.number):
            yield defined[0]
        elif (
            is_added
            and second.kind == "name"
            and (letter(first)[0] in _USUAL_SHIFTS) != (letter(second)[0] in _USUAL_SHIFTS)
        ):
            yield first.name if letter(second)[0] in _USUAL_SHIFTS else second.name


class Letters:
    """The roles of letters, learned from how they are used in the exponents of all the reply's algebra."""

    def __init__(self, terms: list[Node], definitions: dict[Letter, Node]) -> None:
        self.definitions = definitions
        self.shifts: dict[Letter, bool] = {}
        """Each letter that shifts the scores, and whether it is added."""
        self.scores: set[Letter] = set()
        self.logged: dict[Letter, bool] = {}
        """Each C in `x + log C`."""
        self.lowered = {
            name for defined, definition in definitions.items() for name in _lowered_scores(defined, definition)
        }
        """The letters for scores already shifted: the y of `y_i = z_i - m`."""
        terms = terms + [each for each in definitions.values() if each.kind == "exp" and each.args[0].has("add")]
        exponents = [_signed_parts(node.args[0]) for term in terms for node in term.walk() if node.kind == "exp"]
        for parts in exponents:
            if len(parts) > 1:
                self._learn(parts)
        for name in self.scores & self.shifts.keys():
            if name[0] in _USUAL_SHIFTS:
                self.scores.discard(name)
            else:
                del self.shifts[name]
        for added, node in (parts[0] for parts in exponents if len(parts) == 1 and parts[0][1].kind == "name"):
            if letter(node) not in self.shifts:
                if added and letter(node)[0] not in _USUAL_SHIFTS:
                    self.scores.add(letter(node))
                elif letter(node) not in self.scores:
                    self.shifts[letter(node)] = False
        bases = {name[0] for name in self.scores if name[1] in _RUNNING_INDEXES}
        self.scores |= {
            letter(node)
            for term in terms
            for node in term.walk()
            if node.name in bases and node.index in _RUNNING_INDEXES
        }
        self.lowered |= {name[0] for name in self.scores if name[0].endswith("'")}

    def _learn(self, parts: list[tuple[bool, Node]]) -> None:
        names = [(added, letter(node)) for added, node in parts if node.kind == "name"]
        for added, node in parts:
            if node.kind == "log" and node.args[0].kind == "name":
                self.logged[letter(node.args[0])] = added
        indexed = [name for _, name in names if name[1][-1:] in _RUNNING_INDEXES and name[1] != "min"]
        scores = (
            indexed
            or sorted(
                (name for added, name in names if added and name[0] != "max"), key=lambda name: name[0] in _USUAL_SHIFTS
            )[:1]
        )
        if len(names) > 2 and all(added for added, _ in names):
            scores = [name for _, name in names]
        self.scores.update(scores)
        for added, name in names:
            if name not in scores:
                self.shifts.setdefault(name, added)

    def shift_value(self, name: Letter) -> Expression:
        """Every name for the shift is the same symbol, with the sign that makes it a subtraction."""
        return symbolic.negate(SHIFT) if self.shifts.get(name) else SHIFT


class Resolver:
    """Turns the terms of one chain into expressions over the exercise's scores."""

    def __init__(
        self,
        letters: Letters,
        terms: list[Node],
        solution: Solution,
        actual_scores: bool = False,
        is_identity: bool = False,
    ) -> None:
        self.letters, self.solution = letters, solution
        self.scores = scores_for(solution, actual_scores)
        self.shift = symbolic.number(Fraction(solution.biggest)) if actual_scores else SHIFT
        self.listed = self._listed_scores(terms)
        self.quantities = self._named_quantities(terms, is_identity)
        self.listed_weights = self._listed_weights(terms)
        self.quantities |= dict.fromkeys(self.listed_weights, "weight")
        self.chosen: dict[Letter, bool] = {}
        self.budget = limits.FORMULA_TOKENS * 20

    def _listed_scores(self, terms: list[Node]) -> list[Letter]:
        """The letters of a total written out in full: a, b and c."""
        for node in (node for term in terms for node in term.walk() if node.kind == "add" and node.has("exp")):
            names = list(
                dict.fromkeys(
                    letter(each) for each in node.walk() if each.kind == "name" and letter(each) in self.letters.scores
                )
            )
            if len(names) == len(self.scores) and not node.has("sum"):
                return names
        return []

    def _listed_weights(self, terms: list[Node]) -> dict[Letter, int]:
        """The slot of each letter in a total of named weights: `a + b + c`."""
        slots: dict[Letter, int] = {}
        for node in (
            node for term in terms for node in term.walk() if node.kind == "add" and len(node.args) == len(self.scores)
        ):
            named = [addend.args[-1] if addend.kind == "multiply" else addend for addend in node.args]
            if all(
                each.kind == "name" and not each.index and letter(each) not in self.letters.scores for each in named
            ):
                slots |= {letter(each): slot for slot, each in enumerate(named)}
        return slots

    def _named_quantities(self, terms: list[Node], is_identity: bool) -> dict[Letter, str]:
        """Whether each name outside the exponents is a weight, a total, or some constant on both sides of the bar."""
        sides: dict[Letter, set[str]] = {}
        for term in terms:
            if is_identity or not is_name(term):
                for name, side in _sides(term, "top"):
                    sides.setdefault((name[0], "" if len(name[1]) == 1 else name[1]), set()).add(side)
        roles = {}
        for name, found in sides.items():
            if (
                name in self.letters.shifts
                or name in self.letters.logged
                or name[0] == "max"
                or self._defined_constant(name)
                or {"top", "bottom"} <= found
            ):
                continue
            roles[name] = (
                "total"
                if found == {"bottom"}
                or (
                    found == {"top"}
                    and ((name[0][0].isupper() and len(name[0].rstrip("'")) == 1) or "total" in name[0])
                )
                else "weight"
            )
        return roles

    def _defined_constant(self, name: Letter) -> Node | None:
        """The `e^-m` of a `k = e^-m`."""
        definition = self.letters.definitions.get(name)
        if definition is None or not definition.has("exp") or definition.has("sum", "add", "vector", "call"):
            return None
        names = {letter(each) for each in definition.walk() if each.kind == "name"}
        return definition if all(each in self.letters.shifts or each[0] == "max" for each in names) else None

    def choices(self) -> Iterator[dict[Letter, bool]]:
        """Each way to take the named weights and totals as direct or shifted. A marked name is a shifted one."""
        options = []
        for name in self.quantities:
            is_marked = "'" in name[0] or any(word in f"{name[0]}{name[1]}".lower() for word in ("new", "shift"))
            has_marked_twin = any(other != name and other[0].rstrip("'") == name[0] for other in self.quantities)
            options.append(
                (True,) if is_marked else (False,) if has_marked_twin or name in self.listed_weights else (False, True)
            )
        for choice in islice(product(*options), _MOST_READINGS):
            yield dict(zip(self.quantities, choice, strict=True))

    def resolve(self, node: Node, slot: int | None = None, running: frozenset[Letter] = frozenset()) -> Expression:
        self.budget -= 1
        if self.budget < 0:
            raise TooBigError
        if node.number:
            if abs(node.number.value.adjusted()) > 30:
                raise TooBigError
            return symbolic.number(Fraction(node.number.value))
        if node.kind in ("name", "call"):
            return self._name(node, slot, running)
        if node.kind == "sum":
            return self._sum(node)
        parts = [self.resolve(arg, slot, running) for arg in node.args]
        match node.kind:
            case "add":
                return symbolic.add(*parts)
            case "multiply":
                return symbolic.multiply(*parts)
            case "divide":
                return symbolic.multiply(parts[0], symbolic.inverse(parts[1]))
            case "negate":
                return symbolic.negate(parts[0])
            case "exp":
                return symbolic.exp(parts[0])
            case "log":
                return symbolic.log(parts[0])
            case "power":
                return _power(*parts)
            case "struck":
                return parts[0]
        raise UnreadableError

    def _sum(self, node: Node) -> Expression:
        names = {letter(each) for each in node.args[0].walk() if each.kind == "name"}
        scores = {name for name in names if name in self.letters.scores}
        index = node.index[:1]
        running = {name for name in scores if index in (name[0], name[1][-1:])} or scores
        if len(running) > 1:
            running = {max(running, key=lambda name: name[::-1])}
        return symbolic.add(*(self.resolve(node.args[0], slot, frozenset(running)) for slot in range(len(self.scores))))

    def _name(self, node: Node, slot: int | None, running: frozenset[Letter]) -> Expression:
        name, letters = letter(node), self.letters
        if node.kind == "call" and (len(node.name) > 3 or node.name[:1] in "pPqσ"):
            return self.share()
        if name in letters.scores:
            place = (
                slot if name in running and slot is not None else self.listed.index(name) if name in self.listed else 0
            )
            return symbolic.add(
                self.scores[place], symbolic.negate(self.shift) if name[0] in letters.lowered else symbolic.ZERO
            )
        if name in letters.shifts or name[0] == "max":
            return symbolic.substitute(letters.shift_value(name), {SHIFT[1]: self.shift})
        if name == ("e", ""):
            return symbolic.exp(symbolic.ONE)
        if name in letters.logged:
            return symbolic.exp(symbolic.negate(self.shift) if letters.logged[name] else self.shift)
        if name not in self.listed_weights and (definition := self._defined_constant(name)):
            return self.resolve(definition)
        key = name[0], "" if len(name[1]) == 1 else name[1]
        if key not in self.quantities:
            return symbolic.symbol(f"{name[0]}{name[1]}")
        shift = symbolic.negate(self.shift) if self.chosen.get(key) else symbolic.ZERO
        slot = self.listed_weights.get(name, slot)
        if slot is None and name[1].isdigit():
            slot = (int(name[1]) - 1) % len(self.scores)
        scores = self.scores if self.quantities[key] == "total" else [self.own if slot is None else self.scores[slot]]
        return symbolic.add(*(symbolic.exp(symbolic.add(score, shift)) for score in scores))

    @property
    def own(self) -> Expression:
        return own_score(self.scores)

    def share(self) -> Expression:
        return self.every_share()[0]

    def every_share(self) -> list[Expression]:
        total = symbolic.inverse(symbolic.add(*map(symbolic.exp, self.scores)))
        return [symbolic.multiply(symbolic.exp(score), total) for score in self.scores]


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent == symbolic.MINUS_ONE:
        return symbolic.inverse(base)
    return symbolic.exp(symbolic.multiply(base[1] if base[0] == "exp" else symbolic.log(base), exponent))


def _sides(node: Node, side: str) -> Iterator[tuple[Letter, str]]:
    if node.kind == "name" and node.name != "e":
        yield letter(node), side
    elif node.kind == "divide":
        yield from _sides(node.args[0], side)
        yield from _sides(node.args[1], {"top": "bottom", "bottom": "top"}.get(side, side))
    elif node.kind == "add" and side == "bottom":
        for name, found in (each for arg in node.args for each in _sides(arg, side)):
            yield name, "summed" if name[1].isdigit() else found
    elif node.kind == "log":
        yield from ((name, "bottom") for name, _ in _sides(node.args[0], side))
    elif node.kind == "sum":
        for name, _ in _sides(node.args[0], side):
            yield name, "summed" if name[1] or name[0] in "wuv" or len(name[0]) > 1 else side
    elif node.kind not in ("exp", "call"):
        for arg in node.args:
            yield from _sides(arg, side)


def is_name(term: Node) -> bool:
    return term.kind in ("name", "call") or (term.kind == "log" and is_name(term.args[0]))


def is_numeric(term: Node) -> bool:
    """Whether a term is a matter of rounded decimals rather than of algebra."""
    return (evaluate(term) is not None and not term.has("exp")) or _has_decimal(term)


def _has_decimal(node: Node) -> bool:
    if node.number:
        return not node.number.is_exact
    return node.kind != "exp" and any(map(_has_decimal, node.args[:1] if node.kind == "power" else node.args))
