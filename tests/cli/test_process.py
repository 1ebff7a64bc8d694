"""What only a process of its own can show: signals, pipes, consoles and what gets imported."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

from grader.cli import COMMANDS

GRADER = [sys.executable, "-m", "grader"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture
def many(tmp_path, case_line):
    path = tmp_path / "cases.jsonl"
    path.write_text(case_line("x") * 1_000)
    return [*GRADER, "grade", path, "--format", "jsonl", "--jobs", "2"]


def imported_by(*arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *GRADER[1:], *arguments], capture_output=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.decode().splitlines()}


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_help_has_an_example(run, command):
    assert f"  grader {' '.join(command)}" in run(*command, "--help").stdout.partition("Example")[2]


def test_an_unknown_command_is_a_wrong_call(run):
    assert run("grdae").exit_code == 2


def test_the_main_help_lists_every_command(run):
    listed = [line.split()[0] for line in run("--help").stdout.partition("Commands:\n")[2].splitlines()]
    assert set(COMMANDS) <= set(listed)


def test_help_loads_nothing_heavy():
    assert imported_by("grade", "--help") & {"click", "pydantic", "sympy"} == {"click"}


def test_one_case_loads_no_pool_and_no_other_formats_library(tmp_path, case_line):
    (tmp_path / "one.jsonl").write_text(case_line("x"))
    unneeded = {"anthropic", "bs4", "fastapi", "jinja2", "multiprocessing", "pdfplumber", "rich"}
    assert imported_by("grade", tmp_path / "one.jsonl") & {"pydantic", *unneeded} == {"pydantic"}


@posix_only
@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda process: process.stdout.close(), 141, b""),
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, b"Interrupted."),
        (lambda process: process.kill(), -9, b""),
    ],
    ids=["closed pipe", "Ctrl-C", "kill"],
)
def test_a_stopped_run_ends_cleanly_with_its_workers(many, stop, status, message):
    with subprocess.Popen(many, stdout=PIPE, stderr=PIPE, start_new_session=True) as process:
        for _ in range(50):
            process.stdout.readline()
        stop(process)
        # Standard error stays open for as long as any worker lives.
        assert (process.communicate(timeout=60)[1].strip(), process.returncode) == (message, status)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["grade", "good.md"], ["--help"]], ids=str)
def test_a_full_disk_is_one_line_of_error(submissions, arguments):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*GRADER, *arguments], cwd=submissions, stdout=full, stderr=PIPE)
    assert (result.returncode, result.stderr) == (2, b"Error: No space left on device\n")


@posix_only
def test_closed_standard_streams_are_no_obstacle(submissions):
    command = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *GRADER, "grade", submissions / "good.md"]
    assert subprocess.run(command).returncode == 0


@pytest.mark.parametrize(("output_format", "name"), [("text", rb"\u03a3.md"), ("csv", "Σ.md".encode())])
def test_a_legacy_console_gets_escapes_but_data_stays_utf8(tmp_path, good, output_format, name):
    (tmp_path / "Σ.md").write_text(good, encoding="utf-8")
    command = [*GRADER, "grade", tmp_path / "Σ.md", "--format", output_format]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0
    assert name in result.stdout


@posix_only
def test_a_terminal_gets_a_progress_bar_and_then_results_in_colour(submissions):
    screen, terminal = os.openpty()
    command = [*GRADER, "grade", submissions / "good.md", submissions / "flawed.md"]
    shown = b""
    with subprocess.Popen(
        command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    ):
        os.close(terminal)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert shown.index(b"2/2") < shown.index(b"\x1b[32m")
