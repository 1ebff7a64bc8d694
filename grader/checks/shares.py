"""The shares of one route are stated and right."""

from typing import Literal

from grader.checks.base import Check, Finding
from grader.checks.figures import Marked, mark_working, score_name
from grader.parsed import ParsedReply, Working
from grader.rubric import RouteId
from grader.solution import Solution
from grader.transcript import Span


def stated_shares(reply: ParsedReply, route: RouteId) -> list[Marked | None]:
    """For each score, a wrong share if one stands, else the most precise."""
    working = reply.routes[route]
    shares = mark_working(reply, working, only_shares=True)
    return [
        max(
            (marked for marked in shares if marked.figure.slot == slot),
            key=lambda marked: (not marked.right, marked.figure.bound is None, marked.figure.number.digits),
            default=None,
        )
        for slot in _distinct(working, shares)
    ]


def _distinct(working: Working, shares: list[Marked]) -> list[int]:
    """Tied scores may be given one share between them: "0.42 each"."""
    stated = {marked.figure.slot for marked in shares}
    return [
        slot
        if slot in stated
        else next((other for other, tied in enumerate(working.given) if tied == score and other in stated), slot)
        for slot, score in enumerate(working.given)
    ]


class SharesCheck(Check):
    upset_by = frozenset({"tables"})

    route: RouteId
    may_repeat: Literal["direct"] | None = None
    """With full working, "the same shares" may stand for this other route's."""

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        working, shares = reply.routes[self.route], stated_shares(reply, self.route)
        if self.route != "direct" and (fault := self._wrong_shift(reply, solution)):
            return fault
        if wrong := [marked for marked in shares if marked and not marked.right]:
            reason = " ".join(marked.complaint for marked in wrong)
            return Finding("fail", "wrong_share", reason, tuple(marked.figure.span for marked in wrong))
        given = [marked for marked in shares if marked]
        evidence = tuple(dict.fromkeys(marked.figure.span for marked in given))
        if len(given) < len(shares):
            return self._stand_in(reply, solution) or self._missing(working, shares, evidence)
        leader = max(given, key=lambda marked: marked.truth)
        number = leader.figure.number
        if number.digits < 2 and abs(number.value - leader.truth) * 100 >= 1:
            reason = f"The leader's share is given only as {number.written}; it needs two significant digits."
            return Finding("fail", "too_rough", reason, (leader.figure.span,))
        return Finding(
            "pass",
            "shares_right",
            f"The shares {', '.join(marked.figure.number.written for marked in given)} are right.",
            evidence,
        )

    def _wrong_shift(self, reply: ParsedReply, solution: Solution) -> Finding | None:
        working, biggest = reply.routes[self.route], solution[self.route].shift
        steps = working.scores or working.weights
        if working.shift != biggest:
            reason = f"{score_name(working.shift)} is subtracted, but the biggest score is {score_name(biggest)}."
            return Finding("fail", "wrong_shift", reason, tuple(figure.span for figure in steps))
        shown = {figure.slot for figure in (*working.scores, *working.weights)}
        if len(shown) < len(set(working.given)):
            reason = "Neither the scores less the biggest nor their weights are shown."
            return Finding("fail", "shift_not_shown", reason, tuple(figure.span for figure in working.shares))
        return None

    def _stand_in(self, reply: ParsedReply, solution: Solution) -> Finding | None:
        working = reply.routes[self.route]
        if not (self.may_repeat and working.same_shares):
            return None
        steps = [marked for marked in mark_working(reply, working) if marked.role in ("weight", "total")]
        weighed = {working.given[figure.slot] for figure in working.weights}
        if len(weighed) < len(set(working.given)) or not working.totals or not all(marked.right for marked in steps):
            reason = "To call the shares the same is enough only with every weight and their total shown and right."
            return Finding("fail", "same_without_working", reason, (working.same_shares,))
        if SharesCheck(route=self.may_repeat).judge(reply, solution).verdict != "pass":
            reason = f"The shares are said to be the same as the {self.may_repeat} ones, which are missing or wrong."
            return Finding("fail", "same_as_failed", reason, (working.same_shares,))
        return Finding(
            "pass",
            "same_shares",
            "The weights and total are right, and the shares are said to be the same.",
            (working.same_shares,),
        )

    def _missing(self, working: Working, shares: list[Marked | None], evidence: tuple[Span, ...]) -> Finding:
        if not evidence:
            return Finding("fail", "no_shares", f"The {self.route} route's shares are never given as numbers.")
        lacking = " or ".join(
            score_name(score) for score, marked in zip(working.given, shares, strict=True) if not marked
        )
        return Finding("fail", "missing_share", f"The {self.route} route gives no share for {lacking}.", evidence)
