"""A message's content in JSON, which is a string or a list of blocks, as the Markdown that its reader saw."""

from typing import Any

from grader.intake.markdown import fenced, paragraphs

ROLES = dict.fromkeys(("human", "prompt"), "user") | dict.fromkeys(("ai", "model", "claude", "response"), "assistant")
CODE_INPUTS = ("command", "code", "file_text", "content", "new_string", "new_str")
"""The inputs of a tool call that hold what it runs or writes."""


def usual_role(name: str) -> str:
    return ROLES.get(name.lower(), name.lower())


def visible_text(content: Any) -> str:
    """Text, tool calls and what they printed. Thinking, images and unknown blocks are left out."""
    if isinstance(content, str):
        return content
    if isinstance(content, dict):
        return _block_text(content)
    if not isinstance(content, list):
        return ""
    # The API cuts a paragraph into several blocks around each citation.
    if any(isinstance(block, dict) and block.get("citations") for block in content):
        return "".join(map(visible_text, content))
    return paragraphs(map(visible_text, content))


def is_tool_output(content: Any) -> bool:
    """The API returns a tool's output in a user message, though it belongs to the reply."""
    return isinstance(content, list) and any(
        isinstance(block, dict) and block.get("type") == "tool_result" for block in content
    )


def _block_text(block: dict[str, Any]) -> str:
    kind = str(block.get("type", "text"))
    if kind in ("text", "output_text", "input_text"):
        return "" if block.get("thought") else visible_text(block.get("text"))
    if kind.endswith("tool_use") and isinstance(inputs := block.get("input"), dict):
        code = paragraphs(visible_text(inputs.get(name)) for name in CODE_INPUTS)
        return code if _is_document(inputs) else fenced(code)
    if kind.endswith("tool_result"):
        return fenced(visible_text(block.get("content")))
    if kind.endswith("code_execution_result"):
        return paragraphs(visible_text(block.get(stream)) for stream in ("stdout", "stderr"))
    return ""


def _is_document(inputs: dict[str, Any]) -> bool:
    return inputs.get("type") == "text/markdown" or str(inputs.get("file_path", inputs.get("path"))).endswith(".md")
