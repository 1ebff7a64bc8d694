"""The part of a transcript that counts: the assistant's turns, less thinking and quotations of the prompt."""

import re
from collections.abc import Iterator
from functools import lru_cache

from grader.notation.rewriting import overwritten
from grader.transcript import Transcript

NEW_TURN = "\n\x1e\n"

_THINKING = re.compile(
    r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>|<\|(begin|end)_of_thought\|>", re.IGNORECASE
)
_CARRY_ON = re.compile(
    r"\W*(?:(?:please|pls|ok)\W+)?(?:cont\w+|go on|keep going|carry on|finish)(?:\W+\w+){0,2}\W*", re.IGNORECASE
)
_WORD = re.compile(r"[A-Za-z]+")
_SHORTEST_QUOTATION = 7


def visible_text(transcript: Transcript, prompt: str) -> tuple[str, list[tuple[int, int]]]:
    """The turns as one text, with what does not count blanked out, and each turn's (offset, message index)."""
    turns: list[tuple[int, int]] = []
    text = request = ""
    for index, message in enumerate(transcript.messages):
        if message.role != "assistant":
            request = message.content
            continue
        if turns:
            was_cut_off = not text.endswith((".", "\n", "!", "?")) and not message.content.startswith(("#", "*"))
            text += " " if was_cut_off and len(request) < 60 and _CARRY_ON.fullmatch(request) else NEW_TURN
        turns.append((len(text), index))
        content = message.content.replace("\x1e", " ")
        text += overwritten(content, sorted([*_thinking(content), *_quotations(content, prompt)]), " ")
    return text, turns


def _thinking(text: str) -> Iterator[tuple[int, int]]:
    opened = None
    for tag in _THINKING.finditer(text):
        if not (tag[1] or tag[2] == "end"):
            opened = tag.start() if opened is None else opened
        else:
            # Some models leave the opening tag out.
            yield opened or 0, tag.end()
            opened = None
    if opened is not None:
        yield opened, len(text)


@lru_cache(maxsize=256)
def _prompt_sentences(prompt: str) -> tuple[tuple[str, re.Pattern[str]], ...]:
    """For each sentence of the prompt, a few of its words and a pattern for it under any punctuation."""
    sentences = [_WORD.findall(sentence) for sentence in re.split(r"(?<=[.?!:]) (?=[A-Za-z])|(?<=\]), ", prompt)]
    return tuple(
        (" ".join(words[2:5]), re.compile(r"[^A-Za-z]{1,12}".join(words), re.IGNORECASE))
        for words in sentences
        if len(words) >= _SHORTEST_QUOTATION
    )


def _quotations(text: str, prompt: str) -> Iterator[tuple[int, int]]:
    if (start := text.find(prompt)) >= 0:
        yield start, start + len(prompt)
    for hint, sentence in _prompt_sentences(prompt):
        if hint in text:
            yield from (match.span() for match in sentence.finditer(text))
