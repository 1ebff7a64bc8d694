r"""KaTeX's drawing in copied text.

Whatever is stacked (a script, a fraction, a column) is copied one row a line, and a fraction's denominator comes
first. A space ends the line before the stack and starts the line after it. If the stack hangs below the baseline,
its last row is a zero-width space. So `z_i` is "z \ni\n\u200b\n ". A stack that starts a row has no opening space.
"""

import re
from dataclasses import dataclass

from grader.intake import tex
from grader.intake.markdown import formula

HANGS_BELOW = "\u200b"
SIGN = re.compile(r"\n\u200b\n |(?:(?<![a-z])e|10) \n−?[\w.]{1,8}\n ")
# Stand-ins for the TeX that is added here, so that it is not escaped along with the copied text.
OPEN, CLOSE, FRACTION, ROOT, CANCEL = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
AS_TEX = str.maketrans({OPEN: "{", CLOSE: "}", FRACTION: r"\frac", ROOT: r"\sqrt", CANCEL: r"\cancel"})
RELATIONS = ("=", "≈", "<", ">", "≤", "≥", "⇒")
PROSE_WORD = re.compile(r"(?:^|[ \t(])(?!(?:softmax|max|exp|log|sum)$)[A-Za-z]{2,}$")
PROSE_ROW = re.compile(r"^$|[a-z] [a-z]|[:.]$|^[^=]*[A-Z][a-z]{2}")
LOST_GAP = re.compile(r"([=≈][−\d.]{1,20}%?)(?=[a-zA-Z∑][^=≈]{0,40}[=≈])")
LEFT_OVER = re.compile(rf"{CLOSE}[=≈⋅×+] \n|\n{CANCEL}[^\n=]{{1,80}}\n")
LABELLED_BRACE = re.compile(r"\n(?:[a-z][a-z \xa0]{2,40}|=.{1,9})\n(?:.{1,40}\n){1,4}?\u200b\n \n\u200b\n")
LONGEST_ROW = 2_000
TALLEST_STACK = 12


@dataclass
class Row:
    text: str
    opens_stack: bool = False


def restore(text: str) -> tuple[str, bool]:
    """The text with its stacks as LaTeX, and whether each of them had only one reading."""
    page = _Page()
    for line in (text + "\n").split("\n"):
        page.add(line)
    joined = "\n".join(row.text for row in page.rows).strip()
    whole = page.whole and not page.column and not LEFT_OVER.search(joined) and not LABELLED_BRACE.search(text)
    return re.sub(r"[^ \t\n]+", _delimited, joined), whole


