import csv
import io
import json
from xml.etree import ElementTree

import pytest


@pytest.fixture(autouse=True)
def files(folder, case_line):
    right = case_line("right", "flawed", expected={"factor_named": "fail", "numbers_true": "either"})
    wrong = case_line("wrong", expected={"factor_named": "fail", "direct_shares": "pass"})
    folder({"right.jsonl": right, "mixed.jsonl": right + wrong + "torn\n"})


def test_matching_labels_exit_with_0(run):
    result = run("check", "right.jsonl")
    assert result.exit_code == 0
    assert "1 of 1 cases match." in result.stdout
    assert "numbers_true" not in result.stdout


def test_a_mismatch_is_shown_with_its_place_and_quote_above_the_rates(run):
    result = run("check", "mixed.jsonl")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert lines[0] == "MISMATCH wrong (mixed.jsonl:2)"
    assert lines[1].startswith("factor_named: expected fail, got pass")
    assert any(line.startswith("> ") for line in lines)
    assert "ERROR mixed.jsonl:3" in lines
    assert "factor_named 1/2 50.0% 1/2 50.0% 0/2 0.0%" in lines
    assert "1 of 3 cases match." in lines


def test_a_reason_code_is_compared_where_given(run, results, case_line):
    code = next(each["code"] for each in results("right.jsonl")[0]["criteria"] if each["id"] == "factor_named")
    for label, status in (f"fail:{code}", 0), ("fail:another_code", 1):
        assert run("check", "-", input=case_line("x", "flawed", expected={"factor_named": label})).exit_code == status


def test_a_misspelt_criterion_is_an_error_but_one_that_a_lighter_rubric_drops_is_not(run, case_line):
    misspelt = run("check", "-", input=case_line("x", expected={"factor_named": "pass", "algebra": "pass"}))
    assert misspelt.exit_code == 1
    assert "got 'algebra'" in " ".join(misspelt.stdout.split())
    labelled = case_line("x", expected={"factor_named": "pass", "algebra_valid": "pass"})
    assert run("check", "-", "--rubric", "scores-into-chances-light", input=labelled).exit_code == 0


@pytest.mark.parametrize(("path", "cause"), [("bare.jsonl", "Nothing could be compared"), ("a.md", "expected cases")])
def test_having_nothing_to_compare_is_no_success(run, folder, case_line, path, cause):
    folder({"bare.jsonl": case_line("x"), "a.md": "Hello"})
    result = run("check", path)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_junit_has_a_test_a_case(run):
    result = run("check", "mixed.jsonl", "--format", "junit")
    suite = ElementTree.fromstring(result.stdout).find("testsuite")
    cases = [(case.get("name"), [child.tag for child in case]) for case in suite]
    assert cases == [("right", []), ("wrong", ["failure"]), ("mixed.jsonl:3", ["error"])]
    assert "1 of 3 cases match." in result.stderr


def test_json_gives_the_counts(run):
    document = json.loads(run("check", "mixed.jsonl", "--format", "json").stdout)
    assert [case["matched"] for case in document["cases"]] == [True, False, False]
    assert (document["overall"]["compared"], document["criteria"]["factor_named"]["false_passes"]) == (3, 1)


def test_json_lines_csv_and_html_show_the_mismatch(run):
    lines, sheet, page = (run("check", "mixed.jsonl", "--format", name).stdout for name in ("jsonl", "csv", "html"))
    assert json.loads(lines.splitlines()[1])["mismatches"][0]["criterion"] == "factor_named"
    assert [row["matched"] for row in csv.DictReader(io.StringIO(sheet))] == ["yes", "yes", "no", "no"]
    assert "factor_named: expected fail, got pass" in page
