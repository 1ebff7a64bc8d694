"""Judging: each check is a pure function of the parsed reply, the solution and its settings."""

from pydantic import ConfigDict

from grader.checks.base import Check, Finding
from grader.parsed import ParsedReply
from grader.solution import Solution


class Pending(Check):
    model_config = ConfigDict(extra="ignore")

    def judge(self, reply: ParsedReply, solution: Solution) -> Finding:
        return Finding("review", "not_checked", "This check is not built yet.")


CHECKS: dict[str, type[Check]] = dict.fromkeys(
    ["prediction_timing", "prediction_content", "shares", "algebra", "factor", "overflow", "numbers"], Pending
)
