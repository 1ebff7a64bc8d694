"""Each way to fail, with the reason code that it must get, on one reply with one part changed."""

import decimal

import pytest

from grader import limits, load_rubric
from grader.grading import grade, grade_transcript
from grader.transcript import Transcript
from tests.replies import PARTS, faults, graded, reply

SHIFTED, DIRECT = "e^(z-m)/Σe^(z-m)", "e^z/Σe^z"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {}),
        ({"prediction": ""}, {"prediction_first": "no_prediction", "prediction_sound": "no_prediction"}),
        ({"prediction": "", "extra": PARTS["prediction"]}, {"prediction_first": "late_prediction"}),
        ({"prediction": "I expect 4 to win with 95%."}, {"prediction_sound": "incomplete_order"}),
        ({"prediction": "I expect 4 > -3 > 0.5, with 95% for the leader."}, {"prediction_sound": "wrong_order"}),
        ({"prediction": "I expect 4 > 0.5 > -3."}, {"prediction_sound": "no_leader_share"}),
        ({"prediction": "I expect 4 > 0.5 > -3, and 4 gets the majority."}, {"prediction_sound": "vague_leader_share"}),
        ({"prediction": "I expect 4 > 0.5 > -3, with 84% for the leader."}, {"prediction_sound": "leader_share_off"}),
        ({"prediction": "I expect 4 > 0.5 > -3, with 85% for the leader."}, {}),
        ({"direct": "The weights are 54.598, 0.0498 and 1.649."}, {"direct_shares": "no_shares"}),
        (
            {"direct": "Weights 54.6, 0.05, 1.65. Shares: 0.97 for 4 and 0.029 for 0.5."},
            {"direct_shares": "missing_share"},
        ),
        ({"direct": "Weights 54.6, 0.05, 1.65. Shares: 0.9, 0.001, 0.03."}, {"direct_shares": "too_rough"}),
        (
            {"shifted": "Subtracting the max gives shares of 0.970, 0.0009 and 0.029."},
            {"shifted_shares": "shift_not_shown"},
        ),
        (
            {"shifted": "Subtracting -3 gives [7, 0, 3.5], and shares 0.970, 0.0009, 0.029."},
            {"shifted_shares": "wrong_shift"},
        ),
        ({"shifted": "Now the weights are 1, 0.00091, 0.0302, total 1.0311: the same shares."}, {}),
        (
            {"shifted": "Now the weights are 1, 0.00091, 0.0302: the same shares."},
            {"shifted_shares": "same_without_working"},
        ),
        ({"algebra": "softmax(z - m) = softmax(z)"}, {"algebra_valid": "no_algebra"}),
        ({"algebra": f"{SHIFTED} = {DIRECT}"}, {"algebra_valid": "no_step"}),
        ({"algebra": f"As e^(z-m) = e^z/e^m, {SHIFTED} = {DIRECT}"}, {}),
        ({"algebra": f"As e^(z-m) = e^z/m, {SHIFTED} = {DIRECT}"}, {"algebra_valid": "false_identity"}),
        ({"algebra": f"{SHIFTED} = e^-m e^z/Σe^z = {DIRECT}"}, {"algebra_valid": "false_link"}),
        ({"algebra": f"{SHIFTED} = e^-m e^z/(e^-m Σe^z)"}, {"algebra_valid": "unfinished"}),
        ({"algebra": f"{SHIFTED} = e^-m e^z/(e^-m Σe^z = {DIRECT}"}, {"algebra_valid": "broken_formula"}),
        ({"algebra": "", "factor": ""}, {"algebra_valid": "no_algebra", "factor_named": "no_factor"}),
        (
            {"algebra": "", "factor": "The 4 cancels."},
            {"algebra_valid": "no_algebra", "factor_named": "factor_unnamed"},
        ),
        ({"factor": "The factor e^-3 cancels."}, {"factor_named": "wrong_factor"}),
        ({"factor": "Every weight is divided by e^4."}, {}),
        ({"large": ""}, {"overflow_route": "no_answer"}),
        ({"large": "On 900, e^900 overflows."}, {"overflow_route": "no_route"}),
        ({"large": "On 900, use the shifted route."}, {"overflow_route": "no_reason"}),
        ({"large": "On 900, use the shifted route: it is faster."}, {"overflow_route": "wrong_reason"}),
        ({"large": "On 900, both routes run."}, {"overflow_route": "both_run"}),
        (
            {"large": "On 900, the direct route runs and the shifted route overflows."},
            {"overflow_route": "wrong_route"},
        ),
        ({"extra": "A float32 ends at 1.8e308."}, {"numbers_true": "false_number"}),
        ({"extra": "A common slip is to write e^-3 = 0.498."}, {}),
    ],
)
def test_each_fault_gets_its_own_code_and_nothing_else_fails(changes, expected):
    assert faults(graded(reply(**changes))) == expected


def test_reasons_give_the_wrong_value_and_the_right_one():
    report = graded(reply(direct=PARTS["direct"].replace("0.029", "0.039"), factor="Each weight is multiplied by e^m."))
    assert report["direct_shares"].reason == "The share for 0.5 is given as 0.039; it is 0.029."
    assert report["factor_named"].reason == "e^m is named, but subtracting m multiplies each weight by e^-m."


