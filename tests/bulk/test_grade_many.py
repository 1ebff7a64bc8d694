from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from grader import Transcript, grade_many
from grader.intake.cases import parse_case


def test_text_bytes_transcripts_and_cases_are_graded_in_order(good, flawed, case_line):
    case = parse_case(case_line("x", "flawed", model="m"))
    reports = list(grade_many([good, flawed.encode(), Transcript.of_reply("Hello there."), case, ""]))
    assert [report.score for report in reports] == [100, 50, 0, 50, None]
    assert (reports[3].id, reports[3].model) == ("x", "m")


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_reports_and_is_left_open(pool, good, flawed):
    sources = [good, flawed] * 12
    with pool(2) as executor:
        shared = [report.model_dump() for report in grade_many(sources, executor=executor)]
        assert shared == [report.model_dump() for report in grade_many(sources)]
        assert executor.submit(abs, -1).result() == 1


def test_a_case_keeps_its_own_rubric_and_params(case_line):
    lines = case_line("a", rubric="scores-into-chances-light"), case_line("b", params={"scores": [4, -3, 0.5]})
    light, own = grade_many(map(parse_case, lines), params={"scores": [1, 2, 3]})
    assert len(light.criteria) == 4
    assert own.score == 100


def test_a_case_with_bad_params_is_not_graded_and_says_why(case_line):
    bad, good = grade_many(map(parse_case, [case_line("a", params={"scores": "many"}), case_line("b")]))
    assert (bad.id, bad.status, bad.score) == ("a", "unreadable", None)
    assert "params.scores" in bad.message
    assert good.passed


def test_a_defect_costs_one_reply_not_the_batch(monkeypatch, case_line):
    monkeypatch.setattr("grader.bulk.grade", lambda *_, **__: 1 / 0)
    broken, fine = grade_many(["anything", parse_case(case_line("b"))])
    assert broken.score is None
    assert "ZeroDivisionError" in broken.message
    assert fine.passed
