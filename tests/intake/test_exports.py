import json

import pytest

from grader import load_rubric
from grader.errors import UnreadableError
from grader.intake.cases import is_case, parse_case
from tests.intake.builders import PROMPT, REPLY, reply, turns, zip_of

ROOT = "00000000-0000-4000-8000-000000000000"


def text(words):
    return {"type": "text", "text": words}


def claude_chat(*messages, **fields):
    keys = ("uuid", "parent_message_uuid", "sender", "text")
    return {"chat_messages": [dict(zip(keys, message, strict=True)) for message in messages], **fields}


def exchange(prompt, answer, day):
    return claude_chat(("a", ROOT, "human", prompt), ("b", "a", "assistant", answer), updated_at=f"2026-09-{day}")


def log(*records):
    keys = ("uuid", "parentUuid", "type")
    return "\n".join(
        json.dumps(dict(zip(keys, record, strict=False)) | {"message": {"role": record[2], **record[3]}})
        for record in records
    )


def test_the_latest_conversation_with_the_rubrics_scores_is_chosen():
    practice = load_rubric(params={"scores": [1, 2, 3]}).prompt
    export = [exchange(PROMPT, REPLY, 15), exchange(PROMPT, "older", 14), exchange(practice, "practice", 16)]
    assert reply(json.dumps([*export, exchange("Eggs?", "7 minutes", 17)])) == REPLY


def test_an_export_without_the_prompt_is_refused():
    with pytest.raises(UnreadableError, match="None of the 2 conversations"):
        reply(json.dumps([exchange("Eggs?", "7 minutes", 14)] * 2))


def test_the_newest_retry_is_taken_unless_the_shown_one_is_named():
    messages = ("a", ROOT, "human", PROMPT), ("b", "a", "assistant", "first"), ("c", "a", "assistant", "retry")
    assert reply(json.dumps(claude_chat(*messages))) == "retry"
    assert reply(json.dumps(claude_chat(*messages, current_leaf_message_uuid="b"))) == "first"


def test_the_zip_of_a_data_export_is_read():
    assert reply(zip_of({"users.json": "[]", "conversations.json": json.dumps([exchange(PROMPT, REPLY, 14)])})) == REPLY


def test_chatgpt_shows_the_current_branch_with_its_code_and_no_thoughts():
    def node(parent, role, kind, recipient="all", **content):
        message = {"author": {"role": role}, "recipient": recipient, "content": {"content_type": kind, **content}}
        return {"parent": parent, "message": message}

    mapping = {
        "a": node(None, "user", "text", parts=[PROMPT]),
        "b": node("a", "assistant", "thoughts", parts=["54.6"]),
        "c": node("b", "assistant", "text", "bio", parts=["likes math"]),
        "d": node("c", "assistant", "code", "python", text="exp(4)"),
        "e": node("d", "tool", "execution_output", text="54.6"),
        "other": node("a", "assistant", "text", parts=["abandoned"]),
    }
    assert reply(json.dumps({"mapping": mapping, "current_node": "e"})) == "```\nexp(4)\n```\n\n```\n54.6\n```"


def test_a_log_keeps_parallel_tool_calls_and_drops_what_was_rewound():
    def call(command):
        return {"id": "reply", "content": [{"type": "tool_use", "input": {"command": command}}]}

    def result(output):
        return {"content": [{"type": "tool_result", "content": [text(output)]}]}

    records = log(
        ("a", None, "user", {"content": PROMPT}),
        ("x", "a", "assistant", {"id": "rewound", "content": [text("rewound")]}),
        ("b", "a", "assistant", call("one")),
        ("c", "b", "assistant", call("two")),
        ("d", "c", "user", result("2")),
        ("e", "b", "user", result("1")),
        ("f", "missing", "assistant", {"content": [text("Done.")]}),
    )
    assert reply(records + '\n{"uuid": "torn').replace("```", "").split() == ["one", "two", "2", "1", "Done."]


@pytest.mark.parametrize(
    "data",
    [
        [{"role": "user", "content": PROMPT}, {"role": "assistant", "content": [text(REPLY)]}],
        {"choices": [{"message": {"role": "assistant", "content": REPLY, "reasoning_content": "54.6"}}]},
        {"prompt": PROMPT, "response": REPLY},
        {"messages": [{"role": "Prompt", "say": PROMPT}, {"role": "Response", "say": REPLY}]},
        {"role": "assistant", "content": [text(REPLY[:9]) | {"citations": [{}]}, text(REPLY[9:])]},
        {"role": "assistant", "content": [{"type": "tool_use", "input": {"type": "text/markdown", "content": REPLY}}]},
    ],
)
def test_other_shapes_of_json_are_read(data):
    assert reply(json.dumps(data)) == REPLY


@pytest.mark.parametrize("answer", ['{"shares": [0.9698, 0.0009, 0.0293]}', '{"shares": 0.97} is my answer'])
def test_a_reply_written_as_json_is_a_reply(answer):
    assert turns(answer) == [("assistant", answer)]


def test_a_notebook_keeps_code_and_what_it_printed():
    outputs = [{"text": ["54.6\n"]}, {"ename": "OverflowError", "evalue": "range"}, {"data": {"text/latex": "$e^4$"}}]
    notebook = {"cells": [{"cell_type": "code", "source": "exp(4)", "outputs": outputs}]}
    assert (
        reply(json.dumps(notebook))
        == "```python\nexp(4)\n```\n\n```\n54.6\n```\n\n```\nOverflowError: range\n```\n\n$e^4$"
    )


def test_a_case_keeps_its_messages_in_place():
    messages = [{"role": "system", "content": ""}, {"role": "AI", "content": [{"type": "thinking"}, text("95%")]}]
    case = parse_case(json.dumps({"id": 7, "messages": messages, "note": "", "expected": {"a": "fail:code"}}))
    assert case.id == "7"
    assert [(turn.role, turn.content) for turn in case.transcript.messages] == [("system", ""), ("assistant", "95%")]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('{"id": "x"}', "messages"),
        ('{"id": "x", "messages": ["hi"]}', r"messages\[0\]"),
        ('{"id": "x", "messages": [], "expected": {"a": "passs"}}', "expected.a"),
        ('{"id": "x", "messages": [], "version": 2}', "version"),
        ('{"id": "x", "mess', "JSON"),
    ],
)
def test_a_bad_case_names_what_is_wrong(line, named):
    with pytest.raises(UnreadableError, match=named):
        parse_case(line)


def test_cases_are_told_from_a_log_by_the_first_line():
    assert is_case('{"id": "x", "messages": []}')
    assert is_case('{"id": "x", "messages": [')
    assert not is_case('{"type": "summary", "leafUuid": "a"}')
    assert not is_case("Hello")
