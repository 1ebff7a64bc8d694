"""Agreement with labelled cases, with 95% Wilson intervals. A `review` of a labelled pass or fail is a miss.

Run from the checkout: python -m benchmarks.accuracy CASES.jsonl...
"""

import argparse
import json
import subprocess

from benchmarks.measuring import GRADER, print_table
from grader.evaluation.intervals import Estimate


def rate(count: int, total: int) -> str:
    if not total:
        return "-"
    estimate = Estimate.wilson(count, total)
    return f"{count:,}/{total:,}, {estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def rates(counts: dict[str, int]) -> list[str]:
    return [
        rate(counts["matched"], counts["compared"]),
        rate(counts["false_passes"], counts["expected_fails"]),
        rate(counts["reviews"], counts["compared"]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="JSON Lines of labelled cases")
    done = subprocess.run([*GRADER, "check", "--format=json", *parser.parse_args().paths], capture_output=True)
    if done.returncode not in (0, 1) or not done.stdout:
        parser.error(done.stderr.decode())
    result = json.loads(done.stdout)
    cases = result["cases"]
    rows = [[name, *rates(counts)] for name, counts in result["criteria"].items()]
    rows.append(["all verdicts", *rates(result["overall"])])
    rows.append(["cases with every verdict right", rate(sum(case["matched"] for case in cases), len(cases)), "", ""])
    print_table(["criterion", "accuracy", "false passes of true fails", "review rate"], rows)
    if errors := sum(bool(case["error"]) for case in cases):
        print(f"{errors:,} of the cases could not be compared in full. Each is a miss in the last row.")


if __name__ == "__main__":
    main()
