"""How long each way of using the grader takes: `--help`, the library, each file format, and a whole class.

Run from the checkout: python -m benchmarks.interfaces
"""

import argparse
import csv
from pathlib import Path
from statistics import median, quantiles
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measuring import (
    GRADER,
    SUBMISSIONS,
    Command,
    interleaved,
    library_calls,
    print_table,
    scratch_folder,
    take_replies,
)


def class_command(folder: Path, students: int) -> Command:
    """Write a Canvas download and its gradebook export, and give the command that grades them."""
    download, gradebook = folder / "submissions.zip", folder / "export.csv"
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Assignment 01 (7001)"],
        ["Points Possible", "", "", "", "", "100"],
    ]
    with ZipFile(download, "w", ZIP_DEFLATED) as archive:
        for number, reply in enumerate(take_replies(students), start=1):
            archive.writestr(f"student_{number}_{number}_transcript.md", reply)
            rows.append([f"Student {number}", str(number), "", "", "Section 01", ""])
    with gradebook.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return [*GRADER, "grade", download, "--gradebook", gradebook, "--out-dir", folder / "results"]


def print_commands(students: int, runs: int) -> None:
    with scratch_folder() as folder:
        commands = {
            "`grader --help`": [*GRADER, "--help"],
            **{f"`{path.name}`": [*GRADER, "grade", path] for path in sorted(SUBMISSIONS.glob("good*"))},
            f"a class of {students:,}": class_command(folder, students),
        }
        costs = interleaved(commands, runs)
        assert len(list(folder.glob("results/feedback/*.txt"))) == students
    print_table(["whole process", "time", "peak memory"], ([name, *cost.cells] for name, cost in costs.items()))


def print_library(calls: int, runs: int) -> None:
    processes = [library_calls(take_replies(1 + calls)) for _ in range(runs)]
    warm = [seconds for process in processes for seconds in process[1:]]
    times = {
        "import and first call": median(process[0] for process in processes),
        "later calls, median": median(warm),
        "later calls, 95th percentile": quantiles(warm, n=20)[-1],
    }
    print_table(["`grade(text)`", "time"], ([name, f"{seconds * 1000:.1f} ms"] for name, seconds in times.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=1000, help="students in the class, and library calls")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print_commands(options.replies, options.runs)
    print_library(options.replies, options.runs)


if __name__ == "__main__":
    main()