class _Page:
    """The rows read so far. When a stack closes, its rows are folded into the row that it stands in."""

    def __init__(self) -> None:
        self.rows = [Row("")]
        self.column: list[str] = []
        """The left sides of aligned equations, while their right sides are read."""
        self.whole = True
        self._waiting = False

    def add(self, line: str) -> None:
        if self._waiting:
            self._waiting = False
            self._close_hanging(before_column=line.startswith(RELATIONS))
            self.rows[-1].text += " "
        last = self.rows[-1]
        hangs = last.text == HANGS_BELOW and len(self.rows) > 2
        if line == "  " and hangs:
            self.rows.pop()
            self._waiting = True
        elif line.startswith(" ") and hangs:
            self.rows.pop()
            self._close_hanging(rest=line[1:])
            self.rows[-1].text += line[1:]
        elif line.startswith(" ") and self._close_raised():
            self.rows[-1].text += line[1:]
        else:
            self.rows.append(Row(line, opens_stack=last.text.endswith(" ")))

    def _height(self) -> int | None:
        """The number of rows in the open stack, if it had an opening space."""
        for height, row in enumerate(reversed(self.rows[-TALLEST_STACK:]), 1):
            if not row.text or len(row.text) > LONGEST_ROW:
                break
            if row.opens_stack:
                return height
        return None

    def _take(self, height: int) -> list[str]:
        taken = [row.text.strip().replace(" ", "\xa0") for row in self.rows[-height:]]
        del self.rows[-height:]
        return taken

    def _base(self, height: int) -> str:
        return self.rows[-height - 1].text[-40:-1]

    def _attach(self, written: str, *, tight: bool = False) -> None:
        row = self.rows[-1]
        follows_prose = not tight and re.search(r"(?:[a-z]{2}[,.]?|:) $", row.text[-5:])
        row.text = (row.text if follows_prose else row.text[:-1]) + written

    def _close_raised(self) -> bool:
        height, last = self._height(), self.rows[-1]
        if height == 1 and re.search(r"[\w)\]]$", self._base(1)) and "  " not in last.text and len(last.text) < 80:
            self._attach(_raised(*self._take(1)), tight=True)
        elif last.text.endswith(CLOSE) and len(last.text) < 80:
            # Nothing but a struck-out term is raised without a base.
            if height == 1 and self._base(1).endswith((CLOSE, "⋅", "×")):
                self._attach(CANCEL + _group(*self._take(1)))
            else:
                last.text = CANCEL + _group(last.text)
        elif height == 2 and last.text in ("^", "~", "ˉ"):
            self.whole = False
            self._attach(self._take(2)[0] + "′")
        else:
            return False
        return True

    def _close_hanging(self, *, rest: str = "", before_column: bool = False) -> None:
        height = self._height()
        if before_column:
            self._start_columns(height)
        elif self.column and height and all(row.text.startswith(RELATIONS) for row in self.rows[-height:]):
            self._end_columns(self._take(height))
        elif height == 1:
            self._close_one_row(rest)
        elif height == 2:
            self._close_two_rows()
        else:
            self._close_unopened()

    def _close_one_row(self, rest: str) -> None:
        base, (row,) = self._base(1), self._take(1)
        is_root = re.fullmatch(r"e|[\d.]+", row) and (row == "e" or rest.startswith(RELATIONS))
        is_index = base.endswith(("∑", "Σ")) or (re.search(r"[^\W\d]$|[)\]]$", base) and len(row) < 12)
        if is_index and (re.fullmatch("[i-n]", row) or not PROSE_WORD.search(base)):
            self._attach("_" + _group(row), tight=True)
        elif is_root:
            self._attach(ROOT + _group(row))
        else:
            self._check_boxed(row)
            self._attach(row)

    def _close_two_rows(self) -> None:
        base, (lower, upper) = self._base(2), self._take(2)
        has_base = re.search(r"[^\W\d]$", base) and not PROSE_WORD.search(base)
        if (base.endswith("∑") and len(upper) == 1) or (has_base and len(lower) == 1):
            self._attach(
                _raised(upper) + "_" + _group(lower) if upper == "′" else "_" + _group(lower) + _raised(upper),
                tight=True,
            )
        else:
            self._attach(FRACTION + _group(upper) + _group(lower))

    def _close_unopened(self) -> None:
        above, last = self.rows[-2:]
        if PROSE_ROW.search(above.text[-200:]) or len(above.text) + len(last.text) > LONGEST_ROW:
            self._check_boxed(last.text)
            return
        self.whole &= not _has_relation(above.text) and not _has_relation(last.text)
        lower, upper = self._take(2)
        self.rows.append(Row(FRACTION + _group(upper) + _group(lower), above.opens_stack))

    def _check_boxed(self, row: str) -> None:
        """A fraction in a box is copied just like a brace with a label under it."""
        self.whole &= FRACTION not in row or _has_relation(row)

    def _start_columns(self, height: int | None) -> None:
        if height is None:
            recent = list(reversed(self.rows[-TALLEST_STACK:]))
            height = next((count for count, row in enumerate(recent) if PROSE_ROW.search(row.text[-200:])), 1)
        self.column = self._take(height) if height else [""]
        self.rows.append(Row(""))

    def _end_columns(self, right: list[str]) -> None:
        left, self.column = self.column, []
        self.rows.pop()
        if len(left) != len(right):
            self.whole &= len(left) == 1
            left, right = ["".join(left)], ["".join(right)]
        self.rows += [Row(start + rest) for start, rest in zip(left, right, strict=True)]


def _group(text: str) -> str:
    return OPEN + text + CLOSE


def _raised(text: str) -> str:
    return text if text == "′" else "^" + _group(text)


def _has_relation(text: str) -> bool:
    return bool(re.search(rf"(?<!{OPEN}[ijk])[=≈]", text))


def _delimited(word: re.Match[str]) -> str:
    """KaTeX's spaces are not copied, so a formula is one word, apart from the sentence's punctuation."""
    if OPEN not in word[0]:
        return word[0]
    inside = word[0].rstrip(".,;:!?")
    after = word[0][len(inside) :]
    before = "(" if inside.startswith("(") and inside.count("(") > inside.count(")") else ""
    if inside.endswith(")") and inside.count(")") > inside.count("("):
        inside, after = inside[:-1], ")" + after
    source = tex.upright(LOST_GAP.sub("\\1\u2003", inside[len(before) :]))
    return before + formula(source.translate(AS_TEX)) + after
