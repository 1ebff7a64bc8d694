"""Buy a run's outstanding samples in Message Batches, never submitting a request that is already in one."""

import asyncio
import hashlib
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from grader.claude import batches
from grader.claude.client import Client
from grader.claude.errors import ApiError, FatalError, RejectedError
from grader.evaluation.plan import Sample
from grader.evaluation.run import MANIFEST, Batch, Run

FIRST_POLL_SECONDS = 0.5
LONGEST_POLL_SECONDS = 60
_CLOCK_SKEW = timedelta(minutes=15)


class BatchSampler:
    def __init__(self, run: Run, client: Client, *, notify: Callable[[str], object]) -> None:
        self._run, self._client, self._notify = run, client, notify
        self._models = {_digest(model): model for model in run.plan.models}
        self._tried: set[str] = set()
        """The custom ids of this command's requests. One that fails waits for the next command."""

    async def sample(self) -> None:
        """A round of batches for the prompts, then one for each round of follow-ups."""
        await self.collect()
        while True:
            for requests in batches.split(self._untried()):
                await self._submit(requests)
            if not self._run.open_batches:
                return
            await self.collect()

    async def collect(self) -> None:
        """Wait for the open batches, and store their results."""
        while self._run.open_batches:
            batch = self._run.open_batches[0]
            try:
                if batch.id is None:
                    self._replace(batch, *await self._lookalikes(batch))
                else:
                    await self._collect(batch.id)
                    self._replace(batch, batch.model_copy(update={"collected": True}))
            except FatalError as error:
                raise FatalError(
                    f"{error} A batch can be reached only from the workspace that submitted it. To give it up and "
                    f"buy its samples again, remove it from {self._run.folder / MANIFEST}."
                ) from None

    def _untried(self) -> Iterator[batches.Request]:
        for sample in self._run.outstanding():
            custom_id = self._custom_id(sample)
            if custom_id not in self._tried:
                self._tried.add(custom_id)
                yield {"custom_id": custom_id, "params": self._run.conversation(sample).request()}

    async def _submit(self, requests: list[batches.Request]) -> None:
        # Stored first: if the answer never arrives, the next command looks for the batch and does not resubmit.
        batch = Batch(requests=len(requests), submitted_at=datetime.now(UTC))
        self._run.save(batches=(*self._run.manifest.batches, batch))
        try:
            batch_id = await batches.submit(self._client, requests)
        except RejectedError:
            self._replace(batch)
            raise
        except ApiError as error:
            raise ApiError(f"{error} The batch may have arrived; the next run will look for it first.") from None
        self._replace(batch, batch.model_copy(update={"id": batch_id}))
        self._notify(f"Submitted batch {batch_id} of {len(requests):,}.")

    async def _lookalikes(self, lost: Batch) -> list[Batch]:
        """The batches that could be this one. Only their results tell, and those of other runs are ignored."""
        known = {batch.id for batch in self._run.manifest.batches}
        recent = await batches.created_since(self._client, lost.submitted_at - _CLOCK_SKEW)
        found = [each.id for each in recent if each.requests == lost.requests and each.id not in known]
        self._notify(f"A submission was never confirmed. Batches that may be it: {', '.join(found) or 'none'}.")
        return [lost.model_copy(update={"id": batch_id}) for batch_id in found]

    async def _collect(self, batch_id: str) -> None:
        pause = FIRST_POLL_SECONDS
        while not (status := await batches.status(self._client, batch_id)).ended:
            if pause == FIRST_POLL_SECONDS:
                self._notify(f"Waiting for batch {batch_id}, up to a day. Ctrl-C is safe: the same command resumes.")
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_POLL_SECONDS)
        if status.archived_at:
            raise FatalError(f"Batch {batch_id}: its results are over 29 days old, and the API has deleted them.")
        async for result in batches.results(self._client, batch_id):
            if sample := self._sample_awaiting(result.custom_id):
                self._tried.add(result.custom_id)
                self._run.record(sample, self._run.conversation(sample), result.reply or result.failure)

    def _replace(self, old: Batch, *new: Batch) -> None:
        self._run.save(batches=(*(batch for batch in self._run.manifest.batches if batch is not old), *new))

    def _custom_id(self, sample: Sample) -> str:
        """Of the message that is due."""
        return f"{self._run.manifest.token}-{_digest(sample.model)}-{sample.number}-{self._run.turns[sample]}"

    def _sample_awaiting(self, custom_id: str) -> Sample | None:
        """None for another run's result, or for one that was stored before a collection broke off."""
        match = re.fullmatch(rf"{self._run.manifest.token}-(\w+)-(\d+)-\d+", custom_id)
        sample = Sample(self._models[match[1]], int(match[2])) if match else None
        return sample if sample and custom_id == self._custom_id(sample) else None


def _digest(model: str) -> str:
    """A custom id has room for 64 letters, digits, hyphens and underscores; a model's name may not fit."""
    return hashlib.sha256(model.encode()).hexdigest()[:12]
