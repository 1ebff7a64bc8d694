"""Conversations stored as JSON: the data exports, the Messages API, Claude Code's log."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from grader import limits
from grader.errors import UnreadableError
from grader.intake.content import is_tool_output, usual_role, visible_text
from grader.intake.markdown import fenced, paragraphs
from grader.intake.prompt import asks
from grader.intake.refusals import ADVICE
from grader.rubric import Rubric, format_scores
from grader.transcript import Message

Record = dict[str, Any]
Conversation = list[Message]

PLACEHOLDER_BLOCK = re.compile(r"```\n(?:This block is not supported|Viewing artifacts)[^\n]*\n```\n?")
LOG_ASIDES = ("<command-", "<local-command-", "<bash-", "<system-reminder>", "[Request interrupted")
CHATGPT_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201")


def parse_json(text: str) -> Any:
    """One JSON value, or a list of them from JSON Lines. None if the text is not JSON."""
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        if text.count("\n{") > limits.JSON_LINES:
            raise UnreadableError(f"The log has more lines than the limit of {limits.JSON_LINES:,}. {ADVICE}") from None
        # The last line of a log that is still being written may be torn.
        items = [item for line in text.split("\n") if (item := _record_or_none(line))]
        if items and _record_or_none(text.lstrip().partition("\n")[0]):
            return items
        if re.search(r'"(?:chat_messages|mapping|messages|cells|role|parentUuid)"\s*:', text):
            raise UnreadableError(f"The JSON is corrupt or cut short ({error}). Export it again.") from None
        return None


def conversations_in(data: Any) -> list[Conversation]:
    """Every conversation that the data holds, oldest first. Other JSON holds none."""
    items = records(data if isinstance(data, list) else [data])
    if any("parentUuid" in item or "sessionId" in item for item in items):
        return [_claude_code_log(items)]
    if any("role" in item for item in items):
        return [_messages(items)]
    dated = sorted(items, key=lambda item: str(item.get("updated_at") or item.get("update_time") or ""))
    return [conversation for item in dated if (conversation := _conversation(item)) is not None]


def choose_conversation(conversations: list[Conversation], rubric: Rubric) -> Conversation:
    """The latest that answers the prompt, and with the rubric's own scores if any does."""
    if len(conversations) == 1:
        return conversations[0]
    scores = [format_scores(values).replace(" ", "") for values in rubric.params.values()]
    ranked = []
    for age, conversation in enumerate(conversations):
        asked = "\n".join(message.content for message in conversation if message.role == "user")
        exact = sum(values in asked.replace(" ", "").replace("−", "-") for values in scores)
        if exact == len(scores) or asks(asked, rubric):
            answered = any(message.role == "assistant" for message in conversation)
            ranked.append((answered, exact, age))
    if not ranked:
        raise UnreadableError(
            f"None of the {len(conversations)} conversations here holds the prompt. "
            "Hand in the conversation in which it was sent, as text."
        )
    return conversations[max(ranked)[-1]]


def _record_or_none(line: str) -> Record | None:
    try:
        item = json.loads(line) if line.startswith("{") else None
    except ValueError:
        return None
    return item


