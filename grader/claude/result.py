"""The report on one conversation with a model: its final grade, its first try, and what it cost."""

from typing import Any, Literal, Self

from grader.report import Report

Outcome = Literal["graded", "refused", "cut_off", "unusable", "error", "missing"]
"""How a conversation ended. `unusable` is a reply with nothing to grade; `missing` has not been answered yet."""


class Result(Report):
    outcome: Outcome = "graded"
    follow_ups: int = 0
    """How many were answered."""
    first_try: Report | None = None
    """The grade before any follow-up; None when that is also the final one."""
    received: bool = True
    """Whether the model replied at all."""
    thought: bool | None = None
    """Whether hidden thinking came before the first reply. Like the figures below, None where it is not known."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None
    """How long the first reply took, retries included."""

    @classmethod
    def of(cls, report: Report, **details: Any) -> Self:
        return cls(**dict(report) | details)

    @property
    def first(self) -> Report:
        return self.first_try or self
