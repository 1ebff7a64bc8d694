import pytest

from grader import Message, Transcript, grade, load_rubric
from tests.replies import reply

OTHER = {"scores": (2, -1, 1.5)}
WORKINGS = [
    "For [2, -1, 1.5] the weights are 7.389, 0.368 and 4.482, so the shares are 0.604, 0.030 and 0.366.",
    "e^2 = 7.389, e^-1 = 0.368, e^1.5 = 4.482. The shares are 60.4%, 3.0% and 36.6%.",
    "| 2 | 7.389 | 0.604 |\n| -1 | 0.368 | 0.030 |\n| 1.5 | 4.482 | 0.366 |",
]


def conversation(params, answer):
    prompt = load_rubric(params=params).prompt
    return Transcript(messages=[Message(role="user", content=prompt), Message(role="assistant", content=answer)])


@pytest.mark.parametrize("working", WORKINGS)
def test_working_for_other_scores_is_another_exercise(working):
    report = grade(working)
    assert (report.status, report.score, report.params["scores"]) == ("other_exercise", None, OTHER["scores"])
    assert "--param 'scores=[2, -1, 1.5]'" in report.message
    assert grade(working, params=OTHER)["direct_shares"].verdict == "pass"


def test_a_prompt_with_other_scores_is_another_exercise():
    report = grade(conversation(OTHER | {"large_scores": (800, 799, 797)}, "Let me think."))
    assert "--param 'scores=[2, -1, 1.5]' --param 'large_scores=[800, 799, 797]'" in report.message


def test_a_slip_in_the_prompt_does_not_outweigh_the_right_working():
    assert grade(conversation({"scores": (4, 3, 0.5)}, reply())).score == 100


def test_a_side_example_or_a_poor_reply_is_still_this_exercise():
    assert grade(reply(extra=WORKINGS[0])).score == 100
    assert grade("The scores [1, 2, 3] are nice.").score == 0


@pytest.mark.parametrize(
    "text",
    [
        "Shifted, the scores are [0, -7, -3.5]. Weights 1, 0.00101, 0.0302, total 1.0311, shares 0.97, 0.002, 0.029.",
        "For [4, -3, 0.5] I get [0, -1, -3.5]: weights 1, 0.368, 0.0302, total 1.398, shares 0.715, 0.263, 0.0216.",
    ],
)
def test_a_slip_in_this_exercise_is_not_another_exercise(text):
    assert grade(text).status == "graded"
