"""The steps that every format ends with: find the turns, mend their math, and make sure that there is a reply."""

from collections.abc import Iterable

from grader.intake import interface, katex, refusals, stripped
from grader.intake.speakers import split_turns
from grader.intake.tables import has_fused_cells, tabs_to_pipes
from grader.rubric import Rubric
from grader.transcript import Loss, Message, Transcript


def from_text(text: str, rubric: Rubric, losses: Iterable[Loss] = ()) -> Transcript:
    refusals.check_is_text(text)
    lost = set(losses)
    glued, from_chatgpt = interface.is_glued(text), "ChatGPT" in text
    turns = split_turns(text, rubric)
    for index, turn in enumerate(turns):
        if turn.role == "assistant":
            content, whole = katex.restore_formulas(turn.content)
            content = stripped.restore_delimiters(content, expected=from_chatgpt)
            content = tabs_to_pipes(interface.part_paragraphs(content) if glued else content)
            turns[index] = Message(role=turn.role, content=content)
            if not whole:
                lost.add("formulas")
            if has_fused_cells(content, glued=glued):
                lost.add("tables")
    return from_turns(turns, lost)


def from_turns(turns: Iterable[Message], losses: Iterable[Loss] = ()) -> Transcript:
    messages = tuple(_storable(turn) for turn in turns if turn.content.strip())
    refusals.check_has_reply(messages)
    return Transcript(messages=messages, losses=frozenset(losses))


def _storable(turn: Message) -> Message:
    """JSON can hold half of an emoji, which no file can."""
    return Message(role=_whole_characters(turn.role), content=_whole_characters(turn.content))


def _whole_characters(text: str) -> str:
    return text.encode(errors="replace").decode()
