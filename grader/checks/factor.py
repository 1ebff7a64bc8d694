"""The factor that cancels is singled out, and it is e^-max."""

from grader.checks.base import Check, Finding
from grader.checks.figures import score_name
from grader.notation import symbolic
from grader.parsed import Effect, NamedFactor, ParsedReply
from grader.shares import FACTOR, SHIFT, at_actual_shift
from grader.solution import Solution

_INVERTING = ("divides", "restores", "shrinks")


class FactorCheck(Check):
    needs_english = True

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        if not reply.factors:
            return _absent(reply)
        working_with_inverse = {
            each.effect
            for each in reply.factors
            if each.effect in _INVERTING and _is_right(each, solution, inverted=True)
        }
        wrong = [
            each
            for each in reply.factors
            if not any(_is_right(each, solution, inverted) for inverted in _senses(each, working_with_inverse))
        ]
        if wrong:
            return Finding("fail", "wrong_factor", _complaint(wrong[0], solution), tuple(each.span for each in wrong))
        best = next((each for each in reply.factors if each.source == "words"), reply.factors[0])
        how = (
            f"dividing by {best.written} multiplies by"
            if _is_right(best, solution, inverted=True) and solution.biggest
            else f"{best.written} equals"
        )
        return Finding(
            "pass",
            "factor_right",
            f"The factor is singled out: {how} e^-max (here e^{score_name(-solution.biggest)}).",
            tuple(dict.fromkeys(each.span for each in (best, *reply.factors))),
        )


def _senses(factor: NamedFactor, working_with_inverse: set[Effect]) -> tuple[bool, ...]:
    """Whether it should be e^m rather than e^-m. A reply that divides by e^m may go on to say that "e^m cancels"."""
    if factor.effect in ("divides", "restores"):
        return (True,)
    may_be_inverse = {
        "shrinks": True,
        "cancels": bool(working_with_inverse),
        "multiplies": "restores" in working_with_inverse,
    }
    return (False, True) if may_be_inverse[factor.effect] else (False,)


def _is_right(factor: NamedFactor, solution: Solution, inverted: bool) -> bool:
    if factor.number:
        return factor.number.agrees_with(1 / solution.factor if inverted else solution.factor)
    if factor.expression is None:
        return False
    stated = symbolic.inverse(factor.expression) if inverted else factor.expression
    # A temperature divides the shift along with the scores.
    stated = symbolic.substitute(stated, dict.fromkeys(("T", "τ"), symbolic.ONE))
    is_general = SHIFT[1] in symbolic.symbols_in(stated)
    return bool(symbolic.proves_equal(stated, FACTOR if is_general else at_actual_shift(FACTOR, solution)))


def _complaint(factor: NamedFactor, solution: Solution) -> str:
    biggest = score_name(solution.biggest)
    is_general = factor.expression is not None and SHIFT[1] in symbolic.symbols_in(factor.expression)
    shift, true = ("m", "e^-m") if is_general else (biggest, f"e^{score_name(-solution.biggest)}")
    named = f"Dividing by {factor.written}" if factor.effect == "divides" else factor.written
    return f"{named} is named, but subtracting {shift} multiplies each weight by {true}."


def _absent(reply: ParsedReply) -> Finding:
    for chain in reply.chains:
        if chain.fault in ("unknown_notation", "too_big"):
            return Finding(
                "review", chain.fault, "The factor may be in algebra that the grader cannot read.", (chain.span,)
            )
    if reply.unnamed_factor:
        return Finding(
            "fail",
            "factor_unnamed",
            "Something is said to cancel, but the factor itself is never given.",
            (reply.unnamed_factor,),
        )
    return Finding("fail", "no_factor", "No factor is pulled out of the top and the bottom, struck out, or named.")
