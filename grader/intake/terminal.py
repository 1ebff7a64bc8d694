"""A Claude Code session as the terminal showed it, from /export or a selection."""

import re
from textwrap import dedent

from grader.intake.markdown import fenced, paragraphs
from grader.intake.refusals import check_turns
from grader.intake.stripped import restore_spacing
from grader.transcript import Message

PROMPTS = "❯>"
BULLETS = "●⏺"
STATUS = "∴✻✽✶✳✢※╭╰│─"
"""These start thinking, timings, recaps and the frames of the banner and the input box."""
BLOCK_START = re.compile(rf"^(?=[{PROMPTS}{BULLETS}]\s|[{STATUS}])", re.MULTILINE)
BULLET = re.compile(rf"^[{BULLETS}]\s", re.MULTILINE)
SESSION_SIGN = re.compile(r"Claude Code|^[❯>∴✻※]\s", re.MULTILINE)
TOOL_CALL = re.compile(r"[A-Z][\w:. -]{0,40}\((?P<call>.*)\)\s*", re.DOTALL)
ELISION = re.compile(r"(?:… \+\d+ lines )?\(ctrl\+\w to expand\)|\(No (?:content|output)\)")


def is_session(text: str) -> bool:
    """Replies hang from a bullet and are indented beneath it, which a list that uses the same bullet is not."""
    bullet = BULLET.search(text)
    if not bullet or not SESSION_SIGN.search(text):
        return False
    lines = [line for line in text[bullet.start() :].split("\n") if line]
    flush_left = sum(line[0] not in f" {PROMPTS}{BULLETS}{STATUS}" for line in lines)
    before = text[: bullet.start()]
    return "❯" in before or "Claude Code v" in before or (flush_left <= len(lines) // 5 and _hangs(before))


def read_session(text: str) -> list[Message]:
    turns: list[tuple[str, list[str]]] = []
    for block in BLOCK_START.split(text):
        mark, body = block[:1], "\n".join(line.removeprefix("  ").rstrip() for line in f"  {block[2:]}".split("\n"))
        if not body.strip() or mark not in PROMPTS + BULLETS:
            continue
        if mark in BULLETS:
            if not turns or turns[-1][0] != "assistant":
                turns.append(("assistant", []))
            turns[-1][1].append(_as_markdown(body))
        elif not body.startswith("/"):
            turns.append(("user", [body]))
    check_turns(len(turns))
    return [Message(role=role, content=paragraphs(parts)) for role, parts in turns]


def _hangs(before: str) -> bool:
    """Whether all that precedes the first bullet is a banner, a prompt or thinking."""
    return all(line[:1] in f" ▝{PROMPTS}{STATUS}" for line in before.split("\n"))


def _as_markdown(block: str) -> str:
    said, _, printed = ELISION.sub("", block).partition("⎿")
    output = fenced(dedent(" " + printed.replace("⎿", " ").replace("\xa0", " ")))
    if printed and (tool := TOOL_CALL.fullmatch(said)):
        return paragraphs([fenced(tool["call"]), output])
    return paragraphs([restore_spacing(said), output])
