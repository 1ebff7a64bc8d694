"""A true line of algebra leads from the shifted share to the direct one."""

from itertools import pairwise

from grader.checks.base import Check, Finding
from grader.notation.symbolic import Expression, may_be_equal, proves_equal
from grader.parsed import Chain, ParsedReply
from grader.solution import Solution

_UNREAD = {
    "unknown_notation": "The algebra is in a notation that the grader cannot read.",
    "too_big": "The algebra is too long or too deeply nested to check.",
}


class AlgebraCheck(Check):
    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        whole = [chain for chain in reply.chains if not chain.fault]
        for chain in whole:
            if finding := _false_link(chain):
                return finding
        derivations = [chain for chain in whole if chain.about == "share"]
        identities = [chain for chain in whole if chain.about == "identity"]
        forms = {term.form for chain in derivations for term in chain.terms}
        evidence = tuple(chain.span for chain in whole)
        is_explained = "step" in forms or bool(identities)
        if _has_both_ends(derivations, bool(identities)) and is_explained:
            if not all(proves_equal(left, right) for chain in whole for left, right in pairwise(chain.readings[0])):
                return Finding(
                    "review", "unproved", "The algebra holds at a test point, but sympy could not confirm it.", evidence
                )
            return Finding(
                "pass", "algebra_holds", "sympy confirms every link from the shifted share to the direct one.", evidence
            )
        for chain in reply.chains:
            if chain.fault == "broken":
                return Finding(
                    "fail", "broken_formula", "The formula is cut off, or its brackets do not close.", (chain.span,)
                )
            if chain.fault:
                return Finding("review", chain.fault, _UNREAD[chain.fault], (chain.span,))
        if not derivations:
            return Finding(
                "fail",
                "no_algebra",
                "No equation links the shifted share to the direct share with a step between them.",
                evidence,
            )
        if not is_explained:
            return Finding(
                "fail", "no_step", "The two shares are set equal, but the step that explains it is missing.", evidence
            )
        return Finding(
            "fail",
            "unfinished",
            "The algebra does not run all the way from the shifted share to the direct share.",
            evidence,
        )


def _has_both_ends(derivations: list[Chain], has_identity: bool) -> bool:
    forms = [term.form for chain in derivations for term in chain.terms]
    missing = sum(end not in forms for end in ("shifted", "direct"))
    is_introduced = has_identity or any(chain.opens_in_words for chain in derivations)
    stand_ins = forms.count("name") + (is_introduced and "step" in forms and "shifted" not in forms)
    return bool(derivations) and missing <= stand_ins


def _first_false(reading: tuple[Expression, ...]) -> int:
    return next((place for place, link in enumerate(pairwise(reading)) if not may_be_equal(*link)), len(reading))


def _false_link(chain: Chain) -> Finding | None:
    place = max(map(_first_false, chain.readings))
    if place == len(chain.terms):
        return None
    left, right = (term.span.on_one_line[:90] for term in chain.terms[place : place + 2])
    code = "false_identity" if chain.about == "identity" else "false_link"
    return Finding("fail", code, f"`{left}` does not equal `{right}`.", (chain.span,))
