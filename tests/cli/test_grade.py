import json
import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def files(folder, good, flawed):
    folder({"good.md": good, "flawed.md": flawed, "empty.md": ""})


@pytest.mark.parametrize(
    ("paths", "status"),
    [
        ("good.md", 0),
        ("flawed.md", 1),
        ("good.md flawed.md", 1),
        ("good.md empty.md", 1),
        ("empty.md", 2),
        ("no.md", 2),
    ],
)
def test_the_exit_status_says_how_it_went(run, paths, status):
    assert run("grade", *paths.split()).exit_code == status


def test_one_reply_gets_the_full_report_and_its_follow_up(run):
    result = run("grade", "flawed.md")
    assert "FAILED  Score 50/100" in result.stdout
    assert "Say exactly which factor cancels" in result.stdout
    assert not result.stderr


def test_a_lone_case_gets_the_full_report_too(run, case_line):
    assert "PASSED  Score 100/100" in run("grade", input=case_line("a")).stdout


def test_several_replies_get_a_line_each_and_a_summary(run):
    lines = [" ".join(line.split()) for line in run("grade", "good.md", "flawed.md", "empty.md").stdout.splitlines()]
    assert lines[:2] == [
        "PASSED 100/100 good.md",
        "FAILED 50/100 flawed.md prediction_first, factor_named, algebra_valid",
    ]
    assert "3 in all: 1 passed, 1 failed, 1 not graded. Mean score 75.0%." in lines
    assert "To look at (1):" in lines


def test_details_gives_each_reply_its_full_report(run):
    assert run("grade", "good.md", "flawed.md", "--details").stdout.count("  Score ") == 2


def test_a_long_queue_is_cut_short(run):
    assert "and 10 more" in run("grade", *["empty.md"] * 60).stdout


@pytest.mark.parametrize("paths", [[], ["-"]])
def test_standard_input_may_be_a_reply_or_cases(results, good, case_line, paths):
    assert [each["score"] for each in results(*paths, input=good)] == [100]
    assert [each["id"] for each in results(*paths, input=case_line("a") + case_line("b"))] == ["a", "b"]


def test_a_bad_line_costs_only_itself(folder, results, case_line):
    folder({"cases.jsonl": case_line("a") + '{"id": "torn\n{"id": "no-reply"}\n' + case_line("b", "flawed")})
    found = [(each["id"], each["score"]) for each in results("cases.jsonl")]
    assert found == [("a", 100), ("cases.jsonl:2", None), ("no-reply", None), ("b", 50)]


def test_workers_give_the_same_output_as_one_process(folder, run, case_line):
    folder({"cases.jsonl": "".join(case_line(number, ["good", "flawed"][number % 2]) for number in range(100))})
    alone, shared = (run("grade", "cases.jsonl", "--format", "jsonl", "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == shared
    assert [json.loads(line)["id"] for line in shared.splitlines()] == list(map(str, range(100)))


def test_json_is_an_object_for_one_transcript_and_a_list_for_anything_that_may_hold_more(folder, run, case_line):
    folder({"one.jsonl": case_line("a")})
    assert json.loads(run("grade", "good.md", "--format", "json").stdout)["parsed"]
    assert [each["id"] for each in json.loads(run("grade", "one.jsonl", "--format", "json").stdout)] == ["a"]


def test_params_and_the_rubric_can_be_chosen(results):
    assert results("good.md", "--param", "scores=[2, -1, 1.5]")[0]["status"] == "other_exercise"
    assert len(results("good.md", "--rubric", "scores-into-chances-light")[0]["criteria"]) == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--param scores=x", "--param: expected"),
        ("--rubric nope", "expected a rubric file"),
        ("--jobs 0", "--jobs"),
        ("--replace-marks", "needs --gradebook and --out-dir"),
        ("--each-file --gradebook good.md", "one row a student"),
        ("--gradebook good.md", "expected a gradebook"),
        ("--out good.md/x", "was not written"),
    ],
)
def test_a_wrong_call_is_explained(run, options, cause):
    result = run("grade", "good.md", *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_when_nothing_is_graded_the_error_names_a_cause(run):
    Path("none").mkdir()
    assert "no files to grade in none" in run("grade", "none").stderr
    assert "empty.md: The file is empty" in run("grade", "empty.md", "--out", "result.json").stderr


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_a_pipe_gets_colour_only_on_request(run, environment, coloured):
    assert ("\x1b[" in run("grade", "good.md", env=environment).stdout) == coloured


@pytest.mark.parametrize(("name", "start"), [("r.csv", "\ufeffstudent"), ("r.xml", "<?xml"), ("r.html", "<!doctype")])
def test_the_extension_of_out_picks_the_format(run, name, start):
    assert run("grade", "good.md", "--out", f"new/{name}").stdout == ""
    assert Path("new", name).read_text(encoding="utf-8").lower().startswith(start)


def test_an_input_is_never_overwritten(folder, run, good):
    folder({"class/a.md": good})
    os.link("good.md", "same.md")
    for source, out in ("good.md", "./good.md"), ("good.md", "same.md"), ("class", "class/a.md"):
        result = run("grade", source, "--out", out)
        assert (result.exit_code, Path(out).read_text(encoding="utf-8")) == (2, good)
        assert "is an input" in result.stderr


@pytest.mark.parametrize(("text", "unrelated"), [("I went to the coast.", True), ("Softmax is a fine thing.", False)])
def test_a_0_for_an_unrelated_text_says_that_it_may_be_the_wrong_file(run, text, unrelated):
    output = run("grade", "-", input=text).stdout
    assert "Score 0/100" in output
    assert ("wrong file" in output) == unrelated


def test_a_mistyped_command_gets_a_suggestion(run):
    assert "Did you mean 'grade'?" in run("grde").stderr
    assert "`grader grade good.md`" in run("good.md").stderr
    assert "No such command" in run("zzz").stderr


@pytest.mark.parametrize("name", ["report.pdf", "grades.XLSX"])
def test_text_is_not_written_under_a_documents_extension(run, name):
    result = run("grade", "good.md", "--out", name)
    assert (result.exit_code, Path(name).exists()) == (2, False)
    assert "cannot be written" in result.stderr


def test_a_zip_or_workbook_is_not_taken_for_the_gradebook(run, submissions):
    result = run("grade", "good.md", "--gradebook", submissions / "canvas-submissions.zip")
    assert "not a zip or an Excel workbook" in result.stderr
