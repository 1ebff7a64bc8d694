import csv
import io
from xml.etree import ElementTree

from grader import grade, load_rubric
from grader.claude.result import Result
from grader.reports.evaluation import Examples
from grader.reports.evaluation_text import render_evaluation_text
from grader.reports.terminal import Style
from tests.claude.fixtures import FLAWED, GOOD, json_lines
from tests.evaluation.tallying import summarise
from tests.loopback import REFUSAL, Fail, Say


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_text_says_how_often_where_and_whether_the_gap_is_real(sample, server):
    server.script += [REFUSAL, Say(FLAWED, thinking="Hm.")]
    arguments = "--format", "text", "--follow-ups", 1, "--concurrency", 1, "--min-pass-rate", 0.95
    lines = squeezed(sample(*arguments, models=["good", "mends"], samples=10).stdout)
    assert {
        "Pass rate, first try (95% interval) good mends",
        "Whole exercise 100% (70-100) 9/9 0% (0-28) 0/10",
        "Whole exercise 100% (70-100) 9/9 100% (72-100) 10/10",
        "Mean score, of 100 100.0 50.0",
        "Refused (not in the rates) 1 -",
        "Thought first (weakens a prediction) 0 of 10 1 of 10",
        "Where mends fails, first try",
        "good minus mends, first try: +100.0 (+59.2 to +100.0), more than chance explains",
        "good minus mends, after follow-up: +0.0 (-29.9 to +27.8), could be chance",
        "FAIL good passed 9 of the 10 replies received (90.0%); the minimum is 95.0%.",
    } <= set(lines)
    assert any(line.startswith(f"10 factor_named: {grade(FLAWED)['factor_named'].code}.") for line in lines)


def test_many_models_are_laid_out_within_the_width_and_their_names_stay_text():
    results = [Result.of(grade(GOOD), model=f"\x1b[2Jmodel-number-{number}") for number in range(6)]
    text = render_evaluation_text(summarise(results, load_rubric()), Style(width=80))
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text


def test_one_failure_in_many_is_not_shown_as_100_percent():
    results = [Result.of(grade(GOOD))] * 299 + [Result.of(grade(FLAWED))]
    assert "Whole exercise 99.7% (98-99.9) 299/300" in squeezed(
        render_evaluation_text(summarise(results, load_rubric()))
    )


def test_csv_has_rates_then_differences(sample):
    output = sample("--format", "csv", models=["=good", "flawed"]).stdout.removeprefix("\ufeff")
    rows = {(row["model"], row["compared_with"], row["criterion"]): row for row in csv.DictReader(io.StringIO(output))}
    good = rows["'=good", "", "overall"]
    assert (good["passed"], good["pass_rate"], good["low"], good["output_tokens"]) == ("4", "1.0", "0.5101", "2000")
    assert rows["flawed", "", "factor_named"]["commonest_faults"].endswith("(4)")
    assert rows["'=good", "flawed", "factor_named"]["significant"] == "yes"


def test_jsonl_has_every_sample_of_the_run_in_order_after_a_resume_too(sample, server):
    server.script.append(Fail(400))
    before = json_lines(sample("--format", "jsonl", "--concurrency", 1, samples=2).stdout)
    after = json_lines(sample("--format", "jsonl", samples=2).stdout)
    assert [(each["id"], each["status"], each["score"]) for each in before + after] == [
        ("good/1", "incomplete", None),
        ("good/2", "graded", 100),
        ("good/1", "graded", 100),
        ("good/2", "graded", 100),
    ]


def test_junit_has_a_test_for_each_model(sample, server):
    server.script.append(Fail(400))
    arguments = "--format", "junit", "--concurrency", 1, "--min-pass-rate", 0.5
    suite = ElementTree.fromstring(sample(*arguments, models=["unlucky", "flawed", "good"]).stdout)
    problems = {case.get("name"): [child.tag for child in case] for case in suite.iter("testcase")}
    assert problems == {"unlucky": ["error"], "flawed": ["failure"], "good": []}


def test_html_leads_to_the_replies(sample):
    page = sample("--format", "html", models=["good", "flawed"], samples=2).stdout
    assert "good/1" in page
    assert "flawed/2" in page


def test_examples_are_bounded_but_keep_a_late_rare_fault():
    examples, common, rare = Examples(), Result.of(grade(GOOD)), Result.of(grade(FLAWED))
    for result in [common] * 1000 + [rare]:
        examples.offer(result)
    assert examples.results == [common] * 100 + [rare]
