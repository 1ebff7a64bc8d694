import errno
import os
import stat
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from grader.cli import main
from grader.cli.output import open_output, write_output
from grader.errors import GraderError


@pytest.fixture
def old(folder):
    folder({"grades.csv": "old"})
    return Path("grades.csv")


@pytest.mark.parametrize(
    ("failure", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), GraderError)]
)
def test_a_write_that_fails_leaves_the_old_file_and_no_litter(old, failure, raised):
    def write_half():
        with open_output(old) as write:
            write("new")
            raise failure

    with pytest.raises(raised):
        write_half()
    assert (old.read_text(), list(Path().iterdir())) == ("old", [old])


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_a_replaced_file_keeps_its_permissions_and_its_links(old):
    old.chmod(0o600)
    Path("link.csv").symlink_to(old)
    write_output(Path("link.csv"), "new")
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o600)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_device_is_written_to_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_output(tmp_path / "pipe", "new")
        assert reader.read() == "new"


def test_an_interrupted_or_failing_command_ends_with_one_line(run, monkeypatch, submissions):
    for failure, status, message in [
        (KeyboardInterrupt(), 130, "Interrupted."),
        (BrokenPipeError(), 141, ""),
        (PermissionError(errno.EACCES, "Permission denied", "a.md"), 2, "Error: a.md: Permission denied"),
    ]:

        def fail(_run, failure=failure):
            raise failure

        monkeypatch.setattr("grader.cli.grade_run.GradeRun.run", fail)
        result = run("grade", submissions / "good.md")
        assert (result.exit_code, result.stderr.strip()) == (status, message)


def test_the_entry_point_prepares_the_process_and_exits_with_the_commands_status(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["grader", "--version"])
    monkeypatch.setattr("grader.cli.gc", Mock())
    monkeypatch.setattr("os.environ", os.environ.copy())
    with pytest.raises(SystemExit, match="0"):
        main()
    assert capsys.readouterr().out.startswith("grader, version ")
    assert sys.stdout.errors == "backslashreplace"
