"""The steps that every format ends with: find the turns, mend their math, and make sure that there is a reply."""

from collections.abc import Iterable

from grader import limits
from grader.intake import interface, katex, refusals, stripped
from grader.intake.speakers import split_turns
from grader.intake.tables import has_fused_cells, tabs_to_pipes
from grader.rubric import Rubric
from grader.transcript import Loss, Message, Transcript

# A page copy spells each formula more than once, and holds the user's turns too.
TEXT_CHARACTERS = 2 * limits.REPLY_CHARACTERS


def from_text(text: str, rubric: Rubric, losses: Iterable[Loss] = ()) -> Transcript:
    refusals.check_is_text(text)
    refusals.check_length(len(text), TEXT_CHARACTERS, "The text")
    lost = set(losses)
    from_chatgpt = "ChatGPT" in text
    glued = interface.is_glued(text)
    turns = []
    for turn in split_turns(text, rubric):
        content = turn.content
        if turn.role == "assistant":
            content, whole = katex.restore_formulas(content)
            content = tabs_to_pipes(stripped.restore_delimiters(content, expected=from_chatgpt))
            lost |= set() if whole else {"formulas"}
            lost |= {"tables"} if has_fused_cells(content, glued=glued) else set()
        turns.append(Message(role=turn.role, content=content))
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
