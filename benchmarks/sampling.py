"""How near `grader eval` comes to the ideal time, with the real SDK against the loopback server.

Run from the checkout: python -m benchmarks.sampling
"""

import argparse
import json
import os
import subprocess
import time
from statistics import median

from benchmarks.measuring import GRADER, print_table, scratch_folder, take_replies
from tests.loopback import Loopback, Say, isolated


def measure(samples: int, delay: float, concurrency: int) -> dict[str, float]:
    """Seconds. Start-up ends when the first request arrives."""
    replies, arrivals = take_replies(samples), []

    def answer(_request: dict) -> Say:
        arrivals.append(time.perf_counter())
        return Say(next(replies), delay=delay)

    with Loopback(answer) as server, scratch_folder() as empty, scratch_folder() as run_dir:
        options = {"model": "m", "samples": samples, "concurrency": concurrency, "run-dir": run_dir, "format": "json"}
        command = [*GRADER, "eval", f"--base-url={server.url}"]
        command += [f"--{name}={value}" for name, value in options.items()]
        started = time.perf_counter()
        done = subprocess.run(command, env=isolated(os.environ, empty), capture_output=True, check=True)
        ended = time.perf_counter()
    assert json.loads(done.stdout)["models"][0]["outcomes"]["graded"] == len(arrivals) == samples
    return {
        "start-up": arrivals[0] - started,
        "sampling": arrivals[-1] + delay - arrivals[0],
        "sampling, grading and exit": ended - arrivals[0],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--delay", type=float, default=0.2, help="seconds that each reply takes")
    parser.add_argument("--concurrency", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    ideal = options.samples * options.delay / options.concurrency
    runs = [measure(options.samples, options.delay, options.concurrency) for _ in range(options.runs)]
    rows = []
    for stage in runs[0]:
        seconds = median(run[stage] for run in runs)
        rows.append([stage, f"{seconds:.2f} s", "" if stage == "start-up" else f"{seconds / ideal:.2f}x"])
    print_table(["stage", "time", f"against the ideal {ideal:.2f} s"], rows)


if __name__ == "__main__":
    main()
