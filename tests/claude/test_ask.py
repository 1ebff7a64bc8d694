import json
import socket
from email.utils import formatdate
from time import time

import pytest

from grader import grade, load_rubric
from tests.claude.fixtures import FLAWED, GOOD
from tests.loopback import CUT_OFF, DROP, HTML, REFUSAL, Fail, Raw, Say


def test_sends_the_exact_prompt_and_grades_the_streamed_reply(ask, server):
    result = ask()
    assert result.exit_code == 0
    assert GOOD in result.stdout
    assert "Score 100/100" in result.stdout
    assert server.calls == ["POST /v1/messages"]
    assert server.requests == [
        {
            "model": "claude-sonnet-5-6",
            "max_tokens": 16_000,
            "messages": [{"role": "user", "content": load_rubric().prompt}],
            "stream": True,
        }
    ]


def test_passes_on_the_system_prompt_effort_and_scores(ask, server, tmp_path):
    system = tmp_path / "system.txt"
    system.write_text("Be brief.\r\nUse √.\r\n", encoding="utf-16", newline="")
    ask("--system-file", system, "--effort", "low", "--param", "scores=[2, -1, 1.5]", "--follow-ups", 0)
    [request] = server.requests
    assert request["system"] == "Be brief.\nUse √."
    assert request["output_config"] == {"effort": "low"}
    assert "[2, -1, 1.5]" in request["messages"][0]["content"]


def test_a_reply_that_falls_short_is_sent_back_and_both_grades_are_shown(ask, server):
    result = ask("--model", "mends")
    assert result.exit_code == 0
    assert server.requests[1]["messages"][2] == {"role": "user", "content": grade(FLAWED).follow_up}
    places = [result.stdout.index(text) for text in ("first try", "Score 50/100", "after 1 follow-up", "100/100")]
    assert places == sorted(places)


@pytest.mark.parametrize("follow_ups", [0, 1, 3])
def test_sends_no_more_follow_ups_than_allowed(ask, server, follow_ups):
    result = ask("--model", "flawed", "--follow-ups", follow_ups)
    assert result.exit_code == 1
    assert len(server.requests) == 1 + follow_ups


def test_thinking_goes_back_unedited_and_is_neither_shown_nor_graded(ask, server):
    server.script += [Say(FLAWED, thinking="e^4 is 54.6, secretly"), Say(GOOD, thinking="e^4 is 12")]
    result = ask()
    assert server.requests[1]["messages"][1]["content"] == [
        {"type": "thinking", "thinking": "e^4 is 54.6, secretly", "signature": "signed"},
        {"type": "text", "text": FLAWED},
    ]
    assert "secretly" not in result.output
    assert "Score 100/100" in result.stdout
    assert "thought before it replied" in result.stdout


def test_json_is_the_final_report_with_the_first_try_and_the_reply_goes_to_standard_error(ask):
    result = ask("--model", "mends", "--format", "json")
    report = json.loads(result.stdout)
    assert (report["score"], report["first_try"]["score"], report["follow_ups"]) == (100, 50, 1)
    assert (report["input_tokens"], report["output_tokens"]) == (200, 1000)
    assert GOOD in result.stderr


@pytest.mark.parametrize("output_format", ["csv", "html", "junit"])
def test_other_formats_hold_both_attempts(ask, output_format):
    output = ask("--model", "mends", "--format", output_format).stdout
    assert "mends: first try" in output
    assert "mends: final, after 1 follow-up" in output


@pytest.mark.parametrize("name", ["chat.md", "chat.json"])
def test_a_saved_transcript_gets_the_same_grade(ask, tmp_path, name):
    report = json.loads(ask("--model", "mends", "--format", "json", "--save", tmp_path / name).stdout)
    again = grade((tmp_path / name).read_bytes(), id=name)
    assert [message.role for message in again.transcript.messages] == ["user", "assistant"] * 2
    assert [each.code for each in again.criteria] == [each["code"] for each in report["criteria"]]


