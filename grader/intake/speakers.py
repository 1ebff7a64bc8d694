"""Who said what: cut a text into turns by its labels, its buttons, or the wording of the prompt."""

from itertools import zip_longest

from grader.intake import interface, terminal
from grader.intake.labels import Label, find_labels
from grader.intake.prompt import WORD, Place, asks, find_follow_ups, find_prompts
from grader.intake.refusals import FIGURE, check_turns
from grader.rubric import Rubric
from grader.transcript import Message

ROLES = {"question": "user", "note": "user", "answer": "assistant"}
QUOTATION_MARKS = frozenset('>"“')
LATEST_FIRST_LABEL = 8
SHORTEST_UNLABELLED_REPLY = 200
"""Less than this after the prompt, under the student's own label, is still the student speaking."""


def split_turns(text: str, rubric: Rubric) -> list[Message]:
    """A text with no sign of a second speaker is one reply, unchanged."""
    if terminal.is_session(text):
        return terminal.read_session(text)
    page = interface.is_page_copy(text)
    if page:
        text = interface.set_apart(text)
    turns = _by_labels(text, rubric) or (_by_buttons(text, rubric) if page else _by_wording(text, rubric))
    check_turns(len(turns))
    if len(turns) == 1 and turns[0].content == text and not page:
        return turns
    return [_turn(turn.role, interface.strip(turn.content, page=page)) for turn in turns]


def _turn(role: str, content: str) -> Message:
    return Message(role=role, content=content)


def _by_labels(text: str, rubric: Rubric) -> list[Message]:
    labels = _true_labels(text, rubric)
    if not labels:
        return []
    ends = [label.start for label in labels[1:]] + [len(text)]
    turns = [
        _turn(ROLES.get(label.kind, label.kind), interface.without_echo(text[label.end : end], text[label.start : end]))
        for label, end in zip(labels, ends, strict=True)
    ]
    before = text[: labels[0].start]
    if turns[0].role == "assistant":
        return [_turn("user", before), *turns] if asks(before, rubric) else turns
    if not asks(turns[0].content, rubric) and turns[0].role == "user" and _holds_a_reply(before, rubric):
        return _by_wording(before, rubric) + turns
    if any(turn.role == "assistant" for turn in turns):
        return turns
    if len(turns) > 1 and all(label.is_heading and label.kind == "user" for label in labels):
        # One exporter labels both speakers Human.
        return [_turn("assistant" if index % 2 else "user", turn.content) for index, turn in enumerate(turns)]
    return [part for turn in turns for part in _with_unlabelled_reply(turn, rubric)]


def _true_labels(text: str, rubric: Rubric) -> list[Label]:
    candidates = list(find_labels(text))
    labels: list[Label] = []
    for index, (label, following) in enumerate(zip_longest(candidates, candidates[1:])):
        if labels:
            accepted = _continues(label, labels, answered=following is not None and _answers(following, labels))
        else:
            accepted = index < LATEST_FIRST_LABEL and _opens(label, following, text, rubric)
        if accepted:
            labels.append(label)
    check_turns(len(labels))
    return labels


def _opens(label: Label, following: Label | None, text: str, rubric: Rubric) -> bool:
    """Whether this is the transcript's first label."""
    marked = label.has_colon or label.is_heading
    said = text[label.end : following.start if following else len(text)]
    replied_to = following is not None and following.kind == "assistant"
    match label.kind:
        case "user" if "you" not in text[label.start : label.end].lower():
            return marked or replied_to or asks(said, rubric)
        case "user" | "question":  # A reply may well say "You said:" or "Question:" itself.
            return replied_to or (not FIGURE.search(text, 0, label.start) and asks(said, rubric))
        case "system":
            return following is not None and following.kind == "user"
        case "assistant" | "answer":
            before = text[: label.start]
            if prompts := find_prompts(before, rubric):
                return not WORD.search(before, prompts[0].end) or (label.kind == "assistant" and marked)
            return label.kind == "assistant" and marked and len(before) < len(text) - label.end
    return False


