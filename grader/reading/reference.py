"""A place where a reply points at an option."""

from typing import NamedTuple


class Reference(NamedTuple):
    start: int
    end: int
    slots: tuple[int, ...]
    """More than one where scores are tied."""


def distinct_slots(choices: list[tuple[int, ...]]) -> list[int] | None:
    """One slot from each choice, none twice."""
    chosen: list[int] = []
    for choice in choices:
        free = [slot for slot in choice if slot not in chosen]
        if not free:
            return None
        chosen.append(free[0])
    return chosen
