"""Buy what a run still lacks, live or in batches."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from grader.claude.client import connect
from grader.claude.errors import ApiError
from grader.claude.settings import Connection
from grader.evaluation.batched import BatchSampler
from grader.evaluation.live import LiveSampler
from grader.evaluation.plan import Sample
from grader.evaluation.run import Run

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


async def buy(
    run: Run,
    connection: Connection,
    *,
    in_batches: bool,
    concurrency: int,
    progress: Progress,
    on_done: Callable[[Sample], object] | None = None,
    notify: Callable[[str], object],
) -> None:
    async with connect(connection) as client:
        batcher = BatchSampler(run, client, notify=notify)
        try:
            if in_batches:
                await batcher.sample()
                return
            await batcher.collect()  # What an earlier --batch submitted is paid for.
            with progress("Sampling", len(run.outstanding())) as advance:

                def done(sample: Sample) -> None:
                    advance(1)
                    if on_done:
                        on_done(sample)

                await LiveSampler(run, client, on_done=done, notify=notify).sample(concurrency)
        except ApiError as error:
            raise ApiError(f"{error} The run stopped; {run.folder} keeps what it has, and can be resumed.") from None
