"""Replies for tests: the labelled fixtures, and one right reply whose parts can be swapped."""

import json
import random
from functools import cache
from pathlib import Path

from grader.catalog import load_rubric
from grader.grading import grade_transcript
from grader.transcript import Transcript

FIXTURES = Path(__file__).parent.parent / "fixtures" / "replies"

PARTS = {
    "prediction": "I expect the order 4, 0.5, -3, with the leader near 95%.",
    "direct": "The weights are 54.598, 0.0498 and 1.649, with total 56.297. The shares are 0.970, 0.0009 and 0.029.",
    "shifted": "Subtracting 4 gives [0, -7, -3.5], with weights 1, 0.000912, 0.0302 and total 1.0311. "
    "The shares are 0.970, 0.0009 and 0.029.",
    "algebra": "e^(z_i - m) / Σ e^(z_j - m) = (e^(-m) e^(z_i)) / (e^(-m) Σ e^(z_j)) = e^(z_i) / Σ e^(z_j)",
    "factor": "The factor e^(-m) cancels.",
    "large": "For [900, 900, 899] only the shifted route runs, because e^900 overflows a float.",
    "extra": "",
}


def reply(**changes):
    return "\n\n".join(part for part in (PARTS | changes).values() if part)


def graded(*turns, params=None):
    """Grade turns that alternate, starting with the assistant."""
    messages = [{"role": ("assistant", "user")[place % 2], "content": turn} for place, turn in enumerate(turns)]
    return graded_messages(messages, params)


def graded_messages(messages, params=None):
    return grade_transcript(Transcript(messages=messages), load_rubric(params=params))


def verdicts(report):
    return {criterion.id: criterion.verdict for criterion in report.criteria}


def faults(report):
    return {criterion.id: criterion.code for criterion in report.criteria if criterion.verdict != "pass"}


@cache
def labelled_cases():
    lines = (line for path in sorted(FIXTURES.glob("*.jsonl")) for line in path.read_text("utf-8").split("\n"))
    return [json.loads(line) for line in lines if line]


def sample(count, seed, keep=lambda case: True):
    """Seeded by id, so that adding fixtures does not reshuffle the rest."""
    cases = [case for case in labelled_cases() if keep(case)]
    return sorted(cases, key=lambda case: random.Random(f"{seed}{case['id']}").random())[:count]
