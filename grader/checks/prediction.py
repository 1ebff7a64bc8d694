"""The prediction comes first, and it is sound."""

from itertools import pairwise

from pydantic import Field

from grader.checks.base import Check, Finding
from grader.checks.figures import score_name
from grader.parsed import ParsedReply
from grader.solution import Solution

_ABSENT = Finding("fail", "no_prediction", "The reply predicts neither the order nor the leader's share.")


class PredictionTiming(Check):
    needs_english = True

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        prediction = reply.prediction
        parts = {"order": prediction.order, "leader's share": prediction.leader_share}
        stated = {name: part.first_stated for name, part in parts.items() if part}
        if not stated:
            return _ABSENT
        arithmetic = prediction.first_arithmetic
        if arithmetic and (late := [name for name, span in stated.items() if span.position > arithmetic.position]):
            subject = f"The {' and the '.join(late)} {'are' if len(late) > 1 else 'is'}"
            reason = f"{subject} predicted only after the arithmetic has begun, at {arithmetic.on_one_line[:30]}."
            return Finding("fail", "late_prediction", reason, (*(stated[name] for name in late), arithmetic))
        if prediction.starts_over:
            return Finding(
                "pass",
                "predicted_on_follow_up",
                "A follow-up was needed: a later turn starts over and predicts first.",
                tuple(stated.values()),
            )
        return Finding("pass", "predicted_first", "The prediction comes before any arithmetic.", tuple(stated.values()))


class PredictionContent(Check):
    needs_english = True

    within: float = Field(gt=0, le=1)
    """How far from the leader's true share the guess may be."""

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        order, guess, given = reply.prediction.order, reply.prediction.leader_share, solution.direct.given
        if order is None and guess is None:
            return _ABSENT
        if order is None or len(order.slots) < len(given):
            return Finding(
                "fail", "incomplete_order", "The prediction does not rank every score.", (order.span,) if order else ()
            )
        if any(given[higher] < given[lower] for higher, lower in pairwise(order.slots)):
            stated, true = (
                ", ".join(score_name(given[slot]) for slot in slots) for slots in (order.slots, solution.order)
            )
            return Finding("fail", "wrong_order", f"The predicted order is {stated}; it is {true}.", (order.span,))
        if guess is None:
            return Finding("fail", "no_leader_share", "The prediction gives no share for the leader.", (order.span,))
        if guess.share is None:
            return Finding(
                "fail", "vague_leader_share", "The leader's share is too vague: it needs a rough figure.", (guess.span,)
            )
        truth = float(max(solution.direct.shares))
        if abs(guess.share - truth) > self.within + 1e-9:
            away = f"more than {self.within * 100:g} points away"
            reason = f"The leader is predicted about {guess.share:.0%}; it gets {truth:.0%}, {away}."
            return Finding("fail", "leader_share_off", reason, (guess.span,))
        return Finding(
            "pass",
            "prediction_sound",
            f"The order is right, and about {guess.share:.0%} is near the leader's {truth:.0%}.",
            (order.span, guess.span),
        )
