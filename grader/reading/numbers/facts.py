"""Figures about things other than a route's working: the size of a huge weight, float limits, ratios."""

from collections.abc import Iterator
from decimal import Decimal

from grader.notation.arithmetic import evaluate
from grader.notation.tree import Node
from grader.parsed import Bound, Fact, Figure
from grader.reading import vocabulary
from grader.reading.corrections import is_replaced, is_taken_back_at_once
from grader.reading.divisions import starting_within
from grader.reading.mentions import Mention, bound_on
from grader.reading.page import Page
from grader.solution import Solution

_MOST_POWERS = 12
_LARGEST_EXPONENT = 2000
_HYPOTHETICAL = vocabulary.SUPPOSING, vocabulary.OTHER_SCORES, vocabulary.EXPECTATION, vocabulary.LOOKING_BACK
_HUGE = Decimal("1e20")
_BIT_COUNTS = frozenset({11, 15, 16, 17, 23, 24, 32, 52, 53, 64, 80, 128, 754, 1023, 1024, 100, 1000})


def read_facts(page: Page, mentions: list[Mention], solution: Solution, arithmetic_from: int) -> tuple[Fact, ...]:
    found = list(_candidates(page, mentions, solution, arithmetic_from))
    alike = {about: [mention for mention, kind in found if kind == about] for about in {about for _, about in found}}
    facts = []
    for mention, about in found:
        last = alike[about][-1]
        is_restated = last is not mention and is_replaced(page, mention.start, last.start)
        if is_restated or is_taken_back_at_once(page, mention.end):
            continue
        figure = Figure(span=page.span(mention.start, mention.end), number=mention.number, bound=_bound(page, mention))
        facts.append(
            Fact(
                figure=figure,
                about=about,
                float_bits=_formats(page, mention, alike[about]),
                compared_with=_compared_with(page, mention, solution) if about == "ratio" else None,
                is_exponent=mention.form == "exponent" or page.in_sentence(vocabulary.INPUT_TO_EXP, mention.start),
            )
        )
    return tuple(facts)


def _candidates(
    page: Page, mentions: list[Mention], solution: Solution, arithmetic_from: int
) -> Iterator[tuple[Mention, str]]:
    large = solution.large.given
    for mention in mentions:
        value, position = mention.number.value, mention.start
        if position > arithmetic_from and _is_a_loose_chance(page, mention, solution):
            yield mention, "chance"
        if (
            mention.role
            or value < 2
            or mention.number.is_percent
            or mention.form in ("word", "range", "top", "bottom", "addend")
        ):
            continue
        if page.in_sentence(vocabulary.OTHER_MACHINES, position) or page.is_source_code(position):
            continue
        if page.is_in(vocabulary.DIGIT_COUNT, position):
            if value > 20:
                yield mention, "digit_count"
        elif value >= _HUGE:
            if mention.form == "plain" and not _follows_a_power(page, mention):
                yield mention, "huge_number"
        elif value > _LARGEST_EXPONENT and _is_said_to_be_a_limit(page, mention) and _formats(page, mention, [mention]):
            yield mention, "huge_number"
        elif page.is_in(vocabulary.RATIO, position):
            if position > arithmetic_from and mention.form != "exponent" and _compares_options(page, position):
                yield mention, "ratio"
        elif (
            (5 if page.in_sentence(vocabulary.FLOAT_FORMATS[16], position) else 20) < value < _LARGEST_EXPONENT
            and not min(large) - 2 < value < max(large) + 2
            and (mention.form == "exponent" or value not in _BIT_COUNTS)
            and _is_said_to_be_a_limit(page, mention)
        ):
            yield mention, "exponent_limit"


