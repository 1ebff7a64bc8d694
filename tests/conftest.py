import json
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader import load_rubric
from grader.cli import cli
from grader.report import CriterionResult, Report
from grader.transcript import Span, Transcript

pytest_plugins = ["tests.claude.fixtures"]

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def run(monkeypatch):
    """Call the command in this process: `run("grade", path, input=...)`."""
    for name in "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)

    def invoke(*arguments, **options):
        return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, prog_name="grader", **options)

    return invoke


@pytest.fixture
def results(run):
    """The results of `grader grade ... --format jsonl`."""

    def grade(*arguments, **options):
        return list(map(json.loads, run("grade", *arguments, "--format", "jsonl", **options).stdout.splitlines()))

    return grade


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in an empty folder. Call it with `{path: text or bytes}` to put files there."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture(scope="session")
def rubric():
    return load_rubric()


@pytest.fixture(scope="session")
def submissions():
    return FIXTURES / "submissions"


@pytest.fixture(scope="session")
def good(submissions):
    """A transcript that scores 100."""
    return (submissions / "good.md").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def flawed(submissions):
    """A transcript that scores 50: it fails prediction_first, algebra_valid and factor_named."""
    return (submissions / "flawed.md").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def case_line(submissions):
    """A line of JSON Lines: the reply that scores 100, or the one that scores 50, with any other keys."""

    def line(id, reply="good", **keys):
        content = (submissions / f"{reply}-copy-button.md").read_text(encoding="utf-8")
        return json.dumps({"id": id, "messages": [{"role": "assistant", "content": content}], **keys}) + "\n"

    return line


@pytest.fixture(scope="session")
def report_with(rubric):
    """A report in which every criterion passes but those named: `report_with(algebra_valid="review")`."""

    def build(quote="the quote", id="reply.md", **verdicts):
        criteria = tuple(
            CriterionResult(
                id=each.id,
                title=each.title,
                verdict=verdicts.get(each.id, "pass"),
                code="some_code",
                reason=f"The reason for {each.id}.",
                evidence=(Span(turn=0, start=0, end=len(quote), quote=quote),),
                max_points=each.points,
                required=each.required,
                headline=each.headline,
                feedback=each.feedback if each.id in verdicts else "",
            )
            for each in rubric.criteria
        )
        return Report(id=id, params=rubric.params, criteria=criteria, transcript=Transcript.of_reply(quote))

    return build
