"""The Message Batches API: half the price, with results within a day."""

import json
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import datetime
from typing import Any, cast

import anthropic

from grader.claude.client import Client, explained
from grader.claude.errors import FatalError
from grader.claude.reply import BatchResult
from grader.model import Model

MOST_REQUESTS = 100_000
MOST_BYTES = 256_000_000

Request = dict[str, Any]
"""A `custom_id` and the `params` of a message."""


class BatchStatus(Model):
    id: str
    processing_status: str
    created_at: datetime | None = None
    archived_at: datetime | None = None
    request_counts: dict[str, int]

    @property
    def ended(self) -> bool:
        return self.processing_status == "ended"

    @property
    def requests(self) -> int:
        return sum(self.request_counts.values())


class _Page(Model):
    data: list[BatchStatus]
    has_more: bool = False


def split(requests: Iterable[Request]) -> Iterator[list[Request]]:
    """Batches within the API's limits."""
    envelope = len(json.dumps({"requests": []}))
    batch: list[Request] = []
    size = envelope
    for request in requests:
        own = len(json.dumps(request)) + len(", ")  # No less than the SDK's more compact encoding.
        if batch and (len(batch) == MOST_REQUESTS or size + own > MOST_BYTES):
            yield batch
            batch, size = [], envelope
        batch.append(request)
        size += own
    if batch:
        yield batch


async def submit(client: Client, requests: list[Request]) -> str:
    """The new batch's id. After any ApiError but a RejectedError, the batch may exist all the same."""
    once = client.sdk.with_middleware(_retry_only_rejections)
    with explained("New batch"):
        response = await once.messages.batches.with_raw_response.create(requests=cast(Any, requests))
        return BatchStatus.model_validate_json(await response.read()).id


async def _retry_only_rejections(
    request: anthropic.APIRequest, call_next: anthropic.AsyncCallNext
) -> anthropic.AsyncAPIResponse[Any]:
    """The API has no idempotency key, so retrying a submission that did arrive would buy the batch twice."""
    with explained("New batch"):  # The SDK does not retry an ApiError.
        response = await call_next(request)
    if response.status_code == 404:
        raise FatalError("This server has no Message Batches API. Leave out --batch, or check --base-url.")
    if response.status_code not in (429, 529):
        response.headers["x-should-retry"] = "false"
    return response


async def status(client: Client, batch_id: str) -> BatchStatus:
    with explained(f"Batch {batch_id}"):
        response = await client.sdk.messages.batches.with_raw_response.retrieve(batch_id)
        return BatchStatus.model_validate_json(await response.read())


async def created_since(client: Client, moment: datetime) -> list[BatchStatus]:
    found: list[BatchStatus] = []
    with explained("List of batches"):
        while True:
            after = found[-1].id if found else anthropic.omit
            response = await client.sdk.messages.batches.with_raw_response.list(limit=1000, after_id=after)
            page = _Page.model_validate_json(await response.read())
            recent = [batch for batch in page.data if batch.created_at and batch.created_at >= moment]
            found += recent
            if not page.has_more or len(recent) < len(page.data):  # The newest come first.
                return found


async def results(client: Client, batch_id: str) -> AsyncIterator[BatchResult]:
    """In no particular order."""
    with explained(f"Batch {batch_id}"):
        async for result in await client.sdk.messages.batches.results(batch_id):
            yield BatchResult.model_validate(result.to_dict(mode="json", warnings=False))
