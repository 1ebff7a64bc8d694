import json

import pytest

from grader import Message, Transcript, load_rubric
from grader.intake.prompt import asks
from grader.intake.saving import transcript_as_json, transcript_as_markdown
from tests.conftest import FIXTURES
from tests.intake.builders import PROMPT, REPLY, SECOND_REPLY, read, reply, turns

ONE_EXCHANGE = [("user", PROMPT), ("assistant", REPLY)]
TWO_EXCHANGES = [*ONE_EXCHANGE, ("user", "which factor?"), ("assistant", SECOND_REPLY)]


@pytest.mark.parametrize(
    ("user", "assistant"),
    [
        ("User: ", "Claude: "),
        ("me: ", "claude sonnet 4.6: "),
        ("**You:** ", "**ChatGPT:** "),
        ("**Human**: ", "**Assistant**: "),
        ("## 👤 User\n\n", "## 🤖 Claude\n\n"),
        ("#### You:\n", "#### ChatGPT:\n"),
        ("## Human (Sep 14, 2026, 2:41 PM):\n", "## Claude (Sep 14, 2026, 2:42 PM):\n"),
        ("## Prompt:\n9/14/2026, 2:41:01 PM\n\n", "## Response:\n9/14/2026, 2:41:09 PM\n\n"),
        ("[user]\n", "[assistant]\n"),
        ("=== USER ===\n", "=== ASSISTANT ===\n"),
        ("You\n", "Claude\n"),
        ("[14:41] Me: ", "[14:42] AI: "),
        ("Q: ", "A: "),
        ("My prompt:\n", "Claude's response:\n"),
        ("You said:\n", "ChatGPT said:\n"),
    ],
)
def test_labels_tell_who_said_what(user, assistant):
    first = f"Homework 1\n\n{user}{PROMPT}\n\n{assistant}{REPLY}\n\n---\n\n"
    assert turns(f"{first}{user}which factor?\n\n{assistant}{SECOND_REPLY}\n") == TWO_EXCHANGES


@pytest.mark.parametrize(
    "text",
    [
        f"{PROMPT}\n\n{REPLY}",
        f"Ada Lovelace, INFO 7375\n\n{PROMPT}\n{REPLY}",
        f"{PROMPT}\n\nClaude:\n{REPLY}",
        f"{PROMPT}\n\n## Response\n{REPLY}",
        f"My own guess was 80%.\n\n{PROMPT}\n\n{REPLY}",
        f"## Human:\n{PROMPT}\n## Human:\n{REPLY}",
        f"Chats\nAB\n{PROMPT}\nEdit\n{REPLY}\nRetry\nClaude can make mistakes.\nSonnet 4.6",
        f"AB{PROMPT}Edit{REPLY}RetryClaude can make mistakes.",
        f"{PROMPT}\n2:41 PM\nWorked out the shares at 96.98%.\nWorked out the shares at 96.98%.\n{REPLY}",
        f"You said: Take the scores.\n{PROMPT}\nSep 14\nClaude responded: I expect 4, then…\nThought for 5s\n{REPLY}",
        f"## User\n{PROMPT}\n## Claude\n<details>\n<summary>Thinking</summary>\ne^4 = 54.6\n</details>\n\n{REPLY}",
        f"## Prompt:\n{PROMPT}\n## Response:\n````plaintext\nThought process: e^4 = 54.6\n````\n{REPLY}",
    ],
)
def test_the_prompt_and_the_interface_are_set_apart_from_the_reply(text):
    (asked, prompt), answer = turns(text)
    assert (asked, answer) == ("user", ("assistant", REPLY))
    assert prompt.endswith(PROMPT[20:])


@pytest.mark.parametrize(
    "text",
    [
        f"{PROMPT}\nEdit\n{REPLY}\nRetry\nwhich factor?\nEdit\n{SECOND_REPLY}\nRetry",
        f"{PROMPT}\n2:41 PM\n{REPLY}\n\nwhich factor?\n2:43 PM\n{SECOND_REPLY}",
        f"{PROMPT}\n\n{REPLY}\n\nMe: which factor?\n\nClaude: {SECOND_REPLY}",
        f"Prompt: {PROMPT}\nClaude: {REPLY}\nFollow-up: which factor?\nClaude: {SECOND_REPLY}",
    ],
)
def test_later_turns_are_found_without_a_full_set_of_labels(text):
    assert turns(text) == TWO_EXCHANGES


@pytest.mark.parametrize("time", ["", "\n2:41 PM"])
def test_the_rubrics_follow_up_is_the_users_turn(rubric, time):
    follow_up = rubric.follow_up(rubric.criteria[:3])
    text = f"{PROMPT}{time}\n{REPLY}\n\n{follow_up}{time}\n{SECOND_REPLY}"
    assert turns(text) == [*ONE_EXCHANGE, ("user", follow_up), ("assistant", SECOND_REPLY)]


