import pytest

from grader import grade, load_rubric
from grader.web.examples import example

SCORES = [[4, -3, 0.5], [2, -1, 1.5], [-1, -5, -2.25], [0, 1, 7], [20, -10, 18], [1, 5, 3, 2], [3, 3, 1], [1, 2]]


@pytest.mark.parametrize("scores", SCORES, ids=str)
def test_the_examples_pass_and_fail_whatever_the_scores(scores):
    rubric = load_rubric(params={"scores": scores, "large_scores": [800, 799, 797]})
    passing, failing = (grade(example(rubric, passing=passes), rubric=rubric) for passes in (True, False))
    assert {each.id: each.reason for each in passing.criteria if each.verdict != "pass"} == {}
    assert [each.id for each in failing.criteria if each.verdict != "pass"] == [
        "prediction_first",
        "prediction_sound",
        "algebra_valid",
        "factor_named",
    ]
