import json
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

import pytest

from grader import load_rubric
from grader.bulk import map_in_order
from grader.bulk.files import split_cases
from grader.evaluation.replies import Replies
from tests.claude.fixtures import FLAWED, GOOD, SUBMISSIONS, json_lines, summary_of
from tests.evaluation.tallying import summarise
from tests.loopback import CUT_OFF, EXPIRED, Fail, Say, batch_result


def case(model, *texts, id="x"):
    """The texts are the assistant's and the user's in turn."""
    roles = ("assistant", "user") * len(texts)
    messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]
    return {"id": id, "model": model, "messages": messages}


def as_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def batch_lines(*answers):
    requests = ({"custom_id": f"r{number}", "params": {"model": "m"}} for number in count())
    return as_lines(*map(batch_result, requests, answers))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cases_are_summarised_by_model(evaluate, server, tmp_path, encoding):
    path = tmp_path / "replies.jsonl"
    path.write_text(as_lines(case("a", GOOD), case("b", FLAWED), case("a", FLAWED), case(None, GOOD)), encoding)
    result = evaluate(path, "--format", "json")
    assert result.exit_code == 0
    scores = {model["model"]: model["mean_score"] for model in json.loads(result.stdout)["models"]}
    assert scores == {"a": 75, "b": 50, "(no model)": 100}
    assert summary_of(result)["tokens"] is summary_of(result)["thinking"] is None
    assert not server.calls


def test_a_conversation_has_a_first_try_and_thanks_are_no_follow_up(evaluate):
    lines = as_lines(case("a", FLAWED, "Start over.", GOOD), case("a", GOOD, "Thanks."))
    summary = summary_of(evaluate("-", "--format", "json", input=lines))
    assert (summary["first_try"]["passed"], summary["final"]["passed"], summary["followed_up"]) == (1, 2, 1)


def test_batch_results_keep_their_ids_endings_and_usage(evaluate):
    lines = batch_lines(Say(GOOD, thinking="Hm."), Say(FLAWED), CUT_OFF, Fail(529), EXPIRED)
    result = evaluate("-", "--format", "jsonl", input=lines)
    assert result.exit_code == 1
    assert [
        (report["id"], report["outcome"], report["score"], report["thought"], report["output_tokens"])
        for report in json_lines(result.stdout)
    ] == [
        ("r0", "graded", 100, True, 500),
        ("r1", "graded", 50, False, 500),
        ("r2", "cut_off", None, False, 500),
        ("r3", "error", None, None, None),
        ("r4", "error", None, None, None),
    ]


def test_a_batch_result_for_other_scores_is_not_a_wrong_answer(evaluate):
    result = evaluate("-", "--param", "scores=[2, -1, 1.5]", "--format", "jsonl", input=batch_lines(Say(GOOD)))
    [report] = json_lines(result.stdout)
    assert (report["status"], report["outcome"]) == ("other_exercise", "unusable")


def test_a_bad_line_is_named_and_stops_nothing(evaluate):
    lines = '{"id": "torn\n\n{"custom_id": "r"}\n' + as_lines(case("a", GOOD))
    result = evaluate("-", "--format", "jsonl", input=lines)
    torn, bare, good = json_lines(result.stdout)
    assert result.exit_code == 1
    assert torn["message"].startswith("standard input:1: This is not a case")
    assert bare["message"].startswith("standard input:3: This is not a batch result: result")
    assert good["passed"]


def test_an_empty_reply_is_a_result_but_a_faulty_case_is_an_error(evaluate):
    lines = as_lines(case("a", GOOD), case("a", " "), case("a"), case("a", GOOD) | {"params": {"scores": "x"}})
    result = evaluate("-", "--format", "jsonl", input=lines)
    assert [report["outcome"] for report in json_lines(result.stdout)] == ["graded", "unusable", "error", "error"]
    assert "a: 1 with no grade: scores-into-chances: params.scores" in result.stderr


def test_input_with_no_replies_is_a_wrong_call(evaluate):
    assert "no replies in -" in evaluate("-", input="\n").stderr
    result = evaluate(SUBMISSIONS / "good.md")
    assert result.exit_code == 2
    assert "good.md:1: This is not a case" in result.stderr


def test_a_folder_is_searched_for_cases_but_a_run_is_not_mixed_in(evaluate, sample, run_dir, tmp_path):
    (folder := tmp_path / "cases").mkdir()
    (folder / "a.jsonl").write_text(as_lines(case("a", GOOD)))
    assert summary_of(evaluate(folder, "--format", "json"))["samples"] == 1
    sample()
    assert "summarised alone" in evaluate(folder, run_dir).stderr


def test_grading_reads_no_further_than_it_must():
    endless = split_cases("endless", (as_lines(case("a", GOOD, id=number)).encode() for number in count()))
    grade = Replies.of_files([], load_rubric()).grade
    assert [result.id for result in islice(map_in_order(grade, endless), 3)] == ["0", "1", "2"]


def test_any_executor_gives_the_same_summary(tmp_path):
    path = tmp_path / "replies.jsonl"
    path.write_text(as_lines(case("a", GOOD), case("b", FLAWED, "Again.", GOOD)) + batch_lines(Say(GOOD)))

    def summary(executor):
        replies = Replies.of_files([str(path)], load_rubric())
        return summarise(map_in_order(replies.grade, replies.items, executor=executor), replies.rubric)

    with ProcessPoolExecutor(1) as pool:
        assert summary(pool) == summary(None)
