"""How time and memory grow with the number of replies, and time with the length of one.

Run from the checkout: python -m benchmarks.growth
"""

import argparse
from statistics import mean

from benchmarks.measuring import (
    confirm_graded,
    grade_command,
    interleaved,
    library_calls,
    print_table,
    run,
    scratch_folder,
    take_replies,
    varied_replies,
    write_cases,
)

LONGER = 10


def print_counts(small: int, large: int, runs: int) -> None:
    with scratch_folder() as folder:
        run(grade_command(write_cases(folder / "warm-up.jsonl", take_replies(min(small, 200)))))
        files = {count: write_cases(folder / f"{count}.jsonl", take_replies(count)) for count in (small, large)}
        costs = interleaved({f"{count:,}": grade_command(path) for count, path in files.items()}, runs, warm_up=False)
        for count, path in files.items():
            confirm_graded(path, count)
    base = costs[f"{small:,}"].seconds
    rows = ([count, *cost.cells, f"{cost.seconds / base:.1f}x"] for count, cost in costs.items())
    print_table(["replies", "time", "peak memory a process", "time ratio"], rows)
    if large > (distinct := len(varied_replies())):
        print(f"Replies recur past the first {distinct:,}, so these times show growth, not speed on new replies.\n")


def print_lengths(long_replies: int) -> None:
    """The same text, as separate replies and joined in tens, so that nothing repeats inside a long reply."""
    first, *usual = take_replies(1 + long_replies * LONGER)
    long = ["\n\n".join(usual[start : start + LONGER]) for start in range(0, len(usual), LONGER)]
    groups = {"usual": usual, f"{LONGER} joined": long}
    times = {name: mean(library_calls([first, *replies])[1:]) for name, replies in groups.items()}
    rows = (
        [name, f"{mean(map(len, groups[name])):,.0f}", f"{seconds * 1000:.1f} ms", f"{seconds / times['usual']:.1f}x"]
        for name, seconds in times.items()
    )
    print_table(["reply", "mean characters", "mean time", "time ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    parser.add_argument("--long-replies", type=int, default=100)
    parser.add_argument("--runs", type=int, default=1, help="of each number of replies")
    options = parser.parse_args()
    print_counts(options.small, options.large, options.runs)
    print_lengths(options.long_replies)


if __name__ == "__main__":
    main()
