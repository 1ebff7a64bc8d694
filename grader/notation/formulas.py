"""Find every number and formula in normalised text, delimited or not."""

from bisect import bisect_left
from functools import lru_cache
from itertools import compress
from operator import gt, not_

from grader.notation.atoms import CLOSERS, PREFIXES, QUALIFIERS, has_unclosed_bracket
from grader.notation.grammar import Parser
from grader.notation.numbers import TooBigError, read_number
from grader.notation.spelled import SMALL_NUMBERS
from grader.notation.tokens import Tokens, is_number
from grader.notation.tree import Formula, Node

RELATIONS = frozenset({"=", "≈", "==", ":=", "~=", "~"})
_AFTER_A_NAME = frozenset({"_", "^", "[", "(", "/", "*", "'", "%", "percent", *RELATIONS})
_OPENERS = frozenset({"-", *CLOSERS, *PREFIXES})
_CONTINUES_A_NUMBER = frozenset(
    {
        "+",
        "-",
        "*",
        "/",
        "^",
        "%",
        "x",
        "e",
        "ln",
        "log",
        "\n",
        "times",
        "over",
        "divided",
        "multiplied",
        "percent",
        "per",
        "pct",
        "ish",
        "…",
        "...",
        "(",
    }
    | RELATIONS
)
_MARGIN = frozenset({"\n", "#", "•", "/", '"'})
_MATH_SIGNS = frozenset({"^", "\\frac", "Σ", "exp", "sum"})


def find_formulas(tokens: Tokens) -> list[Formula]:
    texts, parser = tokens.texts, Parser(tokens)
    formulas: list[Formula] = []
    resume = 0
    for index in _possible_starts(tokens):
        if index < resume:
            continue
        try:
            formula, resume = _formula_at(parser, index, formulas[-1] if formulas else None)
        except TooBigError:
            resume = _line_end(tokens, index)
            formula = Formula([], tokens.starts[index], tokens.ends[resume - 1], "too_big")
        if formula is None:
            continue
        if texts[index - 1] in RELATIONS and (earlier := _continued(formulas, tokens, index - 1)):
            del formulas[formulas.index(earlier) + 1 :]
            earlier.terms += formula.terms
            earlier.end, earlier.fault = formula.end, formula.fault
        else:
            formulas.append(formula)
    return formulas


def _possible_starts(tokens: Tokens) -> list[int]:
    is_operand = map(_AFTER_A_NAME.__contains__, tokens.texts[1:])
    return list(compress(range(tokens.count), map(gt, map(_strength, tokens.texts), map(not_, is_operand))))


@lru_cache(maxsize=16384)
def _strength(token: str) -> int:
    """2 if a formula may start with this token, 1 if only where a sign follows, 0 if never."""
    if (
        token in _OPENERS
        or token in QUALIFIERS
        or is_number(token)
        or (len(token) == 1 and token.isalpha() and token not in "aI")
    ):
        return 2
    return int(token[:1].isalpha())


def _formula_at(parser: Parser, index: int, previous: Formula | None) -> tuple[Formula | None, int]:
    """The formula that starts at this token, if any, and the token to go on from."""
    tokens, texts = parser.tokens, parser.texts
    text, start = texts[index], tokens.starts[index]
    if is_number(text) and tokens.lower[index + 1] not in _CONTINUES_A_NUMBER:
        end = tokens.ends[index]
        return Formula([Node("number", start, end, number=read_number(text))], start, end), index + 1
    if text == "-" and index and texts[index - 1][-1].isalnum() and (tokens.gaps[index + 1] or not tokens.gaps[index]):
        return None, index + 1  # A hyphen or a dash.
    is_a_label = text == "(" and texts[index + 2] == ")" and texts[index + 1].isalpha() and tokens.gaps[index + 3]
    if is_a_label and texts[index - 1] in ("", "\n", "•", "."):
        return None, index + 3  # The "(c)" that opens a part.
    first = parser.expression_at(index)
    if first is None:
        return _unreadable(tokens, [], index, index) if text == "\\frac" else (None, index + 1)
    terms = [first]
    is_a_comment = texts[parser.at] == "\n" and previous and _annotates(tokens, index, first, previous)
    while not is_a_comment and (after := _past_relation(tokens, parser.at)) is not None:
        stop = parser.at
        term = parser.expression_at(after)
        if term is None or _is_prose(term, tokens, parser.at):
            if term is None and first.has("exp", "call") | _has_math(tokens, after) and _looks_cut(tokens, after):
                return _unreadable(tokens, terms, index, after)
            parser.at = stop
            break
        terms.append(term)
    if _tail_is_math(tokens, parser.at) and terms[-1].has("exp", "sum"):
        return _unreadable(tokens, terms[:-1], index, parser.at)
    if len(terms) == 1 and first.kind == "name" and not first.index:
        return None, parser.at if text.lower() not in SMALL_NUMBERS else index + 1
    return Formula(terms, start, terms[-1].end), parser.at


