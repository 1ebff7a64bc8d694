"""From whatever was handed in to a Transcript."""

from grader.errors import UnreadableError
from grader.intake.text import decode
from grader.rubric import Rubric
from grader.transcript import Transcript


def read_transcript(source: str | bytes, rubric: Rubric, *, name: str = "") -> Transcript:
    """Read pasted text or a file's bytes. Raises UnreadableError with the cause and what to hand in instead."""
    text = decode(source) if isinstance(source, bytes) else source
    if not text.strip():
        raise UnreadableError("The file is empty. Hand in the text of the conversation.")
    return Transcript.of_reply(text)
