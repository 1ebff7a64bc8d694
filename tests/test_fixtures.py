"""Every labelled fixture, as a test of its own."""

from pathlib import Path

import pytest

from grader.bulk.files import cases_in
from grader.regression.comparison import compare
from grader.reports.comparison import explain

FIXTURES = Path(__file__).parent.parent / "fixtures"


def labelled_cases():
    patterns = "examples/**/*.toml", "replies/**/*.jsonl", "passages/**/*.jsonl"
    for file in sorted(file for pattern in patterns for file in FIXTURES.glob(pattern)):
        name = file.relative_to(FIXTURES).with_suffix("").as_posix()
        for raw in cases_in(str(file)):
            yield pytest.param(raw, id=name if raw.is_toml else f"{name}/{raw.parse().id}")


@pytest.mark.parametrize("raw", list(labelled_cases()))
def test_verdicts_match_the_labels(raw, rubric):
    comparison = compare(raw, rubric)
    if comparison.problems:
        pytest.fail(explain(comparison), pytrace=False)
    assert comparison.compared, "The fixture has no label to compare."
