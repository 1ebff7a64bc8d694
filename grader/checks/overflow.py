"""The shifted route is chosen for the large scores, because the direct one overflows."""

from grader.checks.base import Check, Finding
from grader.parsed import ParsedReply, RouteClaim
from grader.solution import Solution


class OverflowCheck(Check):
    needs_english = True

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        answer = reply.large_scores

        def said(routes: str, says: str) -> RouteClaim | None:
            return next(
                (each for each in answer.claims if each.route in routes.split() and each.says in says.split()), None
            )

        if claim := said("both", "runs"):
            return Finding("fail", "both_run", "Both routes are said to run, but the direct one cannot.", (claim.span,))
        if claim := said("direct", "runs"):
            return Finding(
                "fail",
                "wrong_route",
                "The direct route is said to run, but its weights are too large for a float.",
                (claim.span,),
            )
        if claim := said("shifted both", "fails overflows"):
            return Finding(
                "fail",
                "wrong_route",
                "The shifted route is said to fail, but none of its weights is above 1.",
                (claim.span,),
            )
        chosen, overflow = said("shifted", "runs"), said("direct", "overflows")
        if chosen and overflow:
            reason = "The shifted route is chosen, because the direct one overflows."
            return Finding(
                "pass", "shifted_because_overflow", reason, tuple(dict.fromkeys((chosen.span, overflow.span)))
            )
        if overflow:
            return Finding(
                "fail",
                "no_route",
                "The overflow is described, but the reply never says that the shifted route runs.",
                (overflow.span,),
            )
        if answer.other_reason:
            reason = "The reason given is not the real one: the direct weights are too large for a float to hold."
            return Finding("fail", "wrong_reason", reason, (answer.other_reason,))
        if chosen:
            return Finding(
                "fail",
                "no_reason",
                "The shifted route is chosen, but not because the direct one overflows.",
                (chosen.span,),
            )
        return Finding(
            "fail", "no_answer", "The reply does not say which route a computer can run on the large scores, or why."
        )