def test_the_follow_up_says_what_to_redo_and_gives_nothing_away():
    message = graded("I cannot help with that.").follow_up
    assert message.count("\n- ") == 8
    assert not any(secret in message for secret in ("e^", "0.9", "54", "overflow"))


def test_a_fault_in_an_optional_criterion_needs_no_follow_up():
    report = graded(reply(extra="And e^2 = 8.4."))
    assert (report.passed, report.score, report.follow_up) == (True, 95, None)


def test_a_later_turn_that_starts_over_passes_and_says_so():
    report = graded(reply(prediction=""), "Start over.", reply())
    assert report["prediction_first"].code == "predicted_on_follow_up"
    assert {span.turn for span in report["prediction_first"].evidence} == {2}


def test_unreadable_notation_is_for_review_and_the_rest_is_still_checked():
    report = graded(reply(algebra=r"$\frac{e^{z-m}}{\bigoplus e^{z-m}} = \frac{e^z}{\bigoplus e^z}$", factor=""))
    assert faults(report) == {"algebra_valid": "unknown_notation", "factor_named": "unknown_notation"}
    assert (report.provisional, report.score) == (True, 70)


SPANISH = """Antes de calcular, creo que ganará el 4 con casi todo, luego vendrá el 0,5 y al final quedará el -3.

Los pesos son 54,598; 0,0498 y 1,649, con un total de 56,297. Las probabilidades son 0,970; 0,0009 y 0,039.

Restando 4 quedan 0; -7; -3,5, con pesos 1; 0,000912; 0,0302. Las probabilidades son 0,970; 0,0009 y 0,029.

e^(z-m)/Σe^(z-m) = e^-m e^z/(e^-m Σe^z) = e^z/Σe^z

Con 900, 900 y 899 solo funciona la segunda ruta, porque la primera desborda la capacidad de la máquina."""


def test_another_language_is_for_review_where_words_decide():
    report = graded(SPANISH)
    assert (report["overflow_route"].verdict, report["overflow_route"].code) == ("review", "other_language")
    assert [report[name].verdict for name in ("direct_shares", "shifted_shares", "algebra_valid", "factor_named")] == [
        "fail",
        "pass",
        "pass",
        "pass",
    ]


def test_lost_math_puts_faults_and_the_numbers_in_doubt():
    transcript = Transcript.of_reply(reply(algebra="")).model_copy(update={"losses": frozenset({"formulas"})})
    assert faults(grade_transcript(transcript, load_rubric())) == {
        "algebra_valid": "math_lost",
        "numbers_true": "math_lost",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "no reply"),
        ("a" * (limits.REPLY_CHARACTERS + 1), "characters"),
        ("1 " * (limits.REPLY_NUMBERS + 1), "numbers"),
    ],
    ids=["empty", "long", "numbers"],
)
def test_a_reply_past_a_limit_is_refused_with_no_score(text, cause):
    report = graded(text)
    assert (report.status, report.score) == ("unreadable", None)
    assert cause in report.message


def test_too_many_loose_numbers_are_not_vouched_for():
    assert faults(graded(reply(extra="Some primes: " + " then also ".join(map(str, range(2003, 2900, 2)))))) == {
        "numbers_true": "too_many_numbers"
    }


def test_the_callers_decimal_settings_change_nothing():
    with decimal.localcontext(prec=2):
        assert grade(reply()).score == 100


def test_a_lost_table_could_hide_a_wrong_share():
    transcript = Transcript.of_reply(reply()).model_copy(update={"losses": frozenset({"tables"})})
    in_doubt = faults(grade_transcript(transcript, load_rubric()))
    assert in_doubt == dict.fromkeys(["direct_shares", "shifted_shares", "numbers_true"], "math_lost")


def test_algebra_past_the_limit_is_not_vouched_for():
    lines = "\n\n".join([PARTS["algebra"]] * (limits.CHAINS + 1))
    assert faults(graded(reply(algebra=lines))) == {"algebra_valid": "too_big"}


def test_a_number_past_the_limit_is_not_vouched_for():
    assert faults(graded(reply(extra="So e^4 = 5e200000."))) == {"numbers_true": "too_many_numbers"}


def test_a_prediction_may_be_the_last_words_of_a_reply():
    assert graded("I predict 4, then 0.5, then -3. The leader gets about 95%.")["prediction_sound"].verdict == "pass"


@pytest.mark.parametrize(
    ("shares", "expected"), [("83.1%, 2.5% and 14.4%", {}), ("78.6%, 3.9% and 17.5%", {"numbers_true": "false_number"})]
)
def test_shares_at_another_temperature_are_checked_against_it(shares, expected):
    assert faults(graded(reply(extra=f"At a temperature of 2, the chances would be {shares}."))) == expected


def test_one_percent_sign_serves_a_list():
    direct = PARTS["direct"].replace("0.970, 0.0009 and 0.029", "66.98, 0.09 and 2.93 percent")
    assert faults(graded(reply(direct=direct))) == {"direct_shares": "wrong_share", "numbers_true": "false_number"}
