"""Spread work over processes or any executor, keeping its order and reading only a little ahead."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from grader.errors import GraderError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is measured in bytes of input, so that a batch is some twenty replies or a single PDF.
_REPLY_BYTES = 2_000
_BATCH_BYTES = 20 * _REPLY_BYTES
_LOOK_AHEAD_BYTES = 1_000 * _REPLY_BYTES
_BATCHES_WORTH_A_POOL = 4


def map_in_order(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    executor: "Executor | None" = None,
    jobs: int | None = 1,
    size: Callable[[Item], int] = lambda _item: 0,
) -> Generator[Result, None, None]:
    """Like `Executor.map`, but lazy and in batches. `work` should return little: results are pickled."""
    jobs = jobs or _cores()
    if not executor and jobs == 1:
        yield from map(work, items)
        return
    batches = _batches(items, size)
    if executor:
        yield from _submit(work, batches, executor, jobs)
        return
    # The first batch runs here: a small job needs no pool, and forked workers start with everything imported.
    for batch, _ in islice(batches, 1):
        yield from map(work, batch)
    ahead = list(islice(batches, max(_BATCHES_WORTH_A_POOL, jobs)))
    if len(ahead) < _BATCHES_WORTH_A_POOL:
        yield from (work(item) for batch, _ in ahead for item in batch)
    else:
        with worker_pool(min(jobs, len(ahead))) as pool:
            yield from _submit(work, chain(ahead, batches), pool, jobs)


@contextmanager
def worker_pool(jobs: int | None) -> Iterator["Executor"]:
    """Processes that end with their parent, however it ends. None means one a core."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs or _cores(), initializer=_follow_parent)
    try:
        yield pool
    except BrokenProcessPool:
        raise GraderError("A worker process was killed, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 61)  # The most that a process pool may have on Windows.


def _batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[tuple[list[Item], int]]:
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += max(size(item), _REPLY_BYTES)
        if total >= _BATCH_BYTES:
            yield batch, total
            batch, total = [], 0
    if batch:
        yield batch, total


def _work_through(work: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [work(item) for item in batch]


def _submit(
    work: Callable[[Item], Result], batches: Iterable[tuple[list[Item], int]], executor: "Executor", jobs: int
) -> Iterator[Result]:
    pending: deque[tuple[Future[list[Result]], int]] = deque()
    try:
        for batch, size in batches:
            pending.append((executor.submit(_work_through, work, batch), size))
            while len(pending) > 2 * jobs and sum(size for _, size in pending) > _LOOK_AHEAD_BYTES:
                yield from pending.popleft()[0].result()
        while pending:
            yield from pending.popleft()[0].result()
    finally:
        for future, _ in pending:
            future.cancel()


def _follow_parent() -> None:  # pragma: no cover (runs in the workers)
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
