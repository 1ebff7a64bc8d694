"""Full grading beside Inspect AI and promptfoo, which check a single regex. promptfoo runs if it is on PATH.

Run from the checkout: python -m benchmarks.peer --inspect-python PYTHON
"""

import argparse
import json
import shutil
from pathlib import Path

from benchmarks.measuring import (
    SUBJECTS,
    Command,
    Cost,
    confirm_graded,
    grade_command,
    interleaved,
    print_table,
    scratch_folder,
    take_replies,
    write_cases,
)

LEADING_SHARE, REGEX = "0.9698", r"(0\.9698)"
PROMPTFOO_SETTINGS = [
    "PROMPTFOO_DISABLE_TELEMETRY=1",
    "PROMPTFOO_DISABLE_UPDATE=1",
    "PROMPTFOO_DISABLE_DEBUG_LOG=1",
    # A reply that fails the regex is a result, not an error.
    "PROMPTFOO_FAILED_TEST_EXIT_CODE=0",
    # It posts one event even with telemetry off. That must neither be sent nor count against it.
    "NODE_OPTIONS=--import=data:text/javascript,globalThis.fetch=async()=>Response.json({})",
]


def promptfoo_command(folder: Path, count: int) -> Command:
    config = {
        "prompts": ["Your turn"],
        "providers": ["echo"],
        "defaultTest": {"assert": [{"type": "regex", "value": REGEX}]},
        "tests": [{"providerOutput": reply, "vars": {"id": id}} for id, reply in enumerate(take_replies(count))],
    }
    (path := folder / "promptfoo.json").write_text(json.dumps(config))
    options = ["--no-cache", "--no-write", "--no-share", "--no-table", "--no-progress-bar", "--max-concurrency=100"]
    program = ["env", *PROMPTFOO_SETTINGS, f"PROMPTFOO_CONFIG_DIR={folder}", "promptfoo"]
    return [*program, "eval", "--config", path, "--output", folder / "promptfoo.jsonl", *options]


def measure(count: int, inspect_python: str, runs: int) -> dict[str, Cost]:
    with scratch_folder() as folder:
        cases = write_cases(folder / "cases.jsonl", take_replies(count))
        commands = {
            "grader": grade_command(cases),
            "Inspect AI": [inspect_python, SUBJECTS / "inspect_regex.py", cases, REGEX, LEADING_SHARE, folder / "logs"],
        }
        if shutil.which("promptfoo"):
            commands["promptfoo"] = promptfoo_command(folder, count)
        costs = interleaved(commands, runs)
        confirm_graded(cases, count)
        if "promptfoo" in commands:
            results = (folder / "promptfoo.jsonl").read_bytes().splitlines()
            assert sum(bool(json.loads(line)["gradingResult"]) for line in results) == count
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--inspect-python",
        required=True,
        help="an interpreter with inspect-ai and without the grader, whose plugin would slow Inspect's start",
    )
    parser.add_argument("--replies", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    rows = []
    for count in 1, options.replies:
        costs = measure(count, options.inspect_python, options.runs)
        for tool, cost in costs.items():
            rows.append([tool, f"{count:,}", *cost.cells, f"{cost.seconds / costs['grader'].seconds:.1f}x"])
    print_table(["tool", "replies", "time", "peak memory", "time against grader"], rows)


if __name__ == "__main__":
    main()
