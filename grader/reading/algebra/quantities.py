"""The weights and totals that a chain calls by a name, as in `w_i / Z` or `a / (a + b + c)`."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Literal

from grader.notation.tree import Node
from grader.reading.algebra.letters import Letter, Letters, letter
from grader.reading.algebra.shapes import is_name, nodes_of

_Side = Literal["top", "bottom", "summed"]

_OPPOSITE: dict[_Side, _Side] = {"top": "bottom", "bottom": "top", "summed": "summed"}
_MOST_READINGS = 16


def unindexed(name: Letter) -> Letter:
    """`w_i` and `w_j` are one quantity; `w_new` is another, and so are the totals `Z_1` and `Z_2`."""
    is_a_total = name[0].isupper() and name[1] not in ("i", "j", "k")
    return name[0], "" if len(name[1]) == 1 and not is_a_total else name[1]


class Quantities:
    def __init__(self, letters: Letters, terms: list[Node], size: int, is_identity: bool) -> None:
        self.slots = _listed_weights(letters, terms, size)
        self.roles = _roles(letters, [term for term in terms if is_identity or not is_name(term)])
        self.roles |= dict.fromkeys(self.slots, "weight")

    def choices(self) -> Iterator[dict[Letter, bool]]:
        """Each way to take the names as shifted (True) or direct."""
        for choice in islice(product(*map(self._may_be_shifted, self.roles)), _MOST_READINGS):
            yield dict(zip(self.roles, choice, strict=True))

    def _may_be_shifted(self, name: Letter) -> tuple[bool, ...]:
        if _is_marked(name):
            return (True,)
        has_marked_twin = any(_is_marked(other) and other[0].rstrip("'") == name[0] for other in self.roles)
        return (False,) if has_marked_twin or name in self.slots else (False, True)


def _is_marked(name: Letter) -> bool:
    spelling = "".join(name).lower()
    return "'" in name[0] or "new" in spelling or "shift" in spelling


def _listed_weights(letters: Letters, terms: list[Node], size: int) -> dict[Letter, int]:
    """The slot of each letter in a total of named weights."""
    slots: dict[Letter, int] = {}
    for node in nodes_of(terms):
        if node.kind == "add" and len(node.args) == size:
            named = [addend.args[-1] if addend.kind == "multiply" else addend for addend in node.args]
            if all(each.kind == "name" and not each.index and letter(each) not in letters.scores for each in named):
                slots |= {letter(each): slot for slot, each in enumerate(named)}
    return slots


def _roles(letters: Letters, terms: list[Node]) -> dict[Letter, Literal["weight", "total"]]:
    """A name outside the exponents is a weight or a total, unless it is a constant or on both sides of the bar."""
    sides: dict[Letter, set[_Side]] = {}
    for term in terms:
        for name, side in _sides(term, "top"):
            sides.setdefault(unindexed(name), set()).add(side)
    return {
        name: "total" if found == {"bottom"} or (found == {"top"} and _sounds_like_a_total(name)) else "weight"
        for name, found in sides.items()
        if not (letters.is_shift(name) or name in letters.logged or letters.constant(name))
        if not {"top", "bottom"} <= found
    }


def _sounds_like_a_total(name: Letter) -> bool:
    return "total" in "".join(name) or (name[0][0].isupper() and len(name[0].rstrip("'")) == 1)


def _sides(node: Node, side: _Side) -> Iterator[tuple[Letter, _Side]]:
    if node.kind == "name" and node.name != "e":
        yield letter(node), side
    elif node.kind == "divide":
        yield from _sides(node.args[0], side)
        yield from _sides(node.args[1], _OPPOSITE[side])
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
