import pytest

from tests.claude.fixtures import summary_of
from tests.loopback import Fail

LIGHT = "scores-into-chances-light"


@pytest.fixture
def reworded(tmp_path):
    path = tmp_path / "reworded.toml"
    path.write_text('extends = "scores-into-chances"\nprompt = "Softmax {scores}, then {large_scores}."\n')
    return path


@pytest.mark.parametrize(
    ("arguments", "difference"),
    [
        (["--system", "Be brief."], "--system was not set, now 'Be brief.'"),
        (["--effort", "max"], "--effort was not set, now 'max'"),
        (["--max-tokens", 99], "--max-tokens was '16000', now '99'"),
        (["--follow-ups", 1], "--follow-ups was '0', now '1'"),
        (["--param", "scores=[1, 2, 3]"], "now 'scores=[1, 2, 3]"),
        (["--variants"], "--variants was not set, now 'on'"),
        (["--samples", 2], "--samples was '4', now '2'"),
        (["--samples", 2, "--extend"], "--samples was '4', now '2'"),
        (["--samples", 9], "--samples was '4', now '9'. Add --extend"),
        (["--model", "other"], "--model was 'good', now 'good, other'. Add --extend"),
    ],
)
def test_different_settings_are_refused_by_name(sample, server, run_dir, arguments, difference):
    sample()
    before = (run_dir / "run.json").read_bytes()
    result = sample(*arguments)
    assert result.exit_code == 2
    assert difference in result.stderr
    assert len(server.requests) == 4
    assert (run_dir / "run.json").read_bytes() == before


def test_a_model_with_replies_cannot_be_dropped(sample):
    sample()
    assert "--model was 'good', now 'other'. Repeat" in sample("--extend", models=["other"]).stderr


def test_another_prompt_can_neither_resume_nor_regrade_a_run(sample, evaluate, run_dir, reworded):
    sample()
    assert "the rubric's prompt was" in sample("--rubric", reworded).stderr
    assert "another prompt" in evaluate("--run-dir", run_dir, "--rubric", reworded).stderr


def test_another_rubric_cannot_take_over_the_follow_ups(sample):
    sample("--follow-ups", 1)
    assert "--rubric was" in sample("--follow-ups", 1, "--rubric", LIGHT).stderr


def test_how_requests_are_sent_and_the_order_of_models_are_not_settings(sample, server):
    sample(models=["a", "b"])
    assert sample("--concurrency", 1, "--timeout", 9, "--batch", models=["b", "a"]).exit_code == 0
    assert len(server.calls) == 8


def test_extending_buys_only_the_new_samples(sample, server):
    sample()
    assert sample("--extend", models=["good", "other"], samples=5).exit_code == 0
    assert len(server.requests) == 10


def test_a_run_that_bought_nothing_takes_any_settings(sample, server):
    server.script.append(Fail(400, "effort is not supported"))
    assert sample("--effort", "max", samples=1).exit_code == 2
    assert sample().exit_code == 0


def test_a_run_is_regraded_under_another_rubric(sample, evaluate, run_dir):
    sample()
    result = evaluate("--run-dir", run_dir, "--rubric", LIGHT, "--format", "json")
    assert len(summary_of(result)["criteria"]) < len(summary_of(sample())["criteria"])


def test_a_run_whose_rubric_has_gone_asks_for_one(sample, evaluate, run_dir, reworded):
    sample("--rubric", reworded)
    reworded.unlink()
    assert "with --rubric" in evaluate("--run-dir", run_dir).stderr


def test_a_run_from_a_later_version_is_left_alone(sample, server, run_dir):
    sample()
    manifest = run_dir / "run.json"
    manifest.write_text(manifest.read_text().replace('"version": 1', '"version": 2'))
    assert "newer grader" in sample().stderr
    assert len(server.requests) == 4


def test_replies_without_a_manifest_are_not_taken_over(sample, run_dir):
    run_dir.mkdir()
    (run_dir / "replies.jsonl").write_text("someone's file\n")
    assert "no run.json" in sample().stderr
    assert (run_dir / "replies.jsonl").read_text() == "someone's file\n"


def test_the_result_cannot_replace_the_replies(sample, server, run_dir):
    assert "where the run is stored" in sample("--out", run_dir / "replies.jsonl").stderr
    assert not server.calls


def test_the_result_may_be_kept_beside_the_replies(sample, evaluate, run_dir):
    assert sample("--out", run_dir / "summary.json").exit_code == 0
    assert evaluate(run_dir, "--out", run_dir / "summary.json").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give --model"),
        (["--model", "a"], "needs --run-dir"),
        (["--model", "", "--run-dir", "run"], "model's name"),
        (["--run-dir", "run"], "holds no run"),
        (["--run-dir", "run", "--samples", 5], "--samples is for sampling"),
        (["--run-dir", "run", "--param", "scores=[1, 2]"], "Leave out --param"),
        ([__file__, "--model", "a", "--run-dir", "run"], "not both"),
        (["--model", "a", "--run-dir", "run", "--seed", 1], "needs --variants"),
        (["--model", "a", "--run-dir", "run", "--variants", "--param", "scores=[1, 2]"], "cannot go with --param"),
        (["--model", "a", "--run-dir", "run", "--min-pass-rate", "nan"], "from 0 to 1"),
    ],
)
def test_a_wrong_call_buys_nothing(evaluate, server, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = evaluate(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not server.calls
