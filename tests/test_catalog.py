import pytest

from grader.catalog import bundled_rubrics, load_rubric, parse_params
from grader.errors import RubricError
from grader.solution import solve

EXTENDS = 'extends = "scores-into-chances"\n'


def test_the_default_prompt_is_the_films():
    assert load_rubric().prompt == (
        "Take the scores [4, -3, 0.5]. Before computing anything, predict the order of the three chances and roughly "
        "what share the leader gets. Then compute the weights by hand with e^x, divide by the total, and write the "
        "three shares. Now subtract the biggest score from all three and do it again. Show me, in one line of algebra, "
        "why the two answers must be identical. Finally: for scores [900, 900, 899], explain which of the two routes a "
        "computer can actually run, and why."
    )


@pytest.mark.parametrize("name", bundled_rubrics())
def test_bundled_rubrics_are_out_of_100(name):
    assert load_rubric(name).max_score == 100


def test_right_values_follow_the_parameters():
    solution = solve(load_rubric(params=parse_params(["scores=1, −2, 3"])))
    assert solution.shifted.scores == (-2, -5, 0)
    assert [round(float(share), 4) for share in solution.direct.shares] == [0.1185, 0.0059, 0.8756]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("title = ", "expected a readable TOML file"),
        ('extends = "mine.toml"', "extending itself"),
        ('extends = "nothing"', "expected a rubric file or one of"),
        (EXTENDS + "version = 2", "version: Input should be 1, got 2"),
        (EXTENDS + "colour = 2", "colour: Extra inputs"),
        (EXTENDS + 'prompt = "Take {numbers}"', "prompt: expected a placeholder among scores, large_scores"),
        (EXTENDS + '[routes.large]\nscores = "huge"', "routes.large.scores: expected one of"),
        (EXTENDS + '[routes.direct]\nsubtract = "max"', "routes.direct.subtract"),
        (EXTENDS + '[routes.shifted]\nscores = "large_scores"', "routes.shifted.scores"),
        (
            EXTENDS + '[[criteria]]\nid = "factor_named"\npoints = "many"',
            "criteria[0].points: Input should be a valid number",
        ),
        (EXTENDS + '[[criteria]]\nid = "factor_named"\npoints = 0', "add up to more than 0"),
        (EXTENDS + '[[criteria]]\nid = "factor_named"\n' * 2, "criteria[1].id"),
        (EXTENDS + '[[criteria]]\nid = "factor_named"\ncheck = "style"', "criteria[0].check: expected one of"),
        (EXTENDS + '[[criteria]]\nid = "direct_shares"\nsettings = {route = "scenic"}', "criteria[0].settings.route"),
    ],
)
def test_a_bad_rubric_gets_the_field_and_what_was_expected(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(RubricError) as raised:
        load_rubric(tmp_path / "mine.toml")
    assert complaint in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rubric_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "mine.toml").write_text(EXTENDS + 'title = "Café"', encoding=encoding, newline="\r\n")
    assert load_rubric(tmp_path / "mine.toml").title == "Café"


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("scores", "a name and a list"),
        ("scores=[a]", "a name and a list"),
        ("score=[1, 2]", "expected one of"),
        ("scores=[1]", "at least 2"),
        ("scores=[1, nan]", "finite"),
    ],
)
def test_a_bad_parameter_gets_what_was_expected(option, complaint):
    with pytest.raises(RubricError, match=complaint):
        load_rubric(params=parse_params([option]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title =\u00a0'a'", "no-break space"),
        ("\r\ntitle = \u201ca\u201d", "left double quotation mark"),
        ("", "empty"),
    ],
)
def test_a_mistake_that_cannot_be_seen_is_named(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_bytes(text.encode())
    with pytest.raises(RubricError, match=cause):
        load_rubric(path)