@pytest.mark.parametrize(
    "text",
    [
        f"{REPLY}\n\nYou asked:\n\n> {PROMPT}\n\n{SECOND_REPLY}",
        f"{REPLY}\n\n{PROMPT}",
        f"{REPLY}\n\nYou asked: which factor?\n{SECOND_REPLY}",
        f"**Question:** what are the shares?\n\n**Answer:** {REPLY}",
        "A: 0.9698\nB: 0.0009\nC: 0.0293\n",
        f"{REPLY}\n\nClaude\n",
        f"{REPLY}\n```\nUser: hello\nClaude: hello\n```\n",
        f"<think>\nUser: wants shares\n</think>\n{REPLY}",
        "> Look:\n\n● first 0.9698\nsome text\n● second 0.0293\nmore text\n",
        f"  {REPLY}\n\n---\n",
    ],
)
def test_a_reply_that_only_looks_like_a_conversation_is_unchanged(text):
    assert read(text) == Transcript.of_reply(text)


def test_every_labelled_reply_passes_through_unchanged():
    for line in (FIXTURES / "replies" / "study.jsonl").read_text(encoding="utf-8").splitlines():
        text = json.loads(line)["messages"][0]["content"]
        assert read(text) == Transcript.of_reply(text)


@pytest.mark.parametrize("inside", ["Answer: 0.9698", "Student: why?", "**Question:** why?", "### My notes"])
def test_a_heading_inside_a_reply_is_not_a_label(inside):
    assert reply(f"## Human:\n{PROMPT}\n## Claude:\n{REPLY}\n{inside}\nSo.").endswith(f"{inside}\nSo.")


def test_an_answer_heading_does_not_cut_off_the_prediction_before_it():
    assert reply(f"{PROMPT}\n\nI expect 4 to take nearly all.\n\nAnswer: 0.9698").startswith("I expect")


def test_the_students_reflection_is_not_the_reply():
    assert reply(f"Me: {PROMPT}\nClaude: {REPLY}\n\nMy reflection:\nThe factor is e^-4.") == REPLY


def test_a_system_prompt_is_not_the_reply():
    assert turns(f"System: Be brief.\nUser: {PROMPT}\nAssistant: {REPLY}") == [("system", "Be brief."), *ONE_EXCHANGE]


def test_a_long_reply_under_the_users_label_is_still_the_reply():
    assert reply(f"Prompt: {PROMPT}\n\n{REPLY * 3}") == REPLY * 3


@pytest.mark.parametrize(
    "prompt",
    [
        load_rubric(params={"scores": [1, 2, 3, 4]}).prompt,
        PROMPT.replace(" and ", " and\n").upper(),
        PROMPT.replace("roughly", "rougly").replace("Show me", "Show"),
    ],
)
def test_the_prompt_is_known_by_its_wording(rubric, prompt):
    assert asks(prompt, rubric)
    assert reply(f"{prompt}\n\n{REPLY}") == REPLY


def test_a_reply_that_quotes_the_prompt_in_parts_does_not_ask_it(rubric):
    assert not asks("".join(f"> {part}.\n\n{REPLY}\n\n" for part in PROMPT.split(". ")), rubric)


def test_a_terminal_session_keeps_tool_output_and_drops_the_rest():
    session = (
        "╭───╮\n│ ✻ Welcome to Claude Code! │\n╰───╯\n\n> /model\n  ⎿  Set\n\n> go on\n\n"
        "∴ Thinking…\n\n  e^4 = 54.6\n\n"
        "⏺ I expect\n  95%.\n\n⏺ Bash(python3 check.py)\n  ⎿  0.9698\n     0.0009\n"
        "     … +2 lines (ctrl+o to expand)\n\n"
        "✻ Baked for 34s\n\n※ recap: the factor is e^-4\n"
    )
    assert turns(session) == [
        ("user", "go on"),
        ("assistant", "I expect\n95%.\n\n```\npython3 check.py\n```\n\n```\n0.9698\n0.0009\n```"),
    ]


@pytest.mark.parametrize("write", [transcript_as_json, transcript_as_markdown])
def test_a_saved_transcript_reads_back_the_same(write):
    said = [*ONE_EXCHANGE, ("user", "Again.\n\n- Predict."), ("assistant", f"User: me?\n\n## Answer\n\n{REPLY}")]
    transcript = Transcript(messages=tuple(Message(role=role, content=content) for role, content in said))
    assert read(write(transcript)) == transcript
