import pytest

from grader import grade, load_rubric
from tests.claude.fixtures import FLAWED, GOOD

inspect_ai = pytest.importorskip("inspect_ai", reason='needs the inspect extra: pip install ".[inspect]"')

from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model  # noqa: E402

from grader.evaluation.inspect_task import your_turn  # noqa: E402


def say(content, stop_reason="stop"):
    output = ModelOutput.from_content("mockllm", content, stop_reason)
    output.usage = ModelUsage()  # Or the mock would download a tokeniser to count with.
    return output


@pytest.fixture
def run_task(server, tmp_path, monkeypatch):
    """`server` is here for its clean environment."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run_task(outputs, **arguments):
        model = get_model("mockllm/model", custom_outputs=outputs, memoize=False)
        task = your_turn(**arguments)
        [log] = inspect_ai.eval(task, model=model, log_dir=str(tmp_path), display="none", max_samples=1)
        assert log.status == "success"
        return log

    return run_task


def means(log):
    return {score.name: score.metrics["mean"].value for score in log.results.scores}


def test_reports_the_pass_rate_the_score_and_each_criterion(run_task):
    log = run_task([say(GOOD), say(FLAWED)], samples=2)
    assert log.samples[0].input == load_rubric().prompt
    assert means(log).items() >= {"passed": 0.5, "score": 75, "factor_named": 0.5, "direct_shares": 1}.items()


def test_refusals_cut_offs_and_empty_replies_are_unscored(run_task):
    log = run_task([say("No.", "content_filter"), say(FLAWED, "max_tokens"), say(""), say(GOOD)], samples=4)
    assert means(log)["passed"] == 1
    assert (log.results.scores[0].scored_samples, log.results.scores[0].unscored_samples) == (1, 3)


def test_only_a_reply_that_falls_short_is_sent_back(run_task):
    log = run_task([say(FLAWED), say(GOOD)], samples=1, follow_ups=3)
    assert [message.text for message in log.samples[0].messages[1:]] == [FLAWED, grade(FLAWED).follow_up, GOOD]
    assert means(log)["passed"] == 1


def test_reasoning_is_not_graded(run_task):
    reply = [ContentReasoning(reasoning="e^4 = 54.598, so the total is 12."), ContentText(text=GOOD)]
    assert means(run_task([say(reply)], samples=1))["score"] == 100


def test_a_memorised_answer_fails_a_variant(run_task):
    log = run_task([say(GOOD)], samples=1, variants=True, seed=3)
    assert log.samples[0].input != load_rubric().prompt
    assert means(log)["direct_shares"] == 0