def record(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def records(values: Any) -> list[Record]:
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []


def _conversation(item: Record) -> Conversation | None:
    if "chat_messages" in item:
        return _claude_export(item)
    if "mapping" in item:
        return _chatgpt_export(item)
    if "choices" in item:
        return _messages(record(choice.get("message")) for choice in records(item["choices"])[:1])
    if "messages" in item:
        return _messages([*records(item["messages"]), record(item.get("response"))])
    if isinstance(item.get("prompt"), str) and "response" in item:
        return _turns([("user", item["prompt"]), ("assistant", visible_text(item["response"]))])
    return None


def _turns(parts: Iterable[tuple[str, str]]) -> Conversation:
    """A reply with tool calls is stored in several parts, but is one turn."""
    spoken = (part for part in parts if part[1].strip())
    turns = []
    for role, group in groupby(spoken, key=lambda part: part[0]):
        texts = [text for _, text in group]
        turns.append(Message(role=role, content=texts[0] if len(texts) == 1 else paragraphs(texts)))
    return turns


def _messages(messages: Iterable[Record]) -> Conversation:
    return _turns(map(_part, messages))


def _part(message: Record) -> tuple[str, str]:
    role = usual_role(str(message.get("role")))
    content = message.get("content") or message.get("parts") or message.get("text") or message.get("say")
    if role == "tool":
        return "assistant", fenced(visible_text(content))
    if is_tool_output(content):
        return "assistant", visible_text([block for block in records(content) if block.get("type") == "tool_result"])
    return role, visible_text(content)


def _ancestry(leaf: str, parents: Mapping[str, str]) -> list[str]:
    """From the root down to the leaf. A broken or circular chain ends where it breaks."""
    path: dict[str, None] = {}
    while leaf in parents and leaf not in path:
        path[leaf] = None
        leaf = parents[leaf]
    return list(reversed(path))


def _branch(items: list[Record], parent_key: str, leaf: Any = None) -> list[Record]:
    """The branch that ends on `leaf`, or else on the last record. One with no known parent follows the one before."""
    by_id = {str(item.get("uuid", index)): item for index, item in enumerate(items)}
    parents, previous = {}, ""
    for name, item in by_id.items():
        parent = str(item.get(parent_key))
        is_root = parent.startswith("00000000-")
        parents[name], previous = parent if is_root or parent in by_id else previous, name
    return [by_id[name] for name in _ancestry(str(leaf) if str(leaf) in by_id else previous, parents)]


def _claude_export(conversation: Record) -> Conversation:
    """The export holds every edit and retry without saying which was shown, so the newest is taken."""
    messages = sorted(records(conversation["chat_messages"]), key=lambda message: str(message.get("created_at", "")))
    branch = _branch(messages, "parent_message_uuid", conversation.get("current_leaf_message_uuid"))
    return _turns((usual_role(str(message.get("sender"))), _claude_text(message)) for message in branch)


def _claude_text(message: Record) -> str:
    if message.get("content"):
        text = visible_text(message["content"])
    else:
        text = PLACEHOLDER_BLOCK.sub("", visible_text(message.get("text")))
    # A long paste becomes an attachment.
    pasted = [visible_text(attachment.get("extracted_content")) for attachment in records(message.get("attachments"))]
    return paragraphs([*pasted, text]) if pasted else text


def _chatgpt_export(conversation: Record) -> Conversation:
    nodes = {name: record(node) for name, node in record(conversation["mapping"]).items()}
    parents = {name: str(node.get("parent")) for name, node in nodes.items()}
    shown = _ancestry(str(conversation.get("current_node") or next(reversed(nodes), "")), parents)
    return _turns(part for name in shown for part in _chatgpt_parts(record(nodes[name].get("message"))))


def _chatgpt_parts(message: Record) -> Iterator[tuple[str, str]]:
    role, content = record(message.get("author")).get("role"), record(message.get("content"))
    kind, recipient = content.get("content_type"), message.get("recipient") or "all"
    if record(message.get("metadata")).get("is_visually_hidden_from_conversation"):
        return
    if kind == "execution_output" or (kind == "code" and recipient == "python"):
        yield "assistant", fenced(visible_text(content.get("text")))
    elif kind in ("text", "multimodal_text") and role in ("user", "assistant") and recipient == "all":
        yield role, CHATGPT_CITATION.sub("", visible_text(content.get("parts")))


def _claude_code_log(items: list[Record]) -> Conversation:
    main = [item for item in items if "uuid" in item and not item.get("isSidechain")] or items
    spoken = [item for item in main if item.get("type") in ("user", "assistant")]
    shown = _branch(main, "parentUuid", spoken[-1].get("uuid") if spoken else None)
    # Parallel tool calls fork the chain, so a record also counts if it is part of a reply on the branch.
    ids = {id(item) for item in shown}
    replies = {str(record(item.get("message")).get("id")) for item in shown} - {"None"}
    calls: set[str] = set()
    parts = []
    for item in spoken:
        message = record(item.get("message"))
        answers_a_call = is_tool_output(message.get("content")) and str(item.get("parentUuid")) in calls
        if id(item) in ids or str(message.get("id")) in replies or answers_a_call:
            calls.add(str(item.get("uuid")))
            role, text = _part(message)
            aside = item.get("isMeta") or item.get("isCompactSummary") or item.get("isApiErrorMessage")
            if not aside and not (role == "user" and text.startswith(LOG_ASIDES)):
                parts.append((role, text))
    return _turns(parts)
