"""What the benchmarks share: varied replies, timed processes and Markdown tables."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

FIXTURES = Path(__file__).parents[1] / "fixtures"
SUBMISSIONS = FIXTURES / "submissions"
SUBJECTS = Path(__file__).with_name("subjects")
GRADER = [sys.executable, "-m", "grader"]
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024

Command = Sequence[str | Path]


@cache
def varied_replies() -> tuple[str, ...]:
    """Each distinct first reply to the default prompt, in a fixed order that mixes the fixture files."""
    paths = sorted((FIXTURES / "replies").glob("*.jsonl"))
    cases = (json.loads(line) for path in paths for line in path.read_bytes().splitlines())
    replies = sorted({case["messages"][0]["content"] for case in cases if not case.get("params")})
    random.Random(0).shuffle(replies)
    return tuple(replies)


def take_replies(count: int) -> Iterator[str]:
    """None recurs until all have been used."""
    return islice(cycle(varied_replies()), count)


def write_cases(path: Path, replies: Iterable[str]) -> Path:
    with path.open("w") as file:
        for number, reply in enumerate(replies):
            print(json.dumps({"id": str(number), "messages": [{"role": "assistant", "content": reply}]}), file=file)
    return path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Peak resident memory of the largest process, be it the command or one of its workers."""

    @property
    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f} s", f"{self.megabytes:.0f} MB"


def run(command: Command) -> Cost:
    """Time a whole process. Exit status 1 is allowed: it means that some reply did not pass."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        errors.seek(0)
        complaint = errors.read().decode(errors="replace")
    if os.waitstatus_to_exitcode(status) not in (0, 1) or "Traceback" in complaint:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{complaint}")
    return Cost(seconds, usage.ru_maxrss * MAXRSS_BYTES / 1e6)


def interleaved(commands: Mapping[str, Command], runs: int, *, warm_up: bool = True) -> dict[str, Cost]:
    """Median time and highest peak of each command. They take turns, so a busy spell falls on all alike."""
    if warm_up:  # Compiles bytecode and fills the file cache.
        for command in commands.values():
            run(command)
    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: Cost(median(each[name].seconds for each in rounds), max(each[name].megabytes for each in rounds))
        for name in commands
    }


def grade_command(cases: Path) -> Command:
    return [*GRADER, "grade", cases, "--format=jsonl", "--out", cases.with_suffix(".results")]


def confirm_graded(cases: Path, count: int) -> None:
    """A refusal is quick, so a time counts only if `grade_command` graded every reply."""
    with cases.with_suffix(".results").open("rb") as results:
        assert sum(json.loads(line)["status"] == "graded" for line in results) == count


def library_calls(replies: Iterable[str]) -> list[float]:
    """Seconds for each `grade(reply)` in a new process. The first includes the import."""
    with scratch_folder() as folder:
        texts, times = folder / "replies.json", folder / "seconds.json"
        texts.write_text(json.dumps(list(replies)))
        run([sys.executable, SUBJECTS / "library.py", texts, times])
        return json.loads(times.read_text())


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'---:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)
