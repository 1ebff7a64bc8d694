"""The film's picture: one strip cut into shares, for the prediction, each route and the truth."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.report import PredictedShares, Report, RouteShares


class Share(NamedTuple):
    position: int
    """Among the prompt's scores. It picks the colour."""
    score: float
    value: float
    label: str
    wrong: bool = False


class Strip(NamedTuple):
    title: str
    shares: Sequence[Share]
    is_truth: bool = False

    @property
    def widths(self) -> list[float]:
        """In per cent. Shares that add up to less than 1 leave a gap; those that add up to more are squeezed."""
        values = [min(max(share.value, 0), 1) for share in self.shares]
        return [round(100 * value / max(sum(values), 1), 2) for value in values]


def strips_by_scores(report: Report) -> dict[tuple[float, ...], list[Strip]]:
    """Routes on the same scores are drawn together, above their truth. The prediction is of the first scores."""
    groups: dict[tuple[float, ...], list[RouteShares]] = {}
    for route in report.shares:
        if route.route != "large" or any(route.stated):  # Nobody is asked for the large scores' shares.
            groups.setdefault(route.scores, []).append(route)
    return {
        scores: [*([] if index else [_predicted(report.predicted, scores)]), *map(_stated, routes), _true(routes[0])]
        for index, (scores, routes) in enumerate(groups.items())
    }


def _predicted(predicted: PredictedShares | None, scores: Sequence[float]) -> Strip:
    shares = []
    if predicted:
        order = predicted.order or ((scores.index(max(scores)),) if predicted.leader_share else ())
        for rank, position in enumerate(order):
            value = 0 if rank else predicted.leader_share or 0
            label = f"about {100 * value:.3g}%" if value else {0: "1st", 1: "2nd", 2: "3rd"}.get(rank, f"{rank + 1}th")
            shares.append(Share(position, scores[position], value, label))
    return Strip("Prediction", sorted(shares))


def _stated(route: RouteShares) -> Strip:
    shares = [
        Share(position, score, stated.value, stated.written, not stated.right)
        for position, (score, stated) in enumerate(zip(route.scores, route.stated, strict=True))
        if stated
    ]
    return Strip(route.title, shares)


def _true(route: RouteShares) -> Strip:
    shares = [
        Share(position, score, value, f"{value:#.4g}")
        for position, (score, value) in enumerate(zip(route.scores, route.true, strict=True))
    ]
    return Strip("True shares", shares, is_truth=True)
