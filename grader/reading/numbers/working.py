"""Gather the figures of each route that still stand."""

from collections import defaultdict
from dataclasses import dataclass

from grader.parsed import Figure, Working
from grader.reading import vocabulary
from grader.reading.corrections import is_replaced, may_correct_itself
from grader.reading.mentions import Mention, bound_on
from grader.reading.numbers.attribution import attribute
from grader.reading.numbers.rows import Row, Topic
from grader.reading.numbers.runs import Run
from grader.reading.page import Page
from grader.rubric import RouteId
from grader.solution import Solution, WorkedRoute
from grader.transcript import Span

_SAME_SHARES_REACH = 350


@dataclass(slots=True)
class _Statement:
    mention: Mention
    run: Run


def read_working(
    page: Page, runs: list[Run], disowned: set[Mention], solution: Solution
) -> tuple[dict[RouteId, Working], tuple[Working, ...]]:
    statements: defaultdict[tuple[Topic, WorkedRoute | None], list[_Statement]] = defaultdict(list)
    for run, topics in attribute(page, runs):
        if run.row.topic == "either" and run.row.role == "score":
            continue
        for topic in _routes_served(topics or ("either",), solution):
            key = topic, run.row.route if topic == "aside" else None
            statements[key] += [_Statement(mention, run) for mention in run.members]
    route_ids: tuple[RouteId, ...] = ("direct", "shifted", "large")
    routes = {name: _working(page, statements.pop((name, None), []), disowned, solution[name]) for name in route_ids}
    side_work = (
        _working(page, stated, disowned, route or solution.direct) for (_, route), stated in statements.items()
    )
    return routes, tuple(side_work)


def _routes_served(topics: tuple[Topic, ...], solution: Solution) -> tuple[Topic, ...]:
    """Where the biggest score is 0, the two routes are one and the same."""
    return ("direct", "shifted") if not solution.biggest and topics[0] in ("direct", "shifted") else topics


def _working(page: Page, statements: list[_Statement], disowned: set[Mention], default: WorkedRoute) -> Working:
    standing = [each for each in statements if each.mention not in disowned]
    standing = _not_restated(page, standing) if may_correct_itself(page) else standing
    steps = [each for each in standing if each.run.row.role != "share"]
    route = _route_taken(page, steps, default)
    by_role: defaultdict[str, list[Figure]] = defaultdict(list)
    for each in standing:
        mention, row = each.mention, each.run.row
        if row.role == "share" or row.route.shift == route.shift:
            bound = (
                bound_on(page, mention.start, mention.end) if row.role == "share" and mention.form == "plain" else None
            )
            span = page.span(mention.start, mention.end)
            by_role[row.role].append(Figure(span=span, number=mention.number, slot=mention.slot or 0, bound=bound))
    return Working(
        given=route.given,
        shift=route.shift,
        scores=by_role["score"],
        weights=by_role["weight"],
        totals=by_role["total"],
        shares=by_role["share"],
        same_shares=_same_shares(page, steps) if len(by_role["share"]) < len(route.given) else None,
    )


def _route_taken(page: Page, steps: list[_Statement], right: WorkedRoute) -> WorkedRoute:
    """The last shift that the reply works with, unless that is a digression after the right one."""
    if not (steps and right.shift) or (last := steps[-1].run).row.route.given != right.given:
        return right
    shown = [each.run for each in steps if each.run.is_whole and each.run.row.route.shift == right.shift]
    is_worked_out = any(run.row.role == "weight" for run in shown)
    is_a_digression = is_worked_out and not page.find(vocabulary.CORRECTION, shown[-1].start, last.start)
    return right if is_a_digression else last.row.route


def _not_restated(page: Page, statements: list[_Statement]) -> list[_Statement]:
    """Drop each figure that a correction, or a later turn, gives another value."""
    latest: dict[tuple[Row, int | None], list[Mention]] = {}
    standing = []
    for each in sorted(statements, key=lambda each: -each.mention.start):
        mention, later = each.mention, latest.setdefault((each.run.row, each.mention.slot), [])
        differing = next((other for other in later if other.number.value != mention.number.value), None)
        if not (differing and is_replaced(page, mention.start, differing.start)):
            standing.append(each)
        if len(later) < 2 and (differing or not later):
            later.append(mention)
    return standing[::-1]


def _same_shares(page: Page, steps: list[_Statement]) -> Span | None:
    weights = [each.run for each in steps if each.run.row.role == "weight" and len(each.run.members) > 1]
    if not weights:
        return None
    start = page.sentences.start(weights[-1].start)
    found = page.find(vocabulary.SAME_SHARES, start, weights[-1].end + _SAME_SHARES_REACH)
    return page.quote(*page.sentences.around(found[-1][0])) if found else None