def _is_a_loose_chance(page: Page, mention: Mention, solution: Solution) -> bool:
    """A percentage or "1 in N" that is stated, as fact, of the exercise's own options."""
    number, position = mention.number, mention.start
    is_a_part = number.is_percent or page.words(mention.start, mention.end)[1:2] == ["in"]
    if mention.role or not is_a_part or mention.form != "plain" or not 0 < number.value < 1:
        return False
    start, end = page.sentences.around(position)
    if page.has_any(_HYPOTHETICAL, page.blocks.start(position), end) or page.is_set_aside(position):
        return False
    others = [term.number for formula in page.formulas_within(start, end) for term in formula.terms if term.number]
    scores = {each.value for each in others if each.digits < 3 and not each.is_percent}
    is_about_options = page.find(vocabulary.THE_LOSERS, start, end) or page.find(vocabulary.LEADER, start, end)
    return scores <= set(solution.direct.given) and bool(scores or is_about_options)


def _follows_a_power(page: Page, mention: Mention) -> bool:
    """In "exp(709) still fits, at 8.2e307", or a table's row for 709, it is the value of a power already named."""
    formulas = page.formulas_within(page.sentences.start(mention.start), mention.start)[-_MOST_POWERS:]
    terms = (term for formula in formulas for term in formula.terms if term.kind in ("exp", "number"))
    powers = (evaluate(term if term.kind == "exp" else Node("exp", term.start, term.end, (term,))) for term in terms)
    return any(power and mention.number.agrees_with(power.amount) for power in powers)


def _compared_with(page: Page, mention: Mention, solution: Solution) -> Decimal | None:
    given = solution.direct.given
    if page.find(vocabulary.RUNNER_UP, mention.end, mention.end + 24):
        return given[solution.order[1]]
    if page.find(vocabulary.THAN_THE_LAST, mention.end, mention.end + 24):
        return min(given)
    for formula in page.formulas_within(mention.end, mention.end + 32)[:1]:
        number = formula.terms[0].number if formula.terms else None
        if number and number.value in given and {"as", "than"} & set(page.words(formula.start - 14, formula.start)):
            return number.value
    return None


def _compares_options(page: Page, position: int) -> bool:
    return (
        page.in_sentence(vocabulary.FIRST_PLACE, position) or "likely" in page.words(position, position + 30)
    ) and not page.find(vocabulary.EXPECTATION, page.sentences.start(position), page.clauses.end(position))


def _is_said_to_be_a_limit(page: Page, mention: Mention) -> bool:
    position = mention.start
    if mention.form not in ("plain", "exponent") or page.is_in(vocabulary.NOT_A_VALUE, position):
        return False
    head = page.column_head(position) or (0, 0)
    start = page.sentences.start(position)
    names_a_limit = page.find(vocabulary.LIMIT, start, position) or page.find(vocabulary.LIMIT, *head)
    is_about_floats = page.in_sentence(vocabulary.MACHINE, position) or page.in_sentence(vocabulary.OVERFLOWS, position)
    return bool(names_a_limit) and is_about_floats and not page.in_sentence(vocabulary.OTHER_REASON, position)


def _bound(page: Page, mention: Mention) -> Bound | None:
    """ "Floats go up to X" states the limit; it does not merely bound it."""
    bound = bound_on(page, mention.start, mention.end)
    return (
        None
        if bound == "below" and page.find(vocabulary.MACHINE, page.clauses.start(mention.start), mention.start)
        else bound
    )


def _formats(page: Page, mention: Mention, alike: list[Mention]) -> tuple[int, ...]:
    """The number formats named in this sentence; where it has a figure for each, this figure's own."""
    start, end = page.sentences.around(mention.start)
    named = sorted(
        (found[0][0], bits) for bits, cue in vocabulary.FLOAT_FORMATS.items() if (found := page.find(cue, start, end))
    )
    clause = page.clauses.start(mention.start)
    if own := [bits for bits, cue in vocabulary.FLOAT_FORMATS.items() if page.find(cue, clause, mention.start)]:
        return tuple(own)
    figures = starting_within(alike, start, end)
    if len(figures) == len(named):
        return (named[figures.index(mention)][1],)
    return () if len(figures) > 1 and named and named[0][1] != 64 else tuple(bits for _, bits in named)
