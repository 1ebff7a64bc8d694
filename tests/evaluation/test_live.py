import json
import re
import signal
import subprocess
import sys
import time

import pytest

from grader import load_rubric
from grader.evaluation import live
from grader.evaluation.run import locked
from grader.rubric import format_scores
from tests.claude.fixtures import FLAWED, GOOD, json_lines, summary_of
from tests.loopback import CUT_OFF, DROP, HTML, REFUSAL, Fail, Raw, Say


def test_buys_each_sample_once_with_the_models_taking_turns(sample, server):
    result = sample("--concurrency", 1, models=["good", "flawed"], samples=3)
    assert result.exit_code == 0
    assert "Requests to send: 6 (" in result.stderr
    assert server.calls == ["POST /v1/messages"] * 6
    assert [request["model"] for request in server.requests] == ["good", "flawed"] * 3
    assert [summary_of(result, model)["first_try"]["passed"] for model in (0, 1)] == [3, 0]


def test_concurrency_is_used_and_bounded(sample, server):
    server.answer = lambda _: Say(GOOD, delay=0.15)
    sample("--concurrency", 3, samples=7)
    assert server.most_in_flight == 3


def test_a_dry_run_needs_no_key_and_leaves_no_trace(sample, server, run_dir, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    result = sample("--dry-run", "--follow-ups", 2, models=["a", "b", "a"], samples=50)
    assert result.exit_code == 0
    assert result.stdout.startswith("Requests to send: 100, and up to 200 more for follow-ups")
    assert not server.calls
    assert not run_dir.exists()


def test_stores_each_reply_as_the_api_sent_it_and_never_the_key(sample, server, run_dir):
    server.script.append(said := Say(GOOD, thinking="Hm."))
    sample(samples=1)
    [entry] = json_lines((run_dir / "replies.jsonl").read_text(encoding="utf-8"))
    assert entry["turn"]["reply"] == said.message("good")
    assert entry["version"] == json.loads((run_dir / "run.json").read_bytes())["version"] == 1
    assert not any(b"dummy-key" in path.read_bytes() for path in run_dir.iterdir())


def test_follow_ups_are_counted_apart_from_first_tries(sample, server):
    result = sample("--follow-ups", 1, models=["mends", "good"], samples=2)
    mends = summary_of(result)
    assert len(server.requests) == 6
    assert (mends["first_try"]["passed"], mends["final"]["passed"], mends["followed_up"]) == (0, 2, 2)
    assert (mends["mean_first_score"], mends["mean_score"]) == (50, 100)
    assert mends["tokens"] == {"input": 400, "output": 2000, "mean_output": 1000}


def test_refusals_cut_offs_and_errors_are_never_wrong_answers(sample, server):
    server.script += [REFUSAL, CUT_OFF, Say(""), HTML, Raw("{", content_type="application/json"), DROP, Fail(529)]
    result = sample("--retries", 0, samples=9)
    summary = summary_of(result)
    assert result.exit_code == 1
    assert summary["outcomes"] == {"graded": 2, "refused": 1, "cut_off": 1, "unusable": 1, "error": 4, "missing": 0}
    assert (summary["first_try"]["rate"]["value"], summary["mean_score"], summary["received"]) == (1, 100, 5)


def test_the_sdk_retries_what_may_pass(sample, server):
    server.script += [Fail(429), Fail(529), DROP]
    assert sample("--retries", 3).exit_code == 0
    assert len(server.requests) == 7


def test_a_slow_reply_is_an_error_for_that_sample_alone(sample, server):
    server.script.append(Say(GOOD, delay=5))
    outcomes = summary_of(sample("--timeout", 1))["outcomes"]
    assert (outcomes["graded"], outcomes["error"]) == (3, 1)


def test_the_same_command_retries_only_what_errored(sample, server):
    server.script += [REFUSAL, CUT_OFF, Fail(400), Say(FLAWED)]
    sample()
    result = sample()
    assert result.exit_code == 0
    assert "Requests to send: 1 (4 samples each of good; 3 already stored)" in result.stderr
    assert len(server.requests) == 5


def test_a_follow_up_that_errored_is_resent_without_buying_the_first_try_again(sample, server):
    server.script += [Say(FLAWED), Fail(400)]
    halted = summary_of(sample("--follow-ups", 1, samples=1))
    assert (halted["first_try"]["failed"], halted["final"]["failed"], halted["outcomes"]["error"]) == (1, 0, 1)
    assert summary_of(sample("--follow-ups", 1, samples=1))["final"]["passed"] == 1
    assert [len(request["messages"]) for request in server.requests] == [1, 3, 3]


def test_a_finished_run_needs_neither_key_nor_request(sample, evaluate, server, run_dir, monkeypatch):
    first = sample()
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert sample().stdout == first.stdout
    assert evaluate("--run-dir", run_dir, "--format", "json").stdout == first.stdout
    assert evaluate(run_dir, "--format", "json").stdout == first.stdout
    assert len(server.calls) == 4


@pytest.mark.parametrize(("cut", "bought_again"), [(1, 0), (2, 1), (500, 1)])
def test_a_torn_last_line_costs_that_reply_at_most(sample, server, run_dir, cut, bought_again):
    server.script.append(Fail(400))
    sample("--concurrency", 1)
    replies = run_dir / "replies.jsonl"
    replies.write_bytes(replies.read_bytes()[:-cut])
    assert ("torn or damaged" in sample().stderr) == bool(bought_again)
    assert summary_of(sample())["outcomes"]["graded"] == 4
    assert len(server.requests) == 5 + bought_again


def test_a_follow_up_whose_first_try_is_damaged_is_not_taken_for_a_first_try(sample, run_dir):
    sample("--follow-ups", 1, models=["mends"], samples=1)
    replies = run_dir / "replies.jsonl"
    replies.write_bytes(replies.read_bytes()[10:])
    summary = summary_of(sample("--follow-ups", 1, models=["mends"], samples=1))
    assert (summary["first_try"]["failed"], summary["final"]["passed"]) == (1, 1)


def test_nothing_more_is_bought_once_replies_cannot_be_stored(sample, server, run_dir):
    def block_the_file(_request):
        (run_dir / "replies.jsonl").mkdir()
        return GOOD

    server.answer = block_the_file
    assert "replies.jsonl cannot be written" in sample("--concurrency", 1).stderr
    assert len(server.requests) == 1


def test_a_wrong_key_stops_the_run_at_its_first_error(sample, server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "wrong")
    result = sample("--concurrency", 2, samples=100)
    assert result.exit_code == 2
    assert "key was rejected" in result.stderr
    assert len(server.calls) <= 2


def test_a_wrong_model_stops_the_run_keeps_replies_on_their_way_and_can_be_mended(sample, server):
    server.answer = lambda request: Fail(404, "model: tpyo") if request["model"] == "tpyo" else Say(GOOD, delay=0.6)
    stopped = sample("--concurrency", 2, models=["good", "tpyo"], samples=2)
    assert stopped.exit_code == 2
    assert "tpyo: HTTP 404" in stopped.stderr
    assert len(server.requests) == 2
    server.answer = lambda _: GOOD
    assert sample(models=["good", "typo"], samples=2).exit_code == 0
    assert len(server.requests) == 5


def test_a_dead_api_is_not_asked_for_every_sample(sample, server):
    server.answer = lambda _: Fail(500)
    result = sample("--retries", 0, "--concurrency", 1, samples=100)
    assert result.exit_code == 2
    assert "Stopped early" in result.stderr
    assert "Nothing could be graded. good: HTTP 500" in result.stderr
    assert len(server.requests) == 1 + live.FAILURES_IN_A_ROW
    assert summary_of(result)["outcomes"]["missing"] == 100 - len(server.requests)


def test_variants_are_the_same_for_every_model_and_are_what_is_graded(sample, server):
    result = sample("--variants", "--seed", 7, "--format", "jsonl", "--concurrency", 1, models=["a", "b"], samples=3)
    prompts = [request["messages"][0]["content"] for request in server.requests]
    assert prompts[0::2] == prompts[1::2]
    assert len({*prompts, load_rubric().prompt}) == 4
    for prompt, report in zip(prompts, json_lines(result.stdout), strict=True):
        assert re.findall(r"\[.*?\]", prompt) == [format_scores(scores) for scores in report["params"].values()]
        assert (report["status"], report["passed"]) == ("graded", False)  # A memorised answer.


def test_grading_while_sampling_gives_what_regrading_does(sample, evaluate, server, run_dir, monkeypatch):
    monkeypatch.setattr("grader.cli.eval_run.WORTHWHILE_SAMPLES", 1)
    monkeypatch.setattr("grader.evaluation.head_start._MOST_HELD", 3)
    plan = {"models": ["mends", "good"], "samples": 4}
    server.script += [Fail(400), REFUSAL, *[Fail(400)] * 4]
    sample("--follow-ups", 1, **plan)
    resumed = sample("--follow-ups", 1, "--jobs", 2, "--format", "jsonl", **plan)
    assert (resumed.exit_code, len(json_lines(resumed.stdout))) == (0, 8)
    assert resumed.stdout == evaluate(run_dir, "--format", "jsonl").stdout


def test_two_commands_cannot_share_a_run(sample, server, run_dir):
    with locked(run_dir):
        assert "in use by another" in sample().stderr
    assert not server.calls


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("signal_name", "status", "lost"), [("SIGINT", 130, 0), ("SIGKILL", -9, 2)])
def test_resumes_after_a_signal(sample, server, run_dir, signal_name, status, lost):
    server.script += [Say(GOOD), Say(GOOD), Say(GOOD, delay=1), Say(GOOD, delay=1)]
    arguments = ["--model", "good", "--samples", "8", "--concurrency", "2", "--run-dir", run_dir]
    command = [sys.executable, "-m", "grader", "eval", "--base-url", server.url, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while len(server.requests) < 4 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, signal_name))
        assert "Traceback" not in process.communicate()[1]
    assert (process.returncode, len(server.requests)) == (status, 4)
    assert summary_of(sample(samples=8))["outcomes"]["graded"] == 8
    assert len(server.requests) == 8 + lost
