"""The library's `grade`."""

import pickle

import pytest

from grader import Report, grade, grade_many
from tests.replies import reply


def test_a_path_is_read_and_names_the_report(submissions):
    report = grade(submissions / "good-word.docx")
    assert (report.id, report.score) == ("good-word.docx", 100)


def test_another_type_of_source_is_named():
    with pytest.raises(TypeError, match="expected text, bytes, a Path or a Transcript, got list"):
        grade([{"role": "assistant", "content": reply()}])


def test_a_missing_file_does_not_stop_the_rest(tmp_path):
    missing, graded = grade_many([tmp_path / "absent.md", reply()], jobs=2)
    assert (missing.status, graded.score) == ("unreadable", 100)
    assert "absent.md" in missing.message


def test_a_report_survives_json_and_pickling():
    report = grade(reply(factor="The factor e^m cancels."))
    assert Report.model_validate_json(report.model_dump_json()).criteria == report.criteria
    assert pickle.loads(pickle.dumps(report)) == report