def test_a_reply_cannot_send_escape_codes_to_the_terminal(ask, server):
    server.script.append(Say("\x1b]0;title\x07" + GOOD))
    assert "\x1b" not in ask(color=True).output


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (REFUSAL, "refused to answer (general_harms: No.)"),
        (Say(GOOD, "refusal"), "refused to answer."),
        (Say(GOOD, "max_tokens"), "Raise --max-tokens"),
        (Say(GOOD, "model_context_window_exceeded"), "context window"),
        (Say(GOOD, "something_new"), "stop reason is something_new"),
        (Say("", thinking="Hm."), "The reply is empty"),
        (Say(GOOD, breaks="drop"), "Connection to 127.0.0.1"),
        (Say(GOOD, breaks="end"), "lost before the reply ended"),
        (Say(GOOD, breaks="error"), "broke off the reply (Overloaded)"),
        (Fail(404, "model: nope"), "Check --model"),
        (Fail(400, "effort is not supported"), "HTTP 400 (effort is not supported)"),
        (Fail(402), "billing"),
        (Fail(403), "lacks permission"),
        (Fail(429, code="enforced_spend_limit_reached"), "spending limit"),
        (Fail(429), "rate limit"),
        (Fail(529), "overloaded"),
        (DROP, "Check the network"),
        (HTML, "not from the Messages API"),
        (Raw("event: message_start\ndata: {\n\n", content_type="text/event-stream"), "not from the Messages API"),
        (Raw("<html>Bad things</html>", 502), "HTTP 502 (Bad Gateway)"),
    ],
)
def test_a_failure_gets_a_clear_message_and_no_grade(ask, server, tmp_path, answer, message):
    server.script.append(answer)
    result = ask("--retries", 0, "--save", tmp_path / "chat.md")
    assert result.exit_code == 2
    assert message in result.stderr
    assert "Score " not in result.stdout.replace(GOOD, "").replace("| Score ", "")
    assert "<html>" not in result.output
    assert not (tmp_path / "chat.md").exists()


def test_a_cut_off_in_json_is_incomplete_and_has_no_score(ask, server):
    server.script.append(CUT_OFF)
    report = json.loads(ask("--format", "json").stdout)
    assert (report["status"], report["outcome"], report["score"]) == ("incomplete", "cut_off", None)


@pytest.mark.parametrize("failure", [Fail(400), CUT_OFF])
def test_a_failed_follow_up_does_not_lose_the_first_try(ask, server, tmp_path, failure):
    server.script += [Say(FLAWED), failure]
    result = ask("--format", "json", "--save", tmp_path / "chat.json")
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (report["status"], report["first_try"]["score"]) == ("incomplete", 50)
    assert "follow-up was not graded" in result.stderr
    assert grade((tmp_path / "chat.json").read_bytes()).score == 50


@pytest.mark.parametrize(
    ("key", "message", "calls"),
    [(None, "No API key", 0), ("", "No API key", 0), ("“dummy”", "curly quote", 0), ("wrong", "key was rejected", 1)],
)
def test_a_missing_or_wrong_key_says_what_to_set(ask, server, key, message, calls):
    result = ask(env={"ANTHROPIC_API_KEY": key})
    assert result.exit_code == 2
    assert message in result.stderr
    assert "ANTHROPIC_API_KEY" in result.stderr
    assert len(server.calls) == calls


def test_a_new_user_with_no_key_is_pointed_to_grading_without_one(ask, server, tmp_path):
    empty_home = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"), str(tmp_path))
    result = ask(env={"ANTHROPIC_API_KEY": None, "ANTHROPIC_CONFIG_DIR": None, **empty_home})
    assert "use `grader grade`" in result.stderr
    assert not server.calls


def test_a_profile_that_does_not_exist_is_named(ask):
    result = ask(env={"ANTHROPIC_API_KEY": None, "ANTHROPIC_PROFILE": "absent"})
    assert result.exit_code == 2
    assert "absent" in result.stderr


def test_no_connection_names_the_host(ask):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{not_listening.getsockname()[1]}"
        result = ask("--base-url", f"http://{host}", "--retries", 0)
    assert result.exit_code == 2
    assert f"Connection to {host} failed" in result.stderr


def test_passing_failures_are_retried(ask, server):
    server.script += [Fail(429), Fail(529, headers={"retry-after": "0.001"})]
    assert ask().exit_code == 0
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "headers",
    [{"retry-after": "86400"}, {"retry-after-ms": "86400000"}, {"retry-after": formatdate(time() + 86_400)}],
    ids=["seconds", "milliseconds", "date"],
)
def test_a_request_to_wait_for_a_day_is_not_obeyed(ask, server, headers):
    server.script.append(Fail(429, headers=headers))
    result = ask("--timeout", 5)
    assert "pause of over 60 seconds" in result.stderr
    assert len(server.requests) == 1


def test_the_timeout_covers_the_pauses_between_retries(ask, server):
    server.script.append(Fail(429, headers={"retry-after": "50"}))
    assert "raise --timeout" in ask("--timeout", 0.2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--base-url", "127.0.0.1"], "starts with http://"),
        (["--base-url", "http://127.0.0.1:port"], "Invalid port"),
        (["--system", "a", "--system-file", __file__], "not both"),
        (["--save", "same.md", "--out", "same.md"], "same file"),
        (["--param", "scores=many"], "list of numbers"),
    ],
)
def test_a_wrong_call_buys_nothing(ask, server, arguments, message):
    result = ask(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not server.calls
