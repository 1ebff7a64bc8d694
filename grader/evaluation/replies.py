"""Where an evaluation's replies come from: a run folder or files. Each is read only when its turn comes."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

from grader.bulk.files import RawCase, cases_in, lines_in, lines_of, split_cases
from grader.claude.result import Result
from grader.errors import GraderError
from grader.evaluation.imported import result_of_line
from grader.evaluation.plan import Plan, Sample
from grader.evaluation.run import MANIFEST, Run, restore
from grader.rubric import Rubric


@dataclass(frozen=True)
class Replies:
    items: Iterable[Any]
    grade: Callable[[Any], Result]
    """Turns one of `items` into its result. Both can be sent to another process."""
    rubric: Rubric
    total: int | None = None
    settings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_run(cls, run: Run) -> Self:
        """Every sample of the plan, whether or not it has a reply."""
        items = ((sample, run.lines(sample)) for sample in run.plan.each_sample())
        settings = {name: value for name, value in run.plan.options.items() if name != "--rubric"}
        return cls(items, partial(_result_of_sample, run.plan, run.rubric), run.rubric, run.plan.size, settings)

    @classmethod
    def of_files(cls, paths: Sequence[str], rubric: Rubric) -> Self:
        """`-` is standard input."""
        return cls((line for path in paths for line in _lines(path)), partial(result_of_line, rubric=rubric), rubric)


def _result_of_sample(plan: Plan, rubric: Rubric, stored: tuple[Sample, list[bytes]]) -> Result:
    return restore(*stored, plan, rubric).result()


def _lines(path: str) -> Iterator[RawCase]:
    if path == "-":
        return split_cases("standard input", lines_of(sys.stdin.buffer))
    if (Path(path) / MANIFEST).is_file():
        raise GraderError(f"{path} holds a run, which is summarised alone: use --run-dir.")
    return cases_in(path) if Path(path).is_dir() else split_cases(path, lines_in(path))