def _annotates(tokens: Tokens, index: int, term: Node, step: Formula) -> bool:
    """Whether this term only comments on a longer step in its line, which the next line's `=` goes on from."""
    words_between = tokens.texts[bisect_left(tokens.starts, step.end) : index]
    is_longer = len(step.terms) > 1 and step.terms[-1].end - step.terms[-1].start > term.end - term.start
    return is_longer and "\n" not in words_between


def _past_relation(tokens: Tokens, index: int) -> int | None:
    """The token after the `=` that stands here, or that opens the next line."""
    texts = tokens.texts
    relation = index
    while texts[relation] == "\n" and relation - index < 4:
        relation += 1
    if texts[relation] not in RELATIONS or texts[relation + 1] in ("=", "=="):
        return None
    if relation > index and _opens_a_cell(tokens, relation):
        return None
    if texts[relation] != "=" and relation > index and not _has_math(tokens, index - 3):
        return None  # A line that opens with "about", spelled as a sign.
    after = relation + 1
    return after + (texts[after] in ("~", "≈")) + (texts[after] == "\n" and texts[after + 1] not in _MARGIN)


def _opens_a_cell(tokens: Tokens, relation: int) -> bool:
    """A spreadsheet's `=EXP(900)`."""
    following = tokens.texts[relation + 1]
    return len(following) > 1 and following.isupper() and not tokens.gaps[relation + 1]


def _is_prose(term: Node, tokens: Tokens, after: int) -> bool:
    """`= the same as before` is not a term."""
    is_word = term.kind == "name" and not term.index and len(term.name) > 1 and term.name != "max"
    return is_word and tokens.texts[after].isalpha()


def _has_math(tokens: Tokens, index: int) -> bool:
    return not _MATH_SIGNS.isdisjoint(tokens.texts[max(index, 0) : min(index + 8, _line_end(tokens, max(index, 0), 8))])


def _looks_cut(tokens: Tokens, index: int) -> bool:
    text = tokens.texts[index]
    return text in ("", "\n") or (text not in "\"'" and _has_math(tokens, index))


def _tail_is_math(tokens: Tokens, index: int) -> bool:
    """Whether the expression stopped at something that no sentence could go on with."""
    text, following = tokens.texts[index], tokens.texts[index + 1]
    if text in ("/", "*", "+"):
        return (
            following in CLOSERS
            or following in PREFIXES
            or following[:1] in ("", "\\")
            or (_has_math(tokens, index + 1) and following != "/")
        )
    return text in ("\\frac", "Σ", "^") or (text.startswith("\\") and "\x1f" not in tokens.gaps[index])


def _unreadable(tokens: Tokens, terms: list[Node], first: int, stuck: int) -> tuple[Formula, int]:
    """The rest of the line belongs to a formula that we cannot parse. Say whether the fault is the writer's."""
    end = _line_end(tokens, stuck)
    for index in range(stuck + 1, end):
        if "\x1f" in tokens.gaps[index] or (
            tokens.texts[index] in (".", ",") and tokens.texts[index + 1].isalpha() and len(tokens.texts[index + 1]) > 2
        ):
            end = index
            break
    end = max(end, first + 1)
    texts = tokens.texts[first:end]
    cut_off = texts[-1] in RELATIONS or texts[-1] in ("/", "*", "+", "-", "^", "_", "\\frac", "Σ", "...", "…")
    lacks_a_part = (
        not any(text.startswith("\\") and text not in PREFIXES for text in texts) and "\\frac" in texts[stuck - first :]
    )
    lacks_a_part = lacks_a_part and texts.count("{") < 2 * texts.count("\\frac")
    formula = Formula(terms, tokens.starts[first], tokens.ends[end - 1])
    formula.fault = "broken" if has_unclosed_bracket(texts) or cut_off or lacks_a_part else "unknown_notation"
    return formula, end


def _line_end(tokens: Tokens, index: int, within: int = 100_000) -> int:
    try:
        return tokens.texts.index("\n", index, index + within)
    except ValueError:
        return min(tokens.count, index + within)


def _continued(formulas: list[Formula], tokens: Tokens, relation: int) -> Formula | None:
    """The formula that a line opening with `=` carries on: the longest on the line above, ignoring its comment."""
    index = relation - 1
    while index >= 0 and tokens.texts[index] in _MARGIN:
        index -= 1
    if index < 0 or "\n" not in tokens.texts[index:relation] or tokens.texts[relation] == "~":
        return None
    follows_words = tokens.texts[index] in (":", ",") and tokens.texts[index - 1].isalpha()
    if follows_words or _opens_a_cell(tokens, relation):
        return None
    while index > 0 and tokens.texts[index - 1] != "\n":
        index -= 1
    above = [formula for formula in formulas[-8:] if formula.end > tokens.starts[index] and not formula.fault]
    return max(above, key=lambda formula: formula.end - formula.start, default=None)
