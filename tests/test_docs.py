"""The docs' examples run as shown, and their tables and links keep up with the code."""

import ast
import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from grader import ParsedReply, Report, limits
from grader.cli import cli

ROOT = Path(__file__).parent.parent
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "fixtures" / "README.md", *DOCS]
VERDICTS = ("pass", "fail", "review")


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def blocks(page, language):
    return [token.content for token in tokens_of(page) if token.type == "fence" and token.info == language]


def rows(page):
    lines = (line for line in text_of(page).splitlines() if line.startswith("|"))
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def links(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    targets = (child.attrGet("href") or child.attrGet("src") for child in inline)
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    tokens = tokens_of(page)
    headings = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def sessions():
    for block in blocks("README.md", "console"):
        command, _, shown = block.replace("\\\n", "").partition("\n")
        arguments = shlex.split(command)[2:]
        yield pytest.param(arguments, shown, id=" ".join(arguments[:2]))


def reason_codes():
    """Each (code, verdict) that the source writes out, as `Finding(verdict, code, ...)` or with those keywords."""
    for file in [*(ROOT / "grader" / "checks").rglob("*.py"), ROOT / "grader" / "grading.py"]:
        for node in ast.walk(ast.parse(text_of(file))):
            if isinstance(node, ast.Call):
                values = [*node.args, *(keyword.value for keyword in node.keywords)]
                match values:
                    case [ast.Constant(verdict), ast.Constant(code), *_] if verdict in VERDICTS:
                        yield code, verdict


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name in "examples", "submissions":
        shutil.copytree(ROOT / "fixtures" / name, tmp_path / "fixtures" / name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize(("arguments", "shown"), list(sessions()))
def test_readme_command_prints_what_is_shown(run, arguments, shown):
    printed = run(*arguments).output
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), (
        printed
    )


@pytest.mark.usefixtures("checkout")
def test_readme_first_command_ends_in_full_marks(run):
    last_step = blocks("README.md", "sh")[0].split("&&")[-1]
    result = run(*shlex.split(last_step)[1:])
    assert result.exit_code == 0
    assert "Score 100/100" in result.stdout


def test_readme_test_command_is_the_one_that_ci_runs():
    assert blocks("README.md", "sh")[1] in text_of(".ci/run")


def test_readme_commands_that_block_or_need_a_key_are_valid_calls():
    lines = [line for block in blocks("README.md", "sh") for line in block.splitlines() if line.startswith("grader ")]
    assert lines
    for _, name, *arguments in map(shlex.split, lines):
        assert not cli.get_command(click.Context(cli), name).make_context(name, arguments).args


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_python_examples_give_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


def test_limits_page_gives_every_limit_with_its_value():
    actual = {
        name: f"{value // limits.MEGABYTE:,} MB" if name.endswith("_BYTES") else f"{value:,}"
        for name, value in vars(limits).items()
        if name.isupper() and name != "MEGABYTE"
    }
    assert {name: value for name, value, *_ in rows("docs/limits.md") if name.isupper()} == actual


def test_criteria_page_lists_every_reason_code_with_its_verdict():
    listed = {(row[1], row[2]) for row in rows("docs/criteria.md") if row[2:] and row[2] in VERDICTS}
    picked_at_run_time = {
        ("false_link", "fail"),
        ("false_identity", "fail"),
        ("unknown_notation", "review"),
        ("too_big", "review"),
    }
    assert listed == set(reason_codes()) | picked_at_run_time


def test_criteria_page_agrees_with_the_rubric(rubric):
    listed = [row[:3] for row in rows("docs/criteria.md") if row[1].isdigit()]
    assert listed == [[each.id, str(each.points), "yes" if each.required else "no"] for each in rubric.criteria]


@pytest.mark.parametrize("model", [Report, ParsedReply])
def test_library_page_names_every_field(model):
    page = text_of("docs/library.md")
    assert [name for name in [*model.model_fields, *model.model_computed_fields] if f"`{name}`" not in page] == []


def test_readme_links_to_every_page_of_the_docs():
    assert {f"docs/{page.name}" for page in DOCS} <= set(links("README.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_lead_somewhere(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not resolves(link)] == []


def test_architecture_page_names_only_files_that_exist():
    paths = re.findall(r"`((?:grader|tests)/[\w./-]*)`", text_of("docs/architecture.md"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
