"""Grade replies to the softmax "Your turn" prompt."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.bulk import grade_many
    from grader.catalog import load_rubric
    from grader.errors import GraderError
    from grader.grading import grade
    from grader.parsed import ParsedReply
    from grader.report import Report
    from grader.rubric import Rubric
    from grader.transcript import Message, Transcript

__all__ = [
    "GraderError",
    "Message",
    "ParsedReply",
    "Report",
    "Rubric",
    "Transcript",
    "grade",
    "grade_many",
    "load_rubric",
]

# Loaded on first use, so that `grader --help` does not wait for pydantic and sympy.
_HOMES = {
    "GraderError": "errors",
    "Message": "transcript",
    "ParsedReply": "parsed",
    "Report": "report",
    "Rubric": "rubric",
    "Transcript": "transcript",
    "grade": "grading",
    "grade_many": "bulk",
    "load_rubric": "catalog",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
