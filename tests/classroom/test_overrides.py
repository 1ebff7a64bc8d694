import re
from pathlib import Path

import pytest

from grader.classroom.overrides import Override, apply_override, read_overrides, starter_file
from grader.classroom.rows import Row, Student
from grader.errors import GraderError
from grader.report import Report

SCREENSHOT = Report.ungraded("unreadable", "This is a picture.")


@pytest.fixture
def rule(rubric):
    def rule(report, submission="s1", **fields):
        override = Override(student="1", submission=submission, **fields)
        return apply_override(Row(report, Student("Ann", "1"), "s1"), override, rubric)

    return rule


@pytest.fixture
def read(folder, rubric):
    def read(text):
        folder({"overrides.toml": text})
        return read_overrides(Path("overrides.toml"), rubric)

    return read


def test_a_verdict_settles_a_review(rule, report_with):
    row = rule(report_with(algebra_valid="review"), verdicts={"algebra_valid": "pass"}, comment="It holds.")
    assert (row.outcome, row.report.score, row.concerns) == ("passed", 100, [])
    assert row.notes == ["Instructor's override: algebra_valid: review -> pass. It holds."]


def test_a_ruled_fail_brings_its_advice_and_follow_up(rule, report_with):
    report = rule(report_with(), verdicts={"factor_named": "fail"}).report
    assert report.score == 80
    assert "which factor cancels" in report.follow_up
    assert "same number" in report["factor_named"].feedback


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [({"score": 90}, "passed"), ({"score": 0}, "failed"), ({"score": 60, "passed": True}, "passed")],
)
def test_a_screenshot_can_be_scored(rule, fields, outcome):
    row = rule(SCREENSHOT, **fields)
    dumped = row.report.model_dump()
    assert (row.outcome, dumped["score"], dumped["max_score"], row.concerns) == (outcome, fields["score"], 100, [])


def test_a_score_settles_every_review(rule, report_with):
    row = rule(report_with(algebra_valid="review"), score=95)
    assert (row.report.score, row.report.provisional, row.concerns) == (95, False, [])


@pytest.mark.parametrize(
    ("fields", "notice"),
    [
        ({"submission": "s0", "score": 90}, 'has changed .* submission = "s1"'),
        ({"submission": "", "score": 90}, 'add submission = "s1"'),
        ({"verdicts": {"algebra_valid": "pass"}}, "Give it a score"),
    ],
)
def test_an_override_that_does_not_fit_changes_nothing_and_says_so(rule, fields, notice):
    row = rule(SCREENSHOT, **fields)
    assert (row.report, row.ruling) == (SCREENSHOT, None)
    assert re.search(notice, row.warnings[0])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("comment = “curly”", "straight quotes"),
        ("scor = 9", r"override\[0\].scor"),
        ("score = 101", "at most 100"),
        ("score = -1", "greater than or equal to 0"),
        ("passed = true", "a score beside it"),
        ("verdicts = { algebra = 'pass' }", "one of prediction_first.*got 'algebra'"),
        ("verdicts = { algebra_valid = 'review' }", "'pass' or 'fail'"),
        ("[[override]]\nstudent = '1'", "a second for '1'"),
    ],
)
def test_a_slip_in_the_file_is_named(read, entry, cause):
    with pytest.raises(GraderError, match=f"overrides.toml: .*{cause}"):
        read(f"[[override]]\nstudent = 1\n{entry}\n")


def test_the_starter_file_does_nothing_until_it_is_uncommented(read, report_with, rubric):
    awkward = 'Bo"\n[[override]]\nstudent = "x'
    rows = [
        Row(report_with(algebra_valid="review"), Student("Zoë", "1"), "s1"),
        Row(SCREENSHOT, Student(awkward), "s2"),
        Row(report_with(), Student("Cy", "3"), "s3"),
    ]
    text = starter_file(rows, rubric)
    assert read(text) == {}
    overrides = read(text.partition("version = 1")[2].replace("\n# ", "\n"))
    assert list(overrides) == ["1", awkward]
    assert overrides["1"].verdicts == {"algebra_valid": "pass"}
