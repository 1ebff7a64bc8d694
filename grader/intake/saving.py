"""Write a transcript in a form that reads back the same."""

import json

from grader.transcript import Transcript

LABELS = {"user": "Human", "assistant": "Claude", "system": "System"}


def transcript_as_json(transcript: Transcript, **details: str) -> str:
    """Always reads back exactly. `details`, such as the model, are stored beside the messages."""
    messages = [message.model_dump() for message in transcript.messages]
    return json.dumps({"version": 1, **details, "messages": messages}, ensure_ascii=False, indent=2) + "\n"


def transcript_as_markdown(transcript: Transcript) -> str:
    """Reads back the same, but for blank space around a turn, unless a turn holds one of these headings itself."""
    return "\n".join(f"## {LABELS[message.role]}:\n\n{message.content.strip()}\n" for message in transcript.messages)
