"""A rubric as text: its prompt, the worked solution and the criteria."""

from collections.abc import Sequence
from decimal import Decimal

from grader.reports.terminal import PLAIN, Style, one_line, printable
from grader.rubric import Criterion, Rubric, format_scores
from grader.solution import Solution, WorkedRoute, solve


def summary(rubric: Rubric) -> str:
    count = len(rubric.criteria)
    return f"{count} {'criterion' if count == 1 else 'criteria'}, {rubric.max_score:g} points"


def render_rubric_list(rubrics: Sequence[Rubric]) -> str:
    width = max(len(rubric.name) for rubric in rubrics)
    return "".join(f"{rubric.name:<{width}}  {summary(rubric)}. {rubric.description}\n" for rubric in rubrics)


def render_rubric(rubric: Rubric, style: Style = PLAIN) -> str:
    def section(title: str, *lines: str) -> str:
        return "\n".join([style.paint(one_line(title), bold=True), *filter(None, lines)])

    solution = solve(rubric)
    sections = [
        section(f"{rubric.title} ({rubric.name})", style.wrap(rubric.description), style.wrap(rubric.credit)),
        section("Prompt", printable(rubric.prompt)),  # Not wrapped, so that it can be copied as it stands.
        *(section(route.title, *_working(solution[id])) for id, route in rubric.routes.items()),
        section("Why they agree", *_factor(solution)),
        section(summary(rubric), *(line for each in rubric.criteria for line in _criterion(each, rubric, style))),
    ]
    return "\n\n".join(sections) + "\n"


def _working(route: WorkedRoute) -> list[str]:
    rows = [
        ("score", "exponent", "weight", "share"),
        *(
            (_score(given), _score(score), f"{weight:.6g}", f"{share:.4f}")
            for given, score, weight, share in zip(route.given, route.scores, route.weights, route.shares, strict=True)
        ),
        ("total", "", f"{route.total:.6g}", f"{1:.4f}"),
    ]
    return [f"  {given:>8} {score:>10} {weight:>14} {share:>8}" for given, score, weight, share in rows]


def _factor(solution: Solution) -> list[str]:
    factor = f"e^{_score(-solution.biggest)} = {solution.factor:.6g}"
    large, biggest = format_scores(map(float, solution.large.given)), solution.large.shift
    return [
        f"  Subtracting {_score(solution.biggest)} multiplies every weight by {factor}, which cancels.",
        f"  Unshifted, {large} needs e^{_score(biggest)} = {biggest.exp():.3g}.",
    ]


def _score(score: Decimal) -> str:
    return f"{float(score):.10g}"


def _criterion(criterion: Criterion, rubric: Rubric, style: Style) -> list[str]:
    need = "required" if criterion.required else "optional"
    heading = f"  {criterion.points:>4g}  {need}  {criterion.id}: {one_line(criterion.title)}"
    return [heading, style.wrap(rubric.fill(criterion.feedback), " " * 18)]
