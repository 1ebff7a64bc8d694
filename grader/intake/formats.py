"""Tell a file's format by its content, and hand it to its reader. A reader is imported only when it is needed."""

import re
from pathlib import PurePath

from grader import limits
from grader.errors import UnreadableError
from grader.intake import canvas, refusals
from grader.intake.conversation import from_text, from_turns
from grader.intake.prompt import asks
from grader.intake.text import decode
from grader.rubric import Rubric
from grader.transcript import Transcript

PAGE_START = re.compile(
    r"\s*(?:<\?xml|<!doctype html|<html|<head|<meta |<body|<!--\s*(?:saved|StartFrag))", re.IGNORECASE
)
FRAGMENT_START = re.compile(
    r"\s*<(?:div|p|span|nav|main|section|article|header|h[1-6]|table|[ou]l|pre|b)[\s>]", re.IGNORECASE
)
JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*(?:\[\s*\]|\{\s*\})\s*$')
LEADING_COMMENTS = re.compile(r"\A(?:(?://|#)[^\n]*\n){1,20}")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}m")
WEB_ARCHIVE = re.compile(rb"(?:From: <Saved by|MIME-Version:)")
PROMPT_REACH = 5_000
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")


def read_transcript(source: str | bytes, rubric: Rubric, *, name: str = "") -> Transcript:
    """Read pasted text or a file's bytes. Raises UnreadableError with the cause and what to hand in instead."""
    refusals.check_size(len(source), limits.FILE_BYTES, "The file")
    try:
        return _read(source, rubric, name)
    except RecursionError:
        raise UnreadableError(f"The file is nested too deeply. {refusals.ADVICE}") from None


def _read(source: str | bytes, rubric: Rubric, name: str) -> Transcript:
    if isinstance(source, str):
        return _read_text(source, rubric, name)
    if source.startswith(ZIP_STARTS):
        return _read_zip(source, rubric)
    if source[:1024].lstrip().startswith(b"%PDF-"):
        from grader.intake.pdf import read_pdf

        text, losses = read_pdf(source)
        return from_text(text, rubric, losses)
    if WEB_ARCHIVE.match(source):
        from grader.intake.html import page_of_web_archive

        source = page_of_web_archive(source)
    refusals.check_not_binary(source)
    return _read_text(decode(source), rubric, name)


def _read_text(text: str, rubric: Rubric, name: str) -> Transcript:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = COLOUR_CODE.sub("", text)
    canvas.check_not_gradebook(text)
    inside = _unfenced(text)
    data = LEADING_COMMENTS.sub("", inside)
    if JSON_START.match(data) and (transcript := _read_json(data, rubric)):
        return transcript
    if _is_html(text, name):
        from grader.intake.html import read_html

        page = read_html(text)
        return from_text(page, rubric) if isinstance(page, str) else from_turns(page)
    return from_text(inside if inside is not text and asks(inside[:PROMPT_REACH], rubric) else text, rubric)


def _unfenced(text: str) -> str:
    """What a code fence around the whole file holds."""
    opening, _, rest = text.strip().partition("\n")
    inside, _, closing = rest.rpartition("\n")
    is_one_block = re.fullmatch("`{3,}", closing) and opening.startswith(closing) and f"\n{closing}" not in inside
    return inside if is_one_block else text


def _is_html(text: str, name: str) -> bool:
    """Markdown may open with a tag too, but seldom closes with one as well."""
    named = PurePath(name).suffix.lower() in (".html", ".htm")
    if PAGE_START.match(text) or (named and "</" in text):
        return True
    return bool(FRAGMENT_START.match(text)) and text.rstrip().endswith(">")


def _read_json(text: str, rubric: Rubric) -> Transcript | None:
    """None for JSON that is no conversation, which may be a reply written as JSON."""
    from grader.intake import exports, notebook

    data = exports.parse_json(text)
    if notebook.is_notebook(data):
        return from_text(notebook.read_notebook(data), rubric)
    refusals.check_not_api_error(data)
    if conversations := exports.conversations_in(data):
        return from_turns(exports.choose_conversation(conversations, rubric))
    return None


def _read_zip(data: bytes, rubric: Rubric) -> Transcript:
    """A Word file, a data export, or a zip that one student made: of its files, the one that best holds the work."""
    from grader.intake import archive

    files = {entry.name: entry for entry in archive.entries(data)}
    if "word/document.xml" in files:
        from grader.intake.word import read_word

        text, losses = read_word(files["word/document.xml"].read(limits.DOCUMENT_XML_BYTES))
        return from_text(text, rubric, losses)
    if not archive.DOCUMENT_PARTS.isdisjoint(files):
        raise UnreadableError(
            f"This kind of office document cannot be read. Save it as .docx or PDF. {refusals.ADVICE}"
        )
    if "conversations.json" in files:
        files = {"conversations.json": files["conversations.json"]}
    canvas.check_not_class(files)
    if len(files) > limits.OWN_ZIP_FILES:
        raise UnreadableError(
            f"The zip holds {len(files):,} files; the limit is {limits.OWN_ZIP_FILES}. {refusals.ADVICE}"
        )
    refusals.check_size(sum(entry.size for entry in files.values()), limits.FILE_BYTES, "The unpacked zip")
    transcripts, problems = [], []
    for name, entry in files.items():
        try:
            content = entry.read()
            if archive.is_archive(content):
                raise UnreadableError(f"This is a zip inside a zip. {refusals.ADVICE}")
            transcripts.append(read_transcript(content, rubric, name=name))
        except UnreadableError as error:
            problems.append(f"{name}: {error}")
    if not transcripts:
        raise UnreadableError(problems[0] if problems else f"The zip is empty. {refusals.ADVICE}")
    return max(transcripts, key=lambda transcript: _promise(transcript, rubric))


def _promise(transcript: Transcript, rubric: Rubric) -> tuple[bool, bool, int]:
    text = "\n".join(message.content for message in transcript.messages)
    return asks(text, rubric), not transcript.losses, len(re.findall(r"\d\.\d\d", text))
