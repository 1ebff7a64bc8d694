"""MathML in copied text: one symbol or number a line, just before the drawing of the same formula."""

import re
from itertools import accumulate

from grader.intake.tex import plain_letters

TOKEN = re.compile(r" ?[^\s\u200b]{0,24}| |[\u2000-\u200a\u205f]+|[ \xa0]*[^\W\d][^\t\u200b]{0,40}")
NOT_DRAWN = re.compile(r"[\s\u200b\u2061-\u2064\ue000-\uf8ff⏟⏞\u0338]")
LONGEST_FORMULA = 300
STEPS = 1_000_000


def remove(text: str) -> str:
    lines = plain_letters(text).split("\n")
    runs = _spelled_runs(lines)
    if not any(end - start > 1 for start, end in runs):
        return text
    for start, end in reversed(runs):
        # MathML breaks the line that an inline formula stands in.
        if start and lines[start - 1].endswith((" ", "\t", "(", "~", "/")):
            lines[start - 1 : end + 1] = [lines[start - 1] + lines[end]]
        else:
            del lines[start:end]
    return "\n".join(lines)


def _spelled_runs(lines: list[str]) -> list[tuple[int, int]]:
    """Runs of lines whose characters come again straight after, in any order."""
    visible = [NOT_DRAWN.sub("", line).replace("≠", "=") for line in lines]
    offsets = list(accumulate(map(len, visible), initial=0))
    # Equal sums of well-spread weights mean the same characters.
    sums = list(accumulate((pow(ord(character), 5, 2**31 - 1) for character in "".join(visible)), initial=0))
    is_token = [bool(line and TOKEN.fullmatch(line)) for line in lines]
    runs, drawn_until, steps = [], 0, 0
    for start, first in enumerate(offsets[:-1]):
        if first < drawn_until or not visible[start] or lines[start].startswith(" "):
            continue
        ends = []
        for end in range(start + 1, min(start + LONGEST_FORMULA, len(lines))):
            middle, steps = offsets[end], steps + 1
            if not is_token[end - 1] or 2 * middle - first >= len(sums) or steps > STEPS:
                break
            if visible[end] and 2 * sums[middle] == sums[first] + sums[2 * middle - first]:
                ends.append(end)
        if ends and (ends[-1] > start + 1 or not re.search("[a-z]{3}", lines[start])):
            runs.append((start, ends[-1]))
            drawn_until = 2 * offsets[ends[-1]] - first
    return runs
