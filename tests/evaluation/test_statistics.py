import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import grade, limits, load_rubric
from grader.claude.result import Result
from grader.evaluation.intervals import Estimate
from grader.evaluation.variants import variant
from tests.claude.fixtures import FLAWED, GOOD
from tests.evaluation.tallying import summarise
from tests.loopback import REFUSAL


def with_review(text, criterion):
    report = grade(text)
    criteria = [
        each.model_copy(update={"verdict": "review"}) if each.id == criterion else each for each in report.criteria
    ]
    return Result.of(report, criteria=criteria)


# The expected values are those of statsmodels: `proportion_confint` and `confint_proportions_2indep`.
@pytest.mark.parametrize(
    ("count", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_intervals_match_statsmodels(count, total, interval):
    estimate = Estimate.wilson(count, total)
    assert (estimate.low, estimate.high) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("one", "other", "interval"),
    [((56, 70), (48, 80), (0.0524, 0.3339)), ((9, 10), (3, 10), (0.1705, 0.8090)), ((10, 10), (0, 20), (0.6791, 1))],
)
def test_differences_match_statsmodels(one, other, interval):
    difference = Estimate.wilson(*one).minus(Estimate.wilson(*other))
    assert (difference.low, difference.high) == pytest.approx(interval, abs=5e-5)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_an_interval_holds_its_rate_and_stays_within_0_and_1(passes, fails):
    estimate = Estimate.wilson(passes, max(passes + fails, 1))
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1


def test_review_is_neither_a_pass_nor_a_fail():
    results = [
        with_review(GOOD, "factor_named"),
        with_review(GOOD, "numbers_true"),
        with_review(FLAWED, "factor_named"),
    ]
    [model] = summarise(results, load_rubric()).models
    assert dict(model.final) == {"passed": 1, "failed": 1, "review": 1}
    assert dict(model.part("factor_named").final) == {"passed": 1, "failed": 0, "review": 2}
    assert (model.final.rate.value, model.pass_rate_of_received) == (1 / 2, 1 / 3)


def test_faults_are_counted_by_code_with_an_example():
    report = grade(FLAWED)
    [model] = summarise([Result.of(report)] * 3 + [Result.of(grade(GOOD))], load_rubric()).models
    [fault] = model.part("factor_named").faults
    assert (fault.code, fault.count, fault.example) == (report["factor_named"].code, 3, report["factor_named"].reason)


def test_latency_and_thinking_count_only_the_replies_that_have_them():
    report = grade(GOOD)
    results = [Result.of(report, seconds=seconds, thought=seconds > 15) for seconds in range(20, 0, -1)]
    [model] = summarise([*results, Result.of(report)], load_rubric()).models
    assert dict(model.latency) == {"median": 10, "p95": 19}
    assert dict(model.thinking) == {"thought": 5, "known": 20}


@pytest.mark.parametrize(("samples", "significant"), [(1, False), (10, True)])
def test_a_gap_is_significant_only_with_enough_samples(samples, significant):
    results = [Result.of(grade(GOOD), model="a"), Result.of(grade(FLAWED), model="b")] * samples
    differences = {each.criterion: each for each in summarise(results, load_rubric()).differences}
    assert (differences[None].value, differences[None].significant) == (1, significant)
    assert (differences["direct_shares"].value, differences["direct_shares"].significant) == (0, False)


@pytest.mark.parametrize(("minimum", "status"), [(0.75, 0), (0.76, 1)])
def test_the_gate_counts_refusals_against_a_model(sample, server, minimum, status):
    server.script.append(REFUSAL)
    result = sample("--min-pass-rate", minimum)
    assert result.exit_code == status
    assert ("good passed 3 of the 4 replies received" in result.stderr) == bool(status)


def test_every_model_must_meet_the_gate(sample):
    result = sample("--min-pass-rate", 0.5, models=["good", "flawed"])
    assert (result.exit_code, json.loads(result.stdout)["below_minimum"]) == (1, ["flawed"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(), st.integers(1, 10**6), st.integers(2, limits.SCORES))
def test_every_variant_still_poses_the_exercise(seed, number, length):
    rubric = load_rubric(params={"scores": list(range(length))})
    params = variant(rubric, seed, number)
    assert params == variant(rubric, seed, number)
    assert len(set(params["scores"])) == length
    assert max(params["scores"]) > 1
    assert min(params["large_scores"]) > 710
    assert load_rubric(rubric, params).params == params


def test_variants_differ_by_seed_and_move_the_leader():
    scores = [variant(load_rubric(), seed, number)["scores"] for seed in (0, 1) for number in range(50)]
    assert len(set(scores)) > 90
    assert {each.index(max(each)) for each in scores} == {0, 1, 2}
