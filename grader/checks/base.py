"""What every kind of check shares."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

from grader.model import StrictModel
from grader.parsed import ParsedReply
from grader.report import CheckedNumber, Verdict
from grader.solution import Solution
from grader.transcript import Loss, Span


class Finding(NamedTuple):
    verdict: Verdict
    code: str
    reason: str
    evidence: tuple[Span, ...] = ()
    checked_numbers: tuple[CheckedNumber, ...] = ()


class Check(StrictModel):
    """A kind of check. Its fields are the `settings` that a rubric may give it."""

    upset_by: ClassVar[frozenset[Loss]] = frozenset()
    """What, if a file's form has lost it, could hide a fault from this check, so that even a pass is in doubt."""
    needs_english: ClassVar[bool] = False
    """Whether it could fail a right reply merely for being in another language."""

    @abstractmethod
    def judge(self, reply: ParsedReply, solution: Solution) -> Finding: ...