def _continues(label: Label, labels: list[Label], *, answered: bool) -> bool:
    """Whether this starts a new turn, or is only a heading or a bit of dialogue inside one."""
    first, latest = labels[0], labels[-1]
    alike = label.style == first.style and label.has_colon == first.has_colon
    marked = label.has_colon or label.is_heading or alike
    if ROLES.get(latest.kind, latest.kind) != "assistant":
        return marked and (label.kind in ("assistant", "answer") or (label.kind == "user" and (alike or answered)))
    match label.kind:
        case "user":
            return alike or (marked and not first.is_heading and not label.style.startswith((">", "-")))
        case "assistant":
            return alike
        case "question":
            return answered and (alike or latest.kind == "assistant")
        case "note":
            return marked and (alike or not label.is_heading or latest.style.startswith(label.style))
    return False


def _answers(label: Label, labels: list[Label]) -> bool:
    """Whether a label is the assistant's, written as this transcript has written it before."""
    known = {(earlier.kind, earlier.style) for earlier in labels[:3]}
    return label.kind == "assistant" or (label.kind == "answer" and (label.kind, label.style) in known)


def _holds_a_reply(text: str, rubric: Rubric) -> bool:
    return len(FIGURE.findall(text)) > 2 or asks(text, rubric)


def _with_unlabelled_reply(turn: Message, rubric: Rubric) -> list[Message]:
    parts = _by_wording(turn.content, rubric)
    if parts[0].role == "user" and len(parts[-1].content) >= SHORTEST_UNLABELLED_REPLY:
        return parts
    return [turn]


def _by_buttons(text: str, rubric: Rubric) -> list[Message]:
    """On a chat page, a time or Edit follows what the user wrote, and Retry follows a reply."""
    turns: list[Message] = []
    parts = list(interface.parts_between_buttons(text))
    check_turns(len(parts))
    for part, ended_by in parts:
        if ended_by != "user":
            turns += _by_wording(part, rubric) if not turns else [_turn("assistant", part)]
        elif not turns:
            prompts = find_prompts(part, rubric)
            turns.append(_turn("user", part[prompts[0].start :] if prompts else part))
        elif turns[-1].role == "assistant":
            turns.append(_turn("user", part))
        else:
            turns += _reply_then_user(part, rubric)
    return turns


def _reply_then_user(text: str, rubric: Rubric) -> list[Message]:
    """With no button between them, the user's message is the follow-up or else the last paragraph."""
    follow_ups = find_follow_ups(text, rubric)
    start = follow_ups[-1].start if follow_ups else text.rstrip().rfind("\n") + 1
    return [_turn("assistant", text[:start]), _turn("user", text[start:])]


def _by_wording(text: str, rubric: Rubric) -> list[Message]:
    prompts = find_prompts(text, rubric)
    opening = prompts[0] if prompts and _is_opening(prompts[0], text) else None
    later = [place for place in prompts[1:] + find_follow_ups(text, rubric) if not _is_quoted(place, text)]
    turns = [_turn("user", text[opening.start : opening.end])] if opening else []
    done = opening.end if opening else 0
    for place in sorted(later, key=lambda place: place.start):
        if place.start >= done:
            turns += [_turn("assistant", text[done : place.start]), _turn("user", text[place.start : place.end])]
            done = place.end
    return [*turns, _turn("assistant", text[done:])]


def _is_opening(prompt: Place, text: str) -> bool:
    """A title or a name may stand before the prompt. If an answer does, the prompt is only being quoted."""
    if not FIGURE.search(text, 0, prompt.start):
        return True
    return not _is_quoted(prompt, text) and bool(FIGURE.search(text, prompt.end))


def _is_quoted(place: Place, text: str) -> bool:
    return not QUOTATION_MARKS.isdisjoint(text[max(0, place.start - 4) : place.start].rpartition("\n")[2])
