"""Grade finished samples in other processes while the rest are awaited, which takes no processor."""

import os
import sys
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

from grader.bulk import map_in_order
from grader.evaluation.plan import Sample
from grader.evaluation.run import Run

Done = TypeVar("Done")

WORTHWHILE_SAMPLES = 100
_NICENESS = 5
_MOST_HELD = 2_000
"""Results wait in memory until sampling ends, so only this many are graded early."""


Stored = tuple[Sample, list[bytes]]


class HeadStart(Generic[Done]):
    def __init__(self, run: Run, work: Callable[[Stored], Done], pool: Executor) -> None:
        self._run, self._work, self._pool = run, work, pool
        self._early: dict[Sample, Future[Done]] = {}
        pool.submit(int)  # Starts the workers now, before there are threads and connections for them to inherit.

    def offer(self, sample: Sample) -> None:
        """Call this once nothing more will be stored for `sample`."""
        if len(self._early) < _MOST_HELD:
            self._early[sample] = self._pool.submit(_in_background, self._work, (sample, self._run.lines(sample)))

    def results(self) -> Generator[Done, None, None]:
        """For every sample of the run, in order."""
        plan, early = self._run.plan, self._early
        remaining = ((sample, self._run.lines(sample)) for sample in plan.each_sample() if sample not in early)
        late = map_in_order(self._work, remaining, executor=self._pool, jobs=None)
        for sample in plan.each_sample():
            yield early[sample].result() if sample in early else next(late)


def _in_background(work: Callable[[Stored], Done], stored: Stored) -> Done:  # pragma: no cover (runs in the workers)
    """Grading must not hold up the requests, whose latency is being measured."""
    if sys.platform != "win32":
        os.nice(max(_NICENESS - os.nice(0), 0))
    return work(stored)
