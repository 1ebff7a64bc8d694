import subprocess
import sys

import pytest

from grader import grade
from tests.conftest import FIXTURES
from tests.intake.builders import read, reply

SUBMISSIONS = FIXTURES / "submissions"
SAMPLES = sorted([*SUBMISSIONS.glob("good*"), *SUBMISSIONS.glob("flawed*")])
FLAWS = {"prediction_first", "algebra_valid", "factor_named"}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_form_gets_the_verdicts_of_the_clean_text(path):
    report = grade(path.read_bytes())
    assert report.transcript.losses == ({"tables"} if "glued" in path.name else set())
    for criterion in report.criteria:
        right = "fail" if path.name.startswith("flawed") and criterion.id in FLAWS else "pass"
        assert criterion.verdict in ({right, "review"} if report.transcript.losses else {right}), criterion.id


@pytest.mark.parametrize(
    "form",
    ["canvas-text.html", "chatgpt-copy.txt", "claude-export.json", "exporter.md", "notebook.ipynb", "saved.html"],
)
def test_a_form_that_keeps_the_source_gives_the_very_text(form):
    assert (
        reply((SUBMISSIONS / f"good-{form}").read_bytes())
        == (SUBMISSIONS / "good-copy-button.md").read_text(encoding="utf-8").strip()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize("name", ["good-selectall-mathml.txt", "good-claude-code-log.jsonl", "good-saved.html"])
def test_encoding_and_line_endings_change_nothing(name, encoding, ending):
    text = (SUBMISSIONS / name).read_text(encoding="utf-8")
    assert read(text.replace("\n", ending).encode(encoding)) == read(text)


def test_windows_text_is_read():
    assert reply("7.3 × 10^390 – too big".encode("cp1252")) == "7.3 × 10^390 – too big"


@pytest.mark.parametrize("name", ["good-word.docx", "good-print.pdf", "good-saved.html", "good.md"])
@pytest.mark.parametrize("misleading", ["notes.txt", "notes.pdf", "notes.html"])
def test_content_tells_the_format(name, misleading):
    data = (SUBMISSIONS / name).read_bytes()
    assert read(data, name=misleading) == read(data, name=name)


def test_plain_text_loads_no_other_reader():
    code = (
        "import sys; from grader import load_rubric; from grader.intake import read_transcript;"
        "read_transcript(b'Claude: 95%', load_rubric()); print(*{'bs4', 'lxml', 'pdfminer'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


@pytest.mark.parametrize(
    ("name", "wrapping"),
    [
        ("good-messages-api.json", "```json\n{}\n```\n"),
        ("good-claude-code-log.jsonl", "// my chat\n{}"),
        ("good-labelled.txt", "```\n{}\n```"),
        ("good-claude-code-export.txt", "\x1b[1m{}\x1b[0m"),
    ],
)
def test_a_wrapping_around_the_whole_file_changes_nothing(name, wrapping):
    text = (SUBMISSIONS / name).read_text(encoding="utf-8")
    assert read(wrapping.format(text)) == read(text)
