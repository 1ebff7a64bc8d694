import csv
import io
import json
from xml.etree import ElementTree

import pytest

from grader.classroom.overrides import Override, apply_override
from grader.classroom.rows import Row, Student
from grader.cli.options import FORMATS
from grader.report import Report
from grader.reports.formats import render_rows
from grader.reports.spreadsheet import csv_line


@pytest.fixture
def rows(report_with):
    return [
        Row(report_with(), Student("=cmd|' /c calc'!A1", "1", late=True)),
        Row(report_with(factor_named="fail", quote='<failure \x00\x1b ]]> "&')),
        Row(Report.ungraded("unreadable", "It is empty.", id="Zoë.txt")),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_neutralised(text):
    assert next(csv.reader(io.StringIO(csv_line([text]), newline=""))) == [f"'{text}"]


def test_numbers_stay_numbers():
    assert csv_line([-1.5, 0, None, True, "a,b"]) == '-1.5,0,,yes,"a,b"\r\n'


def test_csv_has_a_byte_order_mark_and_a_column_a_criterion(rows, rubric):
    late, failed, empty = csv.DictReader(io.StringIO(render_rows(rows, "csv", rubric)))
    assert (late["\ufeffstudent"][:2], late["student_id"], late["late"], late["score"]) == ("'=", "1", "yes", "100")
    assert (failed["factor_named"], failed["reasons"]) == ("fail", "factor_named: The reason for factor_named.")
    assert (empty["score"], empty["reasons"]) == ("", "It is empty.")


def test_junit_is_well_formed_whatever_was_quoted(rows, rubric):
    suite = ElementTree.fromstring(render_rows(rows, "junit", rubric)).find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]


def test_json_and_json_lines_hold_the_same_results(rows, rubric):
    lines = render_rows(rows, "jsonl", rubric)
    assert lines.isascii()
    assert json.loads(render_rows(rows, "json", rubric)) == list(map(json.loads, lines.splitlines()))


@pytest.mark.parametrize("output_format", FORMATS)
@pytest.mark.parametrize("score", [100, 73])
def test_an_override_shows_in_every_format(rows, rubric, output_format, score):
    override = Override(student="x", submission="s1", score=score, comment="Read from the picture.")
    ruled = apply_override(Row(rows[2].report, fingerprint="s1"), override, rubric)
    for document in render_rows([ruled], output_format, rubric), render_rows([ruled, *rows], output_format, rubric):
        assert "Read from the picture." in document
        assert f"score set to {score}" in document
