"""Algebra that is plainly there, though the grammar finds no chain in it. Not understood is not wrong."""

import re

from grader.notation.atoms import has_unclosed_bracket
from grader.notation.tree import Fault
from grader.parsed import Chain
from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.page import Page

_EQUALS = re.compile("=+")
_POWER = re.compile(r"e\^|exp|pow\(|\\E", re.IGNORECASE)
_DECIMAL = re.compile(r"\.\d\d")


def find_unparsed(page: Page) -> tuple[Chain, ...]:
    if not (found := _dictated(page) or _in_unknown_notation(page)):
        return ()
    fault: Fault = "broken" if has_unclosed_bracket(page.text[slice(*found)]) else "unknown_notation"
    return (Chain(span=page.quote(*found), about="share", terms=(), fault=fault),)


def _dictated(page: Page) -> Range | None:
    """An equation read aloud, sign by sign."""
    for start, end in dict.fromkeys(page.sentences.around(at) for at, _ in page.find_all(vocabulary.SPOKEN_EQUALS)):
        has_steps = len(page.find(vocabulary.SPOKEN_EQUALS, start, end)) > 1
        if has_steps and page.find(vocabulary.TOTAL, start, end) and "e^" in page.text[start:end]:
            return start, end
    return None


def _in_unknown_notation(page: Page) -> Range | None:
    """Three sides in a row, each a fraction of powers, on one line or on lines that open with `=`."""
    for start, end in page.blocks.within(0, len(page.text)):
        for statement in re.finditer(r"(?:[^\n]|\n(?=[ /#]*=))+", page.text[start:end]):
            sides = [side for side in _EQUALS.split(statement[0]) if _is_a_fraction_of_powers(side)]
            if len(sides) > 2 and not page.is_example(start + statement.start()):
                return start + statement.start(), start + statement.end()
    return None


def _is_a_fraction_of_powers(side: str) -> bool:
    return ("/" in side or "frac" in side) and bool(_POWER.search(side)) and not _DECIMAL.search(side)
