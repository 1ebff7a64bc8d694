"""What a reply says, as typed claims with their places in the text. Nothing here is a verdict."""

from decimal import Decimal
from typing import Literal

from pydantic import Field

from grader.model import Model
from grader.notation.arithmetic import Value
from grader.notation.numbers import Number
from grader.notation.symbolic import Expression
from grader.notation.tree import Fault
from grader.rubric import RouteId
from grader.transcript import Span

Bound = Literal["below", "above"]
Effect = Literal["multiplies", "divides", "restores", "shrinks", "cancels"]
"""`restores` multiplies the shifted weights back into the direct ones. `shrinks` leaves the exponent's sign open."""
TermForm = Literal["direct", "shifted", "name", "step", "padded"]
"""The plain share of either route, a name for one, a step between them, or one with a stray factor on both sides."""


class Figure(Model):
    """A number that the reply states."""

    span: Span
    number: Number
    slot: int = 0
    """The position, among the prompt's scores, of the score that it is given to."""
    bound: Bound | None = None
    """Set where the true value is only said to be below or above it."""


class Working(Model):
    """The figures of one route that still stand: those that the reply withdrew are left out."""

    given: tuple[Decimal, ...]
    shift: Decimal
    """What the reply subtracted, which may not be the biggest score."""
    scores: tuple[Figure, ...] = ()
    weights: tuple[Figure, ...] = ()
    totals: tuple[Figure, ...] = ()
    shares: tuple[Figure, ...] = ()
    same_shares: Span | None = None
    """Words that stand in for the shares: "the same as before"."""


class Equation(Model):
    """A number or sum that is said to equal what was written before it."""

    span: Span
    stated: Number | Value
    bound: Bound | None = None
    equals: tuple[Value, ...]
    """The value of each earlier side, nearest first."""


class Fact(Model):
    """A figure about something other than a route's working."""

    figure: Figure
    about: Literal["huge_number", "exponent_limit", "digit_count", "ratio", "chance"]
    float_bits: tuple[int, ...] = ()
    """The number formats that it is said of."""
    compared_with: Decimal | None = None
    """The score on the other side of a ratio."""
    is_exponent: bool = False
    """Whether it is written as the exponent of e."""


class RankedOrder(Model):
    span: Span
    slots: tuple[int, ...]
    """Likeliest first; only as many as were ranked."""
    first_stated: Span


class LeaderShare(Model):
    span: Span
    share: float | None
    """None for words too vague to put a figure on, such as "most"."""
    first_stated: Span


class Prediction(Model):
    order: RankedOrder | None = None
    leader_share: LeaderShare | None = None
    first_arithmetic: Span | None = None
    """The first weight, total or result: of the whole reply or, if a later turn starts over, of that turn."""
    starts_over: bool = False


class Term(Model):
    span: Span
    form: TermForm


class Chain(Model):
    """A line of algebra."""

    span: Span
    about: Literal["share", "identity"]
    terms: tuple[Term, ...]
    opens_in_words: bool = False
    """Whether words such as "the shifted share is" stand for its first term."""
    readings: tuple[tuple[Expression, ...], ...] = Field(default=(), exclude=True, repr=False)
    """What the terms may mean, where the notation is loose: one expression a term in each reading."""
    fault: Fault | None = None


class NamedFactor(Model):
    span: Span
    written: str
    source: Literal["algebra", "words"]
    effect: Effect
    """What it is said to do on the way from the direct weights to the shifted ones."""
    expression: Expression | None = Field(default=None, exclude=True, repr=False)
    number: Number | None = None


class RouteClaim(Model):
    """Something said about running a route on the large scores."""

    span: Span
    route: Literal["direct", "shifted", "both"]
    says: Literal["runs", "fails", "overflows"]


class LargeScoreAnswer(Model):
    claims: tuple[RouteClaim, ...] = ()
    other_reason: Span | None = None
    """A reason that is not overflow: speed, rounding, underflow."""


class ParsedReply(Model):
    prediction: Prediction
    routes: dict[RouteId, Working]
    side_work: tuple[Working, ...]
    """Recaps, and working on scores of the reply's own choosing."""
    chains: tuple[Chain, ...]
    factors: tuple[NamedFactor, ...]
    unnamed_factor: Span | None
    """Where something is said to cancel with no factor given."""
    large_scores: LargeScoreAnswer
    equations: tuple[Equation, ...]
    facts: tuple[Fact, ...]
    value_of_e: Number | None
    in_english: bool
    all_numbers_read: bool
    """False where a number or formula is past a limit, or there are too many loose ones to try every grouping."""
