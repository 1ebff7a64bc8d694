import re
from pathlib import Path

from grader import grade, load_rubric
from grader.checks import CHECKS

GUIDE = Path(__file__).parents[2] / "docs" / "rubrics.md"


def guide_examples(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)


def test_list_names_each_bundled_rubric(run):
    lines = run("rubric", "list").stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [["scores-into-chances", "8"], ["scores-into-chances-light", "4"]]


def test_show_prints_the_prompt_the_solution_and_the_criteria(run, rubric):
    shown = run("rubric", "show", "scores-into-chances").stdout
    assert rubric.prompt in shown
    assert {"0.9698", "0.0009", "0.0293", "0.4223", "0.1554", "56.2967", "0.0183156,"} <= set(shown.split())
    assert all(criterion.id in shown for criterion in rubric.criteria)


def test_show_works_the_solution_for_other_scores(run):
    shown = run("rubric", "show", "--param", "scores=[2, -1, 1.5]").stdout
    assert "Take the scores [2, -1, 1.5]." in shown
    assert {"0.6037", "0.0301", "0.3662"} <= set(shown.split())


def test_the_light_rubric_shares_the_prompt(rubric):
    assert load_rubric("scores-into-chances-light").prompt == rubric.prompt


def test_validate_names_the_file_the_field_and_what_was_expected(run, folder):
    folder({"mine.toml": 'extends = "scores-into-chances"\n[[criteria]]\nid = "factor_named"\npoints = "ten"\n'})
    result = run("rubric", "validate", "mine.toml")
    assert result.exit_code == 2
    assert "mine.toml: criteria[0].points: Input should be a valid number, got 'ten'" in result.stderr


def test_the_guides_rubric_is_valid(run, folder):
    folder({"week-3.toml": guide_examples("toml")[0]})
    assert run("rubric", "validate", "week-3.toml").stdout == "week-3.toml is valid: 4 criteria, 10 points.\n"


def test_the_guides_new_kind_of_check_works(folder, good, monkeypatch):
    module = {}
    exec(guide_examples("python")[0], module)
    monkeypatch.setitem(CHECKS, "total_shown", module["TotalShown"])
    folder({"totals.toml": guide_examples("toml")[-1]})
    assert grade(good, rubric="totals.toml")["direct_total"].evidence[0].quote == "56.297"
    assert grade("The shares are 0.9698, 0.0009, 0.0293.", rubric="totals.toml")["direct_total"].code == "no_total"


def test_show_takes_the_rubric_option_of_the_other_commands(run):
    light = "scores-into-chances-light"
    assert light in run("rubric", "show", "--rubric", light).stdout
    assert "once" in run("rubric", "show", light, "--rubric", light).stderr
