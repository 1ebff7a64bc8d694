"""Labelled replies that the grader still gets wrong. When one is mended, move it to fixtures/replies."""

import json
from pathlib import Path

import pytest

from tests.replies import graded_messages, verdicts

LINES = (Path(__file__).parent.parent / "benchmarks" / "known-misses.jsonl").read_text("utf-8").strip().split("\n")


@pytest.mark.xfail(raises=AssertionError, reason="a known miss")
@pytest.mark.parametrize("case", [pytest.param(case, id=case["id"]) for case in map(json.loads, LINES)])
def test_known_miss(case):
    found = verdicts(graded_messages(case["messages"], case.get("params")))
    assert all(expected in ("either", found[name]) for name, expected in case["expected"].items())
