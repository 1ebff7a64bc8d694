"""Buy a run's outstanding samples, a bounded number at a time."""

import asyncio
import time
from collections.abc import Callable

from grader.claude.client import Client
from grader.claude.errors import ApiError, FatalError
from grader.evaluation.plan import Sample
from grader.evaluation.run import Run

GRACE_SECONDS = 20
"""How long a run that is stopping waits for the replies on their way, which are paid for."""

FAILURES_IN_A_ROW = 20
"""With this many, beyond those that were on their way together, the API is taken to be down."""


class LiveSampler:
    def __init__(
        self, run: Run, client: Client, *, on_done: Callable[[Sample], object], notify: Callable[[str], object]
    ) -> None:
        self._run, self._client, self._on_done, self._notify = run, client, on_done, notify
        self._waiting = iter(run.outstanding())
        self._stopping = False
        self._failures_in_a_row = 0

    async def sample(self, concurrency: int) -> None:
        """A failed sample is stored as such. Only what would fail them all is raised."""
        patience = concurrency + FAILURES_IN_A_ROW
        workers = [asyncio.create_task(self._work(patience)) for _ in range(concurrency)]
        try:
            done, _ = await asyncio.wait(workers, return_when=asyncio.FIRST_EXCEPTION)
            for worker in done:
                worker.result()
        finally:
            await self._wind_down(workers)
        if next(self._waiting, None):
            self._notify(f"Stopped early: {patience} requests in a row failed.")

    async def _work(self, patience: int) -> None:
        while not self._stopping and (sample := next(self._waiting, None)):
            await self._converse(sample)
            self._on_done(sample)
            self._stopping |= self._failures_in_a_row >= patience

    async def _converse(self, sample: Sample) -> None:
        conversation = self._run.conversation(sample)
        while conversation.due and not self._stopping:
            started = time.perf_counter()
            try:
                reply = await self._client.reply(conversation.request())
            except FatalError:
                self._stopping = True
                raise
            except ApiError as error:
                self._failures_in_a_row += 1
                self._run.record(sample, conversation, str(error))
                return
            self._failures_in_a_row = 0
            self._run.record(sample, conversation, reply, time.perf_counter() - started)

    async def _wind_down(self, workers: list[asyncio.Task[None]]) -> None:
        self._stopping = True
        try:
            _, busy = await asyncio.wait(workers, timeout=0.5)
            if busy:
                self._notify(
                    f"\nStopping. Waiting {GRACE_SECONDS} s at most for replies on their way; Ctrl-C drops them."
                )
                await asyncio.wait(busy, timeout=GRACE_SECONDS)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
