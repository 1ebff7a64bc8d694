"""What cannot be graded, why, and what to hand in instead."""

import re
from collections.abc import Sequence
from typing import Any

from grader import limits
from grader.errors import UnreadableError
from grader.transcript import Message

ADVICE = "Copy the conversation and hand it in as text (.txt or .md)."
ONLY_THIS_EXERCISE = "Hand in only this exercise's conversation."
PICTURES = "a screenshot or another picture, whose text cannot be read"
SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00\x00|....ftyp(?:hei|mif|avif)": PICTURES,
    rb"....ftyp|\x1a\x45\xdf\xa3": "a video or a recording",
    rb"\xd0\xcf\x11\xe0": "an old (.doc) or password-protected Office file; an unlocked .docx can be read",
    rb"\{\\rtf": "Rich Text (.rtf); a .docx can be read",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "an archive other than a zip",
    rb"bplist": "a Safari web archive or link",
    rb"\x00\x05\x16\x07": "a record that macOS keeps about a file, not the file itself",
}
LINK = re.compile(r"(?:https?://|www\.|claude\.ai/|chatgpt\.com/)\S+")
WORDS_AROUND_A_LINK = 40
FIGURE = re.compile(r"\d ?\\?%|(?<![\d.])\d{1,9}\.\d\d(?!\d*\.\d)|e\^[-{(\d]")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        megabytes, most = size / limits.MEGABYTE, limit // limits.MEGABYTE
        raise UnreadableError(f"{what} is {megabytes:,.1f} MB; the limit is {most:,} MB. {ADVICE}")


def check_turns(turns: int) -> None:
    if turns > limits.TURNS:
        raise UnreadableError(
            f"The conversation has {turns:,} turns; the limit is {limits.TURNS}. {ONLY_THIS_EXERCISE}"
        )


def check_not_binary(data: bytes) -> None:
    for signature, kind in SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise UnreadableError(f"This is {kind}. {ADVICE}")


def check_is_text(text: str) -> None:
    """Refuse what is too long, blank or garbled."""
    if len(text) > limits.TEXT_CHARACTERS:
        size = f"{len(text):,} characters; the limit is {limits.TEXT_CHARACTERS:,}"
        raise UnreadableError(f"The text has {size}. {ONLY_THIS_EXERCISE}")
    if not text.strip():
        raise UnreadableError(f"The file is empty. {ADVICE}")
    if len(CONTROL_CHARACTER.findall(text, 0, 2000)) > min(len(text), 2000) // 50:
        raise UnreadableError(f"The file is corrupt, or is not text in a usual encoding. Save it as UTF-8. {ADVICE}")


def check_not_api_error(data: Any) -> None:
    if isinstance(data, dict) and isinstance(error := data.get("error"), dict):
        cause = str(error.get("message"))[:200]
        raise UnreadableError(f"This is an error from the API ({cause}), not a reply. Send the prompt again.")


def check_has_reply(messages: Sequence[Message]) -> None:
    replies = [message.content for message in messages if message.role == "assistant"]
    if not replies:
        cause = "There is a prompt here but no reply" if messages else "The conversation is empty"
        raise UnreadableError(f"{cause}. Hand in the whole conversation, with the assistant's reply, as text.")
    if len(replies) == 1 and _is_only_a_link(replies[0]):
        raise UnreadableError(f"This is only a link, and links are not opened. {ADVICE}")


def has_figures(text: str) -> bool:
    """Whether a text may hold an answer, and is not just a title or a caption."""
    return bool(FIGURE.search(text))


def pictures_only(container: str) -> UnreadableError:
    return UnreadableError(f"The {container} holds only a scan or screenshot, whose text cannot be read. {ADVICE}")


def _is_only_a_link(text: str) -> bool:
    rest, links = LINK.subn("", text)
    return bool(links) and len(rest.split()) <= WORDS_AROUND_A_LINK and not has_figures(rest)
