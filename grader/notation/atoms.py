"""The grammar's operands: numbers, names, brackets, functions and powers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from grader import limits
from grader.notation.numbers import Number, TooBigError, power_of_ten, read_number
from grader.notation.spelled import SMALL_NUMBERS
from grader.notation.tokens import Tokens, is_number
from grader.notation.tree import Kind, Node

CLOSERS = {"(": ")", "[": "]", "{": "}"}
SUM_SIGNS = frozenset({"Σ", "sum", "Sum", "SUM", "sigma", "Sigma", "fsum"})
FUNCTIONS = frozenset({"exp", "Exp", "EXP", "expf", "ln", "log", "log10", "log2", "√", "sqrt"})
PREFIXES = frozenset({"\\frac", "\\cancel", *FUNCTIONS, *SUM_SIGNS})
_METHODS = frozenset({"sum", "exp", "max"})
_MAXIMA = frozenset({"max", "Max", "MAX", "maximum"})
QUALIFIERS = frozenset({"new", "old"})
_LONGEST_SUBSCRIPT = 16


def has_unclosed_bracket(signs: Sequence[str]) -> bool:
    """`signs` is a text, or its tokens."""
    return any(signs.count(opener) != signs.count(closer) for opener, closer in CLOSERS.items())


class NotMathError(Exception):
    """The tokens here are not an expression."""


class AtomParser(ABC):
    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.texts, self.gaps = tokens, tokens.texts, tokens.gaps
        self.at = self.first = self.depth = self.brackets = self.braces = 0
        self.in_exponent = False

    @abstractmethod
    def expression(self) -> Node: ...

    @abstractmethod
    def summand(self) -> Node: ...

    def node(self, kind: Kind, start: int, *args: Node) -> Node:
        return Node(kind, start, self.tokens.ends[self.at - 1], args)

    def number_starts(self) -> bool:
        """Whether the sign here belongs to a number: it does not in `-3^2`."""
        return is_number(self.texts[self.at + 1]) and self.texts[self.at + 2] != "^"

    def power(self) -> Node:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH or self.at - self.first > limits.FORMULA_TOKENS:
            raise TooBigError
        base = self._atom()
        if self.texts[self.at] == "^" and base.kind == "vector":
            self.at += 2 + 2 * (self.texts[self.at + 1] in CLOSERS)  # Transposed.
        elif self.texts[self.at] == "^":
            self.at += 1
            base = self._raised(base, self._exponent())
        while self.texts[self.at] == "." and self.texts[self.at + 1] in _METHODS and not self.gaps[self.at + 1]:
            base = self._method(base)
        self.depth -= 1
        return base

    def _raised(self, base: Node, exponent: Node) -> Node:
        if base.kind == "name" and base.name in ("e", "E"):
            return self.node("exp", base.start, exponent)
        if base.number and base.number.written == "10" and exponent.number and exponent.number.is_exact:
            return self._literal(base.start, power_of_ten(exponent.number.written.replace(",", "")))
        return self.node("power", base.start, base, exponent)

    def _exponent(self) -> Node:
        outer, self.in_exponent = self.in_exponent, True
        try:
            start, negative = self.tokens.starts[self.at], self.texts[self.at] == "-"
            if self.texts[self.at] in ("-", "+") and not is_number(self.texts[self.at + 1]):
                self.at += 1
            else:
                negative = False
            text = self.texts[self.at]
            if is_number(text) or text in ("-", "+"):
                exponent = self._number(with_suffixes=False)
            else:
                exponent = self._group() if text in CLOSERS else self._name() if text.isalnum() else self.power()
            if self.texts[self.at] == "^":
                raise TooBigError
            if exponent.kind == "name" and self.texts[self.at] == "_":
                exponent.index = self._subscript()
            return self.node("negate", start, exponent) if negative else exponent
        finally:
            self.in_exponent = outer

    def _method(self, subject: Node) -> Node:
        name = self.texts[self.at + 1]
        self.at += 4 if self.texts[self.at + 2 : self.at + 4] == ["(", ")"] else 2
        if name == "max":
            return self._named(subject.start, "max")
        return self.node("sum" if name == "sum" else "exp", subject.start, subject)

    def _atom(self) -> Node:
        text = self.texts[self.at]
        if is_number(text) or text in ("-", "+"):
            return self._number(with_suffixes=True)
        if text in CLOSERS:
            group = self._group()
            if self.texts[self.at] == "_" and group.kind in ("name", "call"):
                group.index = self._subscript()
            return group
        if text in PREFIXES and (node := self._prefixed(text)):
            return node
        if text == "E" and self.texts[self.at + 1] in ("e", "exp") and self.texts[self.at - 1] in ("/", "("):
            self.at += 1  # Typed for Σ.
            return self.node("sum", self.tokens.starts[self.at - 1], self.summand())
        if text.lower() in SMALL_NUMBERS and self.texts[self.at + 1] in ("%", "percent"):
            return self._number(with_suffixes=True)
        return self._name()

    def _literal(self, start: int, number: Number) -> Node:
        return Node("number", start, self.tokens.ends[self.at - 1], number=number)

    def _number(self, with_suffixes: bool) -> Node:
        texts, start = self.texts, self.tokens.starts[self.at]
        negative = texts[self.at] == "-"
        self.at += texts[self.at] in ("-", "+")
        digits = SMALL_NUMBERS.get(texts[self.at].lower(), texts[self.at])
        if not is_number(digits):
            raise NotMathError
        self.at += 1
        if not with_suffixes:
            return self._literal(start, read_number(digits, negative))
        self.at += texts[self.at] in ("…", "...") and not self.gaps[self.at] and "." in digits
        if texts[self.at] in ("*", "x", "times") and texts[self.at + 1] == "10" and texts[self.at + 2] == "^":
            before, self.at = self.at, self.at + 3
            scale = self._exponent().number
            if scale and scale.is_exact and "e" not in digits.lower():
                digits = f"{digits}e{scale.written.replace(',', '')}"
            else:
                self.at = before
        hedge = texts[self.at : self.at + 3]
        self.at += 2 if hedge[:2] == ["-", "ish"] else hedge[0] in ("ish", "+") and hedge[1] in ("%", "percent")
        percent = self.tokens.lower[self.at] in ("%", "percent", "pct") or (texts[self.at], texts[self.at + 1]) == (
            "per",
            "cent",
        )
        self.at += percent + (percent and texts[self.at] == "per")
        return self._literal(start, read_number(digits, negative, percent))

    def _group(self) -> Node:
        start, closer = self.tokens.starts[self.at], CLOSERS.get(self.texts[self.at])
        if closer is None:
            raise NotMathError
        self.at += 1
        self.brackets += 1
        self.braces += closer == "}"
        items = [self._item()]
        while self.texts[self.at] != closer:
            if self.texts[self.at] == "for" and (length := self._loop_clause(closer)):
                self.at += length
                break
            if self.texts[self.at] in (",", ";"):
                self.at += 1
            elif not (items[-1].number and (is_number(self.texts[self.at]) or self.texts[self.at] == "-")):
                raise NotMathError
            items.append(self._item())
        self.at += 1
        self.brackets -= 1
        self.braces -= closer == "}"
        group = items[0] if len(items) == 1 else self.node("vector", start, *items)
        group.start, group.end, group.bracketed = start, self.tokens.ends[self.at - 1], True
        return group

    def _loop_clause(self, closer: str) -> int:
        """The length of a comprehension's `for x in z`, unless it lists numbers, which are read on their own."""
        ahead = self.texts[self.at : self.at + _LONGEST_SUBSCRIPT]
        length = ahead.index(closer) if closer in ahead else 0
        return length if sum(map(is_number, ahead[:length])) < 2 else 0

    def _item(self) -> Node:
        self.at += self.texts[self.at] == "\n"
        item = self.expression()
        self.at += self.texts[self.at] == "\n"
        return item

    def _prefixed(self, text: str) -> Node | None:
        """A function with its argument, or nothing where its name is an ordinary word, as in "the sum is"."""
        before, start = self.at, self.tokens.starts[self.at]
        self.at += 1
        if text == "\\frac":
            return self._fraction(start)
        if text == "\\cancel":
            return self.node("struck", start, self._group())
        index = self._subscript() if self.texts[self.at] == "_" else ""
        if text in SUM_SIGNS:
            if self.texts[self.at] == "^":
                self._subscript()
            for filler in "of", "all", "the":
                self.at += self.texts[self.at] == filler
        following = self.texts[self.at]
        is_letter = len(following) == 1 and following.isalpha() and following not in "aI"
        takes_anything = not text.isascii() or text in ("ln", "log") or bool(index)
        if not (
            following in CLOSERS or following in PREFIXES or is_letter or (takes_anything and following[-1:].isalnum())
        ):
            self.at = before
            return None
        if text in SUM_SIGNS:
            is_call = following in CLOSERS and not (self.gaps[self.at] and self._group_is_followed_by_factor())
            node = self.node("sum", start, self._group() if is_call else self.summand())
            node.index = index.partition("=")[0]
            return node
        return self._function(text, start, index, self._group() if following in CLOSERS else self.power())

    def _group_is_followed_by_factor(self) -> bool:
        before = self.at
        self._group()
        following, self.at = self.texts[self.at], before
        return following in CLOSERS

    def _function(self, text: str, start: int, base: str, argument: Node) -> Node:
        if text in ("√", "sqrt"):
            half = Node("number", start, start, number=read_number("0.5"))
            return (
                self._raised(Node("name", start, start, name="e"), half)
                if argument.name == "e"
                else self.node("power", start, argument, half)
            )
        node = self.node("log" if text.startswith("l") else "exp", start, argument)
        node.name = base or text.removeprefix("log") if text.startswith("log") else ""
        return node

    def _fraction(self, start: int) -> Node:
        text = self.texts[self.at]
        if len(text) == 2 and text.isdigit():
            self.at += 1
            return self.node("divide", start, *(self._literal(start, read_number(digit)) for digit in text))
        parts = []
        for _ in range(2):
            self.at += self.texts[self.at] == "\n"
            parts.append(self._group() if self.texts[self.at] == "{" else self._atom())
        node = self.node("divide", start, *parts)
        node.bracketed = True
        return node

    def _named(self, start: int, name: str, index: str = "") -> Node:
        return Node("name", start, self.tokens.ends[self.at - 1], name=name, index=index)

    def _name(self) -> Node:
        texts, start, name = self.texts, self.tokens.starts[self.at], self.texts[self.at]
        if not name[:1].isalpha():
            raise NotMathError
        self.at += 1
        if name in _MAXIMA:
            return self._maximum(start)
        while (
            (name in QUALIFIERS or (self.braces and len(name) > 1))
            and len(texts[self.at]) > 1
            and texts[self.at].isalpha()
            and texts[self.at] not in PREFIXES
        ):
            name += f" {texts[self.at]}"
            self.at += 1
        if name[-1].isdigit() and texts[self.at] == ":" and texts[self.at + 1][:1] == name[0]:
            self.at += 2  # A spreadsheet's range of cells.
        index = ""
        while not self.gaps[self.at]:
            if texts[self.at] == "_" and texts[self.at + 1] != "_":
                index += self._subscript()
            elif self._is_bracketed_index(name):
                index, self.at = texts[self.at + 1], self.at + 3
            elif length := self._accent(name):
                name, self.at = f"{name}'", self.at + length
            else:
                break
        if texts[self.at] == "(" and not self.gaps[self.at] and not (self.in_exponent and len(name) == 1):
            return self._call(start, name, index)
        return self._named(start, name, index)

    def _is_bracketed_index(self, name: str) -> bool:
        """`z[i]` or, in an exponent, `z(i)`."""
        opener, inside, closer = self.texts[self.at : self.at + 3]
        may_be_round = self.in_exponent and len(name) == 1 and inside.isalpha()
        return opener + closer == "[]" or (opener + closer == "()" and may_be_round)

    def _accent(self, name: str) -> int:
        """How many tokens spell a prime, a star or a tag such as `^{(b)}` here."""
        ahead = self.texts[self.at : self.at + 4]
        if ahead[0] == "'" or (ahead[0] == "*" and ahead[1] in (")", "}", ",", "=") and len(name) == 1):
            return 1
        if ahead[0] != "^" or name in ("e", "E"):
            return 0
        if ahead[1] in ("*", "'"):
            return 2
        if ahead[1] == "{" and (ahead[2] in ("*", "'", "(") or (len(ahead[2]) > 2 and ahead[2].isalpha())):
            before = self.at
            self._subscript()
            length, self.at = self.at - before, before
            return length
        return 0

    def _call(self, start: int, name: str, index: str) -> Node:
        before = self.at, self.depth, self.brackets, self.braces
        try:
            argument = self._group()
        except NotMathError:
            self.at, self.depth, self.brackets, self.braces = before
            return self._named(start, name, index)
        if name in ("e", "cancel"):
            return self.node("exp" if name == "e" else "struck", start, argument)
        if name.lower() in ("lse", "logsumexp") and argument.has("name"):
            return self.node("log", start, self.node("sum", start, self.node("exp", start, argument)))
        if argument.has("exp", "sum"):
            if len(name) > 2 or name == "S":
                return self.node("sum" if name.lower() in ("total", "s") else "call", start, argument)
            return self.node("multiply", start, Node("name", start, argument.start, name=name, index=index), argument)
        if self.texts[self.at] == "_" or (self.texts[self.at] == "[" and self.texts[self.at + 2] == "]"):
            index = self._subscript()
        node = self.node("call", start, argument)
        node.name, node.index = name, index
        return node

    def _maximum(self, start: int) -> Node:
        """`max`, `max(z)`, `max z` and `max_j z_j` all name the same thing."""
        subscripted = self.texts[self.at] == "_" and self._subscript()
        following = self.texts[self.at]
        is_letter = len(following) == 1 and following.isalpha() and following not in ("e", "Σ")
        names_the_scores = is_letter or following in ("score", "scores")
        if following in CLOSERS and (not self.gaps[self.at] or self.in_exponent or subscripted):
            self._group()
        elif names_the_scores and (self.in_exponent or self.brackets or subscripted):
            self._name()
        return self._named(start, "max")

    def _subscript(self) -> str:
        """The raw text of the subscript, limit or index that starts at this `_`, `^` or `[`."""
        texts = self.texts
        self.at += texts[self.at] != "["
        opener, first = texts[self.at], self.at
        if opener not in CLOSERS:
            if not opener.isalnum() and not is_number(opener) and opener != "∞":
                raise NotMathError
            self.at += 1
            return opener
        depth = 0
        for index in range(first, min(first + _LONGEST_SUBSCRIPT, self.tokens.count)):
            depth += (texts[index] == opener) - (texts[index] == CLOSERS[opener])
            if not depth:
                self.at = index + 1
                return "".join(texts[first + 1 : index])
        raise NotMathError
