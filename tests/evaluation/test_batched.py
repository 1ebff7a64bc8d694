import json
import re
from datetime import timedelta

import pytest

from grader.claude import batches
from grader.evaluation import batched
from tests.claude.fixtures import FLAWED, GOOD, json_lines, summary_of
from tests.loopback import DROP, EXPIRED, HTML, REFUSAL, Fail, Say

CREATE = "POST /v1/messages/batches"


@pytest.fixture(autouse=True)
def _quick_polls(monkeypatch):
    monkeypatch.setattr(batched, "FIRST_POLL_SECONDS", 0.001)


def sizes(server):
    return [len(batch.requests) for batch in server.batches.values()]


def leave_open(sample, server, **plan):
    """Submit, and lose touch before the batch is collected."""
    server.batch_script["retrieve"].append(Fail(500))
    assert sample("--batch", "--retries", 0, **plan).exit_code == 2


def test_submits_polls_and_matches_unordered_results(sample, server):
    server.polls_until_ended = 3
    server.script += [Say(GOOD), Say(FLAWED), REFUSAL, Say(GOOD)]
    result = sample("--batch", "--format", "jsonl", models=["a", "provider/b:v1.5" * 9], samples=2)
    assert result.exit_code == 0
    assert [report["score"] for report in json_lines(result.stdout)] == [100, 50, None, 100]
    assert "POST /v1/messages" not in server.calls
    ids = {request["custom_id"] for request in server.batches["msgbatch_1"].requests}
    assert len(ids) == 4
    assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", id) for id in ids)


def test_splits_at_the_limit_on_requests(sample, server, monkeypatch):
    monkeypatch.setattr(batches, "MOST_REQUESTS", 2)
    assert sample("--batch", samples=5).exit_code == 0
    assert sizes(server) == [2, 2, 1]


def test_splits_at_the_limit_on_bytes(sample, server, monkeypatch):
    monkeypatch.setattr(batches, "MOST_BYTES", 25_000)
    sample("--batch", "--system", "x" * 10_000, samples=5)
    assert sizes(server) == [2, 2, 1]


def test_follow_ups_go_in_a_further_batch(sample, server):
    result = sample("--batch", "--follow-ups", 2, models=["mends", "good"], samples=2)
    assert sizes(server) == [4, 2]
    assert summary_of(result)["final"]["passed"] == 2


def test_errored_and_expired_requests_wait_for_the_next_command(sample, server):
    server.script += [Fail(529, "Overloaded"), EXPIRED]
    result = sample("--batch")
    assert result.exit_code == 1
    assert set(summary_of(result)["problems"]) == {
        "The request failed in its batch: overloaded_error: Overloaded",
        "The request got no reply in its batch: expired.",
    }
    assert sample("--batch").exit_code == 0
    assert sizes(server) == [4, 2]


@pytest.mark.parametrize("mode", [["--batch"], []], ids=["batch", "live"])
def test_a_submitted_batch_is_collected_and_not_bought_again(sample, server, run_dir, mode):
    leave_open(sample, server)
    assert json.loads((run_dir / "run.json").read_bytes())["batches"][0]["id"] == "msgbatch_1"
    result = sample(*mode)
    assert result.exit_code == 0
    assert "Requests to send: 0 (4 samples each of good; 4 already submitted" in result.stderr
    assert [call for call in server.calls if call.startswith("POST")] == [CREATE]


def test_an_open_batch_pins_the_settings(sample, server):
    leave_open(sample, server)
    assert "--model was 'good', now 'other'" in sample("--batch", models=["other"]).stderr


def test_a_collection_that_broke_off_stores_each_reply_once(sample, server, run_dir):
    server.batch_script["results"].append(DROP)
    assert sample("--batch", "--follow-ups", 1, models=["mends"], samples=5).exit_code == 2
    assert summary_of(sample("--batch", "--follow-ups", 1, models=["mends"], samples=5))["final"]["passed"] == 5
    assert sizes(server) == [5, 5]
    assert len((run_dir / "replies.jsonl").read_bytes().splitlines()) == 10


@pytest.mark.parametrize("lost_answer", [DROP, HTML])
def test_a_submission_whose_answer_was_lost_is_found_and_not_repeated(sample, server, lost_answer):
    server.page_size = 1
    foreign = [{"custom_id": f"theirs-{number}", "params": {"model": "flawed", "messages": []}} for number in range(4)]
    server.add_batch(foreign).created_at -= timedelta(days=1)
    server.batch_script["create"].append(lost_answer)
    assert "may have arrived" in sample("--batch").stderr
    server.add_batch(foreign)
    server.add_batch(foreign[:1])
    assert summary_of(sample("--batch"))["first_try"]["passed"] == 4
    assert server.calls.count(CREATE) == 1
    assert [batch.polls > 0 for batch in server.batches.values()] == [False, True, True, False]


def test_a_submission_that_never_arrived_is_made_by_the_next_command(sample, server):
    server.batch_script["create"].append(Fail(500))
    assert sample("--batch").exit_code == 2
    assert server.calls == [CREATE]
    assert sample("--batch").exit_code == 0
    assert sizes(server) == [4]


def test_a_submission_that_was_turned_away_is_retried(sample, server):
    server.batch_script["create"] += [Fail(429), Fail(529)]
    assert sample("--batch").exit_code == 0
    assert sizes(server) == [4]


@pytest.mark.parametrize(("answer", "message"), [(Fail(400, "too many"), "too many"), (Fail(404), "Leave out --batch")])
def test_a_rejected_submission_leaves_nothing_to_look_for(sample, server, run_dir, answer, message):
    server.batch_script["create"].append(answer)
    assert message in sample("--batch").stderr
    assert json.loads((run_dir / "run.json").read_bytes())["batches"] == []


@pytest.mark.parametrize("cause", ["HTTP 404", "29 days"])
def test_a_batch_that_is_out_of_reach_is_not_silently_bought_again(sample, server, cause):
    leave_open(sample, server)
    if cause == "HTTP 404":
        server.batches.clear()
    else:
        server.batches["msgbatch_1"].archived = True
    result = sample("--batch")
    assert cause in result.stderr
    assert "remove it from" in result.stderr
    assert server.calls.count(CREATE) == 1
