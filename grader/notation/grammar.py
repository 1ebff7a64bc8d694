"""The one grammar, by recursive descent over normalised tokens.

It is written by hand because formulas stand undelimited in prose: the parser itself has to find where one ends.
"""

from collections.abc import Callable
from enum import Enum

from grader.notation.atoms import CLOSERS, PREFIXES, AtomParser, NotMathError
from grader.notation.tokens import Tokens, is_number
from grader.notation.tree import Node

_SPOKEN_OPERATORS = {"x": "*", "times": "*", "over": "/"}
_ENDS_AN_ITEM = frozenset(",)]}")
_ENDS_A_PRODUCT = frozenset(",)]}=≈+-.;|") | {""}
_ELLIPSES = frozenset({"…", "...", "⋯"})
_ARTICLES = frozenset("aAI")


class Reach(Enum):
    """The ways to read `a b / Σ c * d` when no brackets say."""

    USUAL = "a sum takes all the factors after it; a slash takes those written side by side"
    NARROW = "a sum and a slash each take one factor"
    WIDE = "a slash takes all the factors after it"


class Parser(AtomParser):
    """The operators between atoms."""

    def __init__(self, tokens: Tokens, reach: Reach = Reach.USUAL) -> None:
        super().__init__(tokens)
        self.reach = reach

    def expression_at(self, index: int) -> Node | None:
        """The longest expression that starts at this token. `self.at` is left just after it."""
        self.at = self.first = index
        self.depth = self.brackets = self.braces = 0
        return self._after(0, self.expression)

    def _after(self, operator_tokens: int, parse: Callable[[], Node]) -> Node | None:
        """The operand after an operator; if there is none, the operator was punctuation and is put back."""
        before = self.at, self.depth, self.brackets, self.braces
        self.at += operator_tokens
        if operator_tokens and self.texts[self.at] == "\n" and self.texts[self.at - 1] != "-":
            self.at += 1
        try:
            return parse()
        except NotMathError:
            self.at, self.depth, self.brackets, self.braces = before
            return None

    def expression(self) -> Node:
        if self.texts[self.at + 1] in _ENDS_AN_ITEM and (
            is_number(self.texts[self.at]) or self.texts[self.at].isalpha()
        ):
            return self.power()  # The commonest case by far, without the descent.
        first = self._product()
        if self.texts[self.at] not in ("+", "-", "\\over"):
            return first
        terms = [first]
        while True:
            if self.texts[self.at + 1] in _ELLIPSES and self.texts[self.at] == self.texts[self.at + 2] == "+":
                last = self._after(3, self._product)
                return self.node("sum", first.start, last) if last else first
            if not self._sign_follows(terms[-1]):
                break
            negative, start = self.texts[self.at] == "-", self.tokens.starts[self.at]
            term = self._after(1, self._product)
            if term is None:
                break
            terms.append(self.node("negate", start, term) if negative else term)
        whole = self.node("add", first.start, *terms) if len(terms) > 1 else first
        if self.texts[self.at] == "\\over" and (bottom := self._after(1, self.expression)):
            return self.node("divide", whole.start, whole, bottom)
        return whole

    def _sign_follows(self, left: Node) -> bool:
        sign, following = self.texts[self.at], self.texts[self.at + 1]
        if sign not in ("+", "-"):
            return False
        if is_number(following):
            # `0 -7 -3.5` is a list, and "score -3" no subtraction.
            return not (
                self.gaps[self.at]
                and not self.gaps[self.at + 1]
                and (left.number or len(left.name) > 2)
                and not self.in_exponent
            )
        if (
            self.brackets
            or following in PREFIXES
            or following in CLOSERS
            or following in ("max", "LSE", "logsumexp", "\n")
        ):
            return True
        # Not a dash or a hyphen in prose.
        return len(following) == 1 and (following not in _ARTICLES or self.texts[self.at + 2] in ("^", "_"))

    def _product(self) -> Node:
        left = self._side_by_side() if self.reach is not Reach.NARROW else self._signed()
        while self.texts[self.at] not in _ENDS_A_PRODUCT:
            operator, length = self._operator(left)
            parse = self._side_by_side if self.reach is not Reach.NARROW else self._signed
            if operator == "/" and self.reach is Reach.WIDE:
                parse = self._factors
            right = self._after(length, parse) if operator else None
            if right is None:
                break
            left = self.node("divide", left.start, left, right) if operator == "/" else self._times(left, right)
        return left

    def _times(self, left: Node, right: Node) -> Node:
        """To multiply by `(...)^-1` is to divide."""
        exponent = right.args[1].number if right.kind == "power" and right.args[0].bracketed else None
        if exponent and exponent.value == -1:
            return self.node("divide", left.start, left, right.args[0])
        return self.node("multiply", left.start, left, right)

    def _operator(self, left: Node) -> tuple[str, int]:
        """The operator of a product that stands here, and how many tokens spell it."""
        text, following = self.texts[self.at], self.texts[self.at + 1]
        if text in ("*", "/"):
            is_another_column = len(self.gaps[self.at]) > 3 and len(self.gaps[self.at + 1]) > 3
            is_a_separator = (
                text == "/"
                and left.number
                and left.number.digits < 3
                and self.gaps[self.at]
                and self._is_prose(self.at + 1)
            )
            return ("", 0) if following in ("/", "*") or is_another_column or is_a_separator else (text, 1)
        if text == "\n" and following in ("*", "/") and self.texts[self.at + 2] not in ("/", "*"):
            return following, 2
        if (
            text == ":"
            and self.gaps[self.at] == " "
            and left.has("exp")
            and self._math_starts(self.at + 1)
            and not is_number(following)
        ):
            return "/", 1
        if text in ("divided", "multiplied") and following == "by" and self._math_starts(self.at + 2):
            return "/" if text == "divided" else "*", 2
        if text in _SPOKEN_OPERATORS and self._math_starts(self.at + 1):
            between_scores = text == "over" and left.number and left.number.digits < 3
            is_variable = text == "x" and not (self.gaps[self.at] and self.gaps[self.at + 1])
            if not (
                between_scores or is_variable or (left.kind == "name" and len(left.name) > 2 and not self.brackets)
            ):
                return _SPOKEN_OPERATORS[text], 1
        return ("*", 0) if self.reach is Reach.NARROW and self._factor_follows(left) else ("", 0)

    def _is_prose(self, index: int) -> bool:
        """Two words in a row."""
        return all(len(word) > 2 and word.isalpha() and word not in PREFIXES for word in self.texts[index : index + 2])

    def _math_starts(self, index: int) -> bool:
        text = self.texts[index]
        return is_number(text) or text in PREFIXES or text in CLOSERS or self.texts[index + 1] == "^"

    def _side_by_side(self) -> Node:
        left = last = self._signed()
        if self.texts[self.at] in _ENDS_A_PRODUCT:
            return left
        if left.number and self.texts[self.at] == "(" and self.texts[self.at + 1] == "e" and self.gaps[self.at]:
            self._after(0, self.power)  # A label, as in `54.6 (e^4) + ...`.
        while self._factor_follows(last):
            before = self.at
            factor = self._after(0, self.power)
            if factor is None or (factor.bracketed and self.gaps[before] and not self._is_factor_not_aside(factor)):
                self.at = before
                break
            left, last = self._times(left, factor), factor
        return left

    def _is_factor_not_aside(self, group: Node) -> bool:
        """`e^-m (e^a + e^b)` is a product; `e^-m (e^-4)` is a remark."""
        return group.kind != "vector" and (bool(self.brackets) or (group.has("sum", "add") and group.has("exp")))

    def _factor_follows(self, left: Node) -> bool:
        text, gap = self.texts[self.at], self.gaps[self.at]
        if not (text in PREFIXES or text in CLOSERS or (len(text) == 1 and text.isalpha())):
            return bool(self.braces) and left.kind != "name" and text.isalpha() and text not in _SPOKEN_OPERATORS
        if self.brackets:
            is_word = left.kind == "name" and len(left.name.rstrip("'")) > 1 and not (left.index or self.braces)
            return not (
                is_word
                or (text == "x" and gap and self._math_starts(self.at + 1))
                or (left.number and gap and text in CLOSERS)
            )
        if len(gap) > 2 or gap.strip(" "):
            return False
        if left.number:
            return text in ("ln", "log") or (not gap and self.texts[self.at + 1] == "^")
        if left.kind == "name" and not left.index and (len(left.name) > 1 or (gap and left.name in _ARTICLES)):
            return False
        if gap and text in CLOSERS and is_number(self.texts[self.at + 1]):
            return False
        if text in PREFIXES or text in CLOSERS or self.texts[self.at + 1] in ("^", "_", "[", "'"):
            return True
        following = self.texts[self.at + 1]
        is_in_a_word = following == "-" or (following == "." and (text in "ei" or left.kind != "exp"))
        return not (text in _ARTICLES or text == "x" or is_in_a_word or left.kind == "name")

    def _factors(self) -> Node:
        """Everything multiplied together from here, up to the next slash."""
        left = self._side_by_side()
        while (operator := self._operator(left))[0] == "*" and (right := self._after(operator[1], self._side_by_side)):
            left = self.node("multiply", left.start, left, right)
        return left

    def _signed(self) -> Node:
        sign, start = self.texts[self.at], self.tokens.starts[self.at]
        if sign not in ("-", "+") or self.number_starts():
            return self.power()
        self.at += 1
        operand = self.power()
        return self.node("negate", start, operand) if sign == "-" else operand

    def summand(self) -> Node:
        return self.power() if self.reach is Reach.NARROW else self._factors()
