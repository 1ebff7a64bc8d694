"""The numbers that a reply puts forward, in order, each with what its own formula says about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from grader.notation.arithmetic import evaluate, exp
from grader.notation.numbers import Number, fraction, read_number
from grader.notation.spelled import SMALL_NUMBERS
from grader.notation.tree import Formula, Node
from grader.parsed import Bound
from grader.reading import vocabulary
from grader.reading.page import Page
from grader.solution import Role

Form = Literal["plain", "word", "exponent", "power", "quotient", "sum", "product", "addend", "top", "bottom", "range"]
"""`power`, `quotient` and `sum` are the result of one; `top` and `bottom` are the parts of a fraction."""

_HEDGES = vocabulary.HEDGE - {"to"}
_DECIMAL = re.compile(r"[\d.]+")
_PLURAL = re.compile(r"(\d(?<![\w.]\d)(?:\d{2,3})?)'?s\b")
_OUT_OF = re.compile(r"\x1f?(?: [a-z]+)?[ -](?:out of|in|of|per|every)(?: every| the| each| a| our| your)?[ -]\x1f?")


@dataclass(slots=True, eq=False)
class Mention:
    number: Number
    start: int
    end: int
    form: Form = "plain"
    name: Node | None = None
    """What it is said to be the value of: `p_1`, `P(4)`."""
    exponent: Decimal | None = None
    """The k of the `e^k` that it is said to equal."""
    role: Role | None = None
    slot: int | None = None


def find_mentions(page: Page) -> list[Mention]:
    mentions: list[Mention] = []
    for formula in page.formulas:
        first = formula.terms[0] if formula.terms else None
        if first and first.number and len(formula.terms) == 1:
            if page.text[first.start : first.end] != "[1]":  # R numbers its output.
                mentions.append(Mention(first.number, first.start, first.end))
        elif not formula.fault:
            mentions += _in_formula(formula)
    tokens = page.tokens
    for match in _PLURAL.finditer(page.prose):
        is_negative = page.text.endswith(" -", 0, match.start())
        mentions.append(Mention(read_number(match[1], is_negative), *match.span(), "word"))
    for index in [index for index, word in enumerate(tokens.lower) if word in SMALL_NUMBERS]:
        if page.prose[tokens.starts[index]].isalpha() and _is_a_value(page, index):
            number = read_number(SMALL_NUMBERS[tokens.texts[index].lower()])
            mentions.append(Mention(number, tokens.starts[index], tokens.ends[index], "word"))
    mentions += [Mention(read_number("1"), start, start + 4, "word") for start, _ in page.find_all(vocabulary.ONCE_IN)]
    mentions = _counts_as_fractions(page, mentions)
    _spread_percent(page, mentions)
    return mentions


def _spread_percent(page: Page, mentions: list[Mention]) -> None:
    """In "96.98, 0.09 and 2.93 percent", one sign serves the list."""
    for first, second, last in zip(mentions, mentions[1:], mentions[2:], strict=False):
        if not last.number.is_percent or page.words(second.end, last.start) not in (["and"], [",", "and"]):
            continue
        are_bare = all(each.form == "plain" and _DECIMAL.fullmatch(each.number.written) for each in (first, second))
        if are_bare and page.words(first.end, second.start) == [","]:
            for each in first, second:
                each.number = read_number(each.number.written, percent=True)


def _counts_as_fractions(page: Page, mentions: list[Mention]) -> list[Mention]:
    """Both "1 in 1100" and "97 bites out of 100" are one number."""
    merged: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: mention.start):
        if merged and mention.number.is_exact and _is_out_of(page, merged[-1], mention):
            merged[-1] = Mention(fraction(merged[-1].number, mention.number), merged[-1].start, mention.end)
        else:
            merged.append(mention)
    return merged


def _is_out_of(page: Page, part: Mention, whole: Mention) -> bool:
    if whole.start - part.end >= 25 or not 0 < part.number.value < whole.number.value or "/" in part.number.written:
        return False
    is_a_count = part.number.is_exact or whole.number.value == 100
    return is_a_count and bool(_OUT_OF.fullmatch(page.text, part.end, whole.start))


def _is_a_value(page: Page, index: int) -> bool:
    """Not "all three", "route one" or "the direct one"."""
    before, word, after = page.tokens.lower[index - 1], *page.tokens.lower[index : index + 2]
    if word == "one" and before.isalpha() and before not in vocabulary.BEFORE_ONE:
        return False
    if page.tokens.lower[index + 2] in ("in", "out") and after.endswith("s"):
        return True  # "Nine chances in ten."
    is_counting = (
        after in vocabulary.ROUTE_NOUNS
        or after.rstrip("s") in vocabulary.POSITION_NOUNS
        or after in vocabulary.AFTER_A_COUNT
    )
    return not (is_counting or before in vocabulary.ROUTE_NOUNS or before in vocabulary.BEFORE_A_COUNT)


def could_be_a_score(mention: Mention) -> bool:
    number = mention.number
    is_short = number.digits < 5 and abs(number.value) < 10_000 and not number.is_percent
    return is_short and mention.form in ("plain", "exponent")


def bound_on(page: Page, start: int, end: int) -> Bound | None:
    """Whether the words just before a number make it a bound."""
    before = page.token_at(start) - 1
    while before > 0 and page.tokens.texts[before].lower() in _HEDGES:
        before -= 1
    position = page.tokens.starts[before]
    if page.is_in(vocabulary.BELOW, position):
        return "below"
    return "above" if page.is_in(vocabulary.ABOVE, position) or page.text[end : end + 1] == "+" else None


def _in_formula(formula: Formula) -> Iterator[Mention]:
    earlier: list[Node] = []
    for term in formula.terms:
        is_last = term is formula.terms[-1]
        if term.kind == "vector":
            for place, item in enumerate(term.args):
                sources = [_element(source, place, len(term.args)) for source in earlier]
                yield from _in_term(item, [source for source in sources if source], is_last)
        else:
            yield from _in_term(term, earlier, is_last)
        earlier.append(term)


def _element(source: Node, place: int, length: int) -> Node | None:
    if source.kind == "vector":
        return source.args[place] if len(source.args) == length else None
    return source if source.kind == "divide" else None


def _in_term(term: Node, earlier: list[Node], is_last: bool) -> Iterator[Mention]:
    is_a_power = any(source.kind == "exp" or is_power_of_rounded_e(source) for source in earlier)
    if number := term.number or (is_last and simple_fraction(term)):
        yield _result(number, term, earlier)
    elif is_last and (items := listed_numbers(term)):
        yield from (Mention(item.number, item.start, item.end) for item in items if item.number)
    elif is_last and is_range(term):
        yield from _range(term)
    elif term.kind == "add":
        could_be_a_total = 2 < len(term.args) < 5 and not is_a_power
        for addend in term.args:
            if could_be_a_total or addend.kind == "exp":
                yield from _operand(addend, "addend")
    elif term.kind == "divide" and not term.has("name", "sum"):
        top, bottom = term.args
        if not is_a_power:
            yield from _operand(top, "top")
            yield from _in_term(bottom, [], False) if bottom.kind == "add" else _operand(bottom, "bottom")
    elif term.kind in ("exp", "call"):
        yield from _operand(term, "exponent")
    elif term.kind == "vector":
        yield from _operand(term, "plain")


def _result(number: Number, term: Node, earlier: list[Node]) -> Mention:
    mention = Mention(number, term.start, term.end)
    for source in reversed(earlier):
        if source.kind == "exp" or is_power_of_rounded_e(source):
            exponent = evaluate(source.args[-1])
            mention.form, mention.exponent = "power", exponent and exponent.amount
        elif source.kind in ("name", "call", "sum"):
            mention.name = source
        elif source.kind == "divide":
            mention.form = "quotient"
        elif source.kind == "add" and len(source.args) > 2:
            mention.form = "sum"
        elif source.kind in ("power", "log", "multiply") and not source.has("name"):
            mention.form = "product"
    return mention


def is_power_of_rounded_e(term: Node) -> bool:
    base = term.args[0].number if term.kind == "power" else None
    return bool(base and is_value_of_e(base))


@lru_cache(maxsize=4096)
def is_value_of_e(number: Number) -> bool:
    return number.digits > 1 and number.agrees_with(exp(Decimal(1)))


def _operand(node: Node, form: Form) -> Iterator[Mention]:
    if node.number:
        yield Mention(node.number, node.start, node.end, form)
    elif node.kind == "vector":
        for item in node.args:
            yield from _operand(item, form)
    elif node.kind in ("exp", "call"):
        argument = node.args[0]
        is_printed = node.kind == "call" and node.name.lower() in vocabulary.CONTAINERS
        for item in argument.args if argument.kind == "vector" else (argument,):
            value = item.number or ((result := evaluate(item)) and _as_number(result.amount))
            if value:
                yield Mention(value, item.start, max(item.end, item.start + 1), "plain" if is_printed else "exponent")


def _as_number(amount: Decimal) -> Number | None:
    return read_number(f"{abs(amount):.12g}", amount < 0) if abs(amount.adjusted()) < 12 else None


def simple_fraction(term: Node) -> Number | None:
    """`9/10` or `1/1100` is a number; `54.6/56.3` is a division left undone."""
    if term.kind != "divide":
        return None
    top, bottom = term.args[0].number, term.args[1].number
    return fraction(top, bottom) if top and bottom and top.is_exact and bottom.is_exact and bottom.value > 0 else None


def listed_numbers(term: Node) -> list[Node]:
    """The items of `97% / 0.1% / 2.9%`, which is a list and not a division."""
    items, kind = [], term.kind
    while term.kind == kind and kind in ("divide", "multiply") and term.args[1].number:
        items.append(term.args[1])
        term = term.args[0]
    return [term, *reversed(items)] if term.number and len(items) > 1 else []


def is_range(term: Node) -> bool:
    if term.kind != "add" or len(term.args) != 2 or term.args[1].kind != "negate":
        return False
    low, high = term.args[0].number, term.args[1].args[0].number
    return bool(low and high and low.value > 0 and (high.is_percent or low.value < high.value < low.value * 2))


def _range(term: Node) -> Iterator[Mention]:
    for node in (term.args[0], term.args[1].args[0]):
        if node.number:
            yield Mention(node.number, node.start, node.end, "range")
