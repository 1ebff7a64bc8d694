"""MathML in copied text: one symbol or number a line, just before the drawing of the same formula."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from grader.intake.tex import plain_letters

SIGN = re.compile(r"\n[=≈−,>]\n[^\s]{1,12}\n[^\s]{1,12}")
TOKEN = re.compile(r" ?[^\s\u200b]{0,24}| |[\u2000-\u200a\u205f]+|[ \xa0(]*[^\W\d]{2}[^\t\u200b]{0,40}")
MID_LINE = re.compile(r"(?:. |[\t(~/])$")
NOT_DRAWN = re.compile(r"[\s\u200b\u2061-\u2064\ue000-\uf8ff⏟⏞\u0338]")
LONGEST_FORMULA = 300
STEPS = 1_000_000


def remove(text: str) -> str:
    lines = plain_letters(text).split("\n")
    runs = _spelled_runs(lines)
    if not any(end - start > 1 for start, end, _ in runs):
        return text
    for start, end, drawn_end in reversed(runs):
        # MathML breaks the line that an inline formula stands in.
        if start and MID_LINE.search(lines[start - 1][-2:]) and not _starts_with_stack(lines[end:drawn_end]):
            lines[start - 1 : end + 1] = [lines[start - 1] + lines[end]]
        else:
            del lines[start:end]
    return "\n".join(lines)


def _starts_with_stack(drawing: list[str]) -> bool:
    """Such a stack closes without having opened, and its first row must keep a line to itself."""
    depth = 0
    for line, following in pairwise(drawing):
        depth += (line.endswith(" ") and line != " ") - following.startswith(" ")
        if depth < 0:
            return True
    return False


def _spelled_runs(lines: list[str]) -> list[tuple[int, int, int]]:
    """Runs of lines whose characters come again straight after, in any order, and the line where that ends."""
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
            drawn_until = 2 * offsets[ends[-1]] - first
            runs.append((start, ends[-1], bisect_right(offsets, drawn_until)))
    return runs
