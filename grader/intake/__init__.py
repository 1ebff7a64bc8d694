"""From whatever was handed in to a Transcript."""

from grader.intake.formats import read_transcript

__all__ = ["read_transcript"]
