import csv
import shutil
from pathlib import Path

import pytest

from grader.classroom.marks import MarkPolicy
from grader.classroom.rows import Row, Student
from grader.cli.class_folder import ClassFolder


@pytest.fixture
def grade_class(run, folder, submissions, good, flawed):
    shutil.copy(submissions / "canvas-gradebook-export.csv", "export.csv")
    folder(
        {"in/a_1001_1_chat.md": good, "in/b_LATE_1002_2_chat.md": flawed, "in/c_1003_3_shot.png": b"\x89PNG\r\n\x1a\n"}
    )
    return lambda *options: run("grade", "in", "--gradebook", "export.csv", "--out-dir", "out", *options)


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marks():
    return {row["ID"]: row["Assignment 01 (7001)"] for row in table("out/canvas-import.csv") if row["ID"]}


def rule(student, ruling):
    [row] = [row for row in table("out/grades.csv") if row["key"] == student]
    with Path("out/overrides.toml").open("a") as file:
        file.write(f"[[override]]\nstudent = {student}\nsubmission = '{row['submission']}'\n{ruling}\n")


@pytest.mark.usefixtures("folder")
def test_the_sample_zip_goes_to_gradebook_feedback_and_report_in_one_command(run, submissions):
    export = submissions / "canvas-gradebook-export.csv"
    result = run("grade", submissions / "canvas-submissions.zip", "--gradebook", export, "--out-dir", "out")
    late = table("out/grades.csv")[1]
    assert result.exit_code == 1
    assert (late["student"], late["late"]) == ("Student, B", "yes")
    # A PDF may lose enough of the algebra for a review, which keeps its student out of the import.
    pdf = {} if late["outcome"] == "review" else {"1002": "50.00"}
    assert marks() == dict.fromkeys(["1001", "1003", "1004", "1008"], "100.00") | {"1007": "50.00"} | pdf
    assert len(list(Path("out/feedback").iterdir())) == 8
    assert "Student, H" in Path("out/report.html").read_text(encoding="utf-8")


def test_changes_and_absences_are_printed(grade_class):
    result = grade_class()
    assert "Student, B (1002): no mark -> 50.00" in result.stderr
    assert "Student, C (1003): left out, not graded" in result.stderr
    assert "5 handed in nothing" in result.stdout
    assert "Student, Test" not in result.output


def test_feedback_has_advice_and_nothing_about_others(grade_class):
    grade_class()
    text = Path("out/feedback/student-b-1002-feedback.txt").read_text(encoding="utf-8")
    assert "Score 50/100" in text
    assert "Advice: " in text
    assert "Student, A" not in text


def test_completion_marks_are_an_option(grade_class):
    grade_class("--marks", "completion")
    assert marks() == {"1001": "100.00", "1002": "100.00"}


def test_overrides_survive_regrading_and_lapse_when_the_submission_changes(grade_class, folder, flawed):
    grade_class()
    rule("1002", "verdicts = { factor_named = 'pass' }")
    rule("1003", "score = 90\ncomment = 'Read from the picture.'")
    for _ in range(2):
        grade_class()
        assert marks() == {"1001": "100.00", "1002": "70.00", "1003": "90.00"}
    assert "Read from the picture." in Path("out/feedback/student-c-1003-feedback.txt").read_text(encoding="utf-8")

    folder({"in/b_LATE_1002_2_chat.md": f"{flawed}\nThanks."})
    assert "Student, B (1002, late): Override not applied: the submission has changed" in grade_class().stderr
    assert marks()["1002"] == "50.00"


def test_an_override_for_nobody_gets_a_notice(grade_class, folder):
    folder({"mine.toml": "[[override]]\nstudent = 'zed'\nscore = 1"})
    assert "nobody is called 'zed'" in grade_class("--overrides", "mine.toml").stderr


def test_an_override_saved_as_a_fixture_holds_the_grader_to_it(grade_class, run):
    assert "No fixture was saved" in grade_class("--save-fixtures", "saved").stderr
    rule("1002", "verdicts = { factor_named = 'pass', algebra_valid = 'fail' }")
    grade_class("--save-fixtures", "saved")
    [fixture] = Path("saved").iterdir()
    assert "1002" not in fixture.read_text(encoding="utf-8")
    output = run("check", "saved").stdout
    assert "factor_named: expected pass, got fail" in output
    assert "algebra_valid: expected" not in output


def test_files_that_are_out_of_date_are_pointed_out(grade_class, run):
    grade_class()
    notices = run("grade", "in", "--out-dir", "out").stderr
    assert "canvas-import.csv is from an earlier run" in notices
    assert "from an earlier run: student-a-1001-feedback.txt" in notices


def test_results_may_not_replace_the_export_or_mix_with_the_submissions(grade_class, run):
    Path("export.csv").rename("grades.csv")
    assert "is an input" in run("grade", "in", "--gradebook", "grades.csv", "--out-dir", ".").stderr
    assert "is inside in" in run("grade", "in", "--out-dir", "in/results").stderr


@pytest.mark.usefixtures("folder")
def test_feedback_files_stay_in_their_folder_and_apart(report_with, rubric):
    rows = [Row(report_with(), Student(name)) for name in ("../../Ann", "ann", "CON", "长" * 300)]
    ClassFolder(Path("out"), None, None, MarkPolicy()).write(rows, rubric, jobs=1, with_starter=False)
    names = {path.name for path in Path("out/feedback").iterdir()}
    assert names == {"ann-feedback.txt", "ann-feedback-2.txt", "con-feedback.txt", "长" * 50 + "-feedback.txt"}
