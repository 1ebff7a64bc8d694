from pathlib import Path

import pytest

from grader import limits
from grader.classroom.gradebook import Assignment, read_gradebook
from grader.classroom.marks import MarkPolicy, plan_import
from grader.classroom.rows import Row, Ruling, Student
from grader.errors import GraderError
from grader.report import Report

EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Softmax (71),Current Score (2026)
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Núñez, José",1,0001,jn@example.edu,S1,4.00,{mark},80.00
"Lee, Sam",2,0002,sl1@example.edu,S1,,,
"Lee, Sam",3,0003,sl2@example.edu,S1,,,
"""
JOSE = Student("Núñez, José", "1")


@pytest.fixture
def read(folder):
    def read(text=EXPORT, mark="", encoding="utf-8"):
        folder({"export.csv": text.format(mark=mark).encode(encoding)})
        return read_gradebook(Path("export.csv"))

    return read


@pytest.fixture
def plan(read):
    def plan(row, mark="", **policy):
        gradebook = read(mark=mark)
        return plan_import([row], gradebook, gradebook.assignment("softmax"), MarkPolicy(**policy))

    return plan


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_an_export_reads_the_same_however_it_was_saved(read, encoding, delimiter):
    text = EXPORT.replace(", ", "@@").replace(",", delimiter).replace("@@", ", ").replace("\n", "\r\n")
    assert read(f"Grades\r\n\r\n{text}\r\n", encoding=encoding) == read()


def test_first_and_last_names_may_have_a_column_each(read):
    gradebook = read("LastName,FirstName,ID,Section,Essay (70)\nPoints Possible,,,,5\nLee,Sam,2,S1,\n")
    assert gradebook.called("sam-lee").name == "Lee, Sam"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,grade\n", "starts with Student, ID"),
        ("Student,ID,Essay (70)\n", "Student, ID and Section"),
        (EXPORT + '"Lee, Sam",3,,,S1,,,\n', "one row for ID 3"),
        (EXPORT + '"Roe, Al",1.2E+13,,,S1,,,\n', "number under ID, got '1.2E"),
        (EXPORT + '"Roe, Al",4,,,S1\n', "expected 8 cells, got 5"),
        (EXPORT + "Roe, Al,4,,,S1,,,9\n", "expected 8 cells, got 9"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(GraderError, match=f"export.csv: .*{cause}.*Export it again"):
        read(text)


def test_an_export_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(GraderError, match="at most"):
        read()


@pytest.mark.parametrize("wanted", ["Softmax", "71", "softmax (71)"])
def test_an_assignment_is_chosen_by_title_or_id(read, wanted):
    assert read().assignment(wanted).header == "Softmax (71)"


@pytest.mark.parametrize("wanted", [None, "Soft"])
def test_an_assignment_is_never_guessed(read, wanted):
    with pytest.raises(GraderError, match=r"\(Essay \(70\); Softmax \(71\)\)"):
        read().assignment(wanted)


@pytest.mark.parametrize(("cell", "points"), [("20", 20), ("12.5", 12.5), ("12,50", 12.5), ("1,000.00", 1000)])
def test_points_possible_are_read_in_any_locale(cell, points):
    assert Assignment("A (1)", 5, cell).points_possible() == points


@pytest.mark.parametrize("cell", ["", "0.00", "1,000", "-5", "(read only)"])
def test_points_possible_that_cannot_be_scaled_to_are_refused(cell):
    with pytest.raises(GraderError, match="Points Possible"):
        Assignment("A (1)", 5, cell).points_possible()


@pytest.mark.parametrize(
    ("name", "id"),
    [("jose_nunez", "1"), ("NúñezJosé", "1"), ("0002", "2"), ("3", "3"), ("sl2", "3"), ("Sam Lee", None), ("Jo", None)],
)
def test_a_name_finds_a_student_only_when_it_is_theirs_alone(read, name, id):
    assert getattr(read().called(name), "id", None) == id


def test_the_import_holds_one_assignment_scaled_to_its_points(plan, report_with):
    assert plan(Row(report_with(direct_shares="fail"), JOSE)).table == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Softmax (71)"],
        ["    Points Possible", "", "", "", "", "20.00"],
        ["Núñez, José", "1", "0001", "jn@example.edu", "S1", "17.00"],
    ]


@pytest.mark.parametrize(
    ("mark", "policy", "why"),
    [
        ("12.00", {}, "keeps 12.00"),
        ("0.00", {"replace_excused": True}, "keeps 0.00"),
        ("20.00", {"replace_marks": True}, "already has"),
        ("EX", {"replace_marks": True}, "excused"),
        ("N/A", {"replace_marks": True, "replace_excused": True}, "not set for this student"),
    ],
)
def test_what_is_in_the_gradebook_is_kept(plan, report_with, mark, policy, why):
    planned = plan(Row(report_with(), JOSE), mark, **policy)
    assert not planned.changes
    assert why in planned.left_out[0].why


@pytest.mark.parametrize(("mark", "policy"), [("12.00", "replace_marks"), ("ex", "replace_excused")])
def test_a_mark_is_replaced_on_request(plan, report_with, mark, policy):
    [change] = plan(Row(report_with(), JOSE), mark, **{policy: True}).changes
    assert (change.old, change.new) == (mark, "20.00")


@pytest.mark.parametrize("completion", [False, True])
def test_nobody_ungraded_unknown_or_awaiting_review_has_a_row(plan, report_with, completion):
    ungraded = Report.ungraded("unreadable", "Empty.")
    rows = [
        Row(report_with(numbers_true="review"), JOSE),
        Row(ungraded, JOSE),
        Row(ungraded, JOSE, missing=True),
        Row(report_with(), Student("stranger", "9")),
        Row(report_with()),
    ]
    assert [plan(row, completion=completion).changes for row in rows] == [()] * 5


def test_completion_gives_full_marks_to_an_attempt_but_yields_to_the_instructor(plan, report_with, rubric):
    partial = report_with(direct_shares="fail")
    nothing = report_with(**{criterion.id: "fail" for criterion in rubric.criteria})
    assert plan(Row(partial, JOSE), completion=True).changes[0].new == "20.00"
    assert plan(Row(partial, JOSE, ruling=Ruling((), "", sets_score=True)), completion=True).changes[0].new == "17.00"
    assert not plan(Row(nothing, JOSE), completion=True).changes
