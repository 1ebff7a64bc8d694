"""The SDK, with a cap on waiting, and with every failure turned into a message that says what to do."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import anthropic
import httpx2
from pydantic import ValidationError

from grader.claude.errors import ApiError, FatalError, RejectedError
from grader.claude.reply import Reply
from grader.claude.settings import Connection

LONGEST_PAUSE_SECONDS = 60
"""The SDK would obey a `retry-after` of weeks. Past this, the request fails instead."""

_CONNECT_SECONDS = 5
_KEY_ADVICE = "Set ANTHROPIC_API_KEY to a key from the Claude Console."
_NO_KEY = f"No API key was found. {_KEY_ADVICE}"
_FATAL_ADVICE = {
    401: f"The API key was rejected. {_KEY_ADVICE}",
    402: "The account cannot pay for requests. Check its billing.",
    403: "The API key lacks permission for this request. Check its workspace and --model.",
    404: "The API does not know this model or address. Check --model, and any --base-url (leave out /v1).",
}


class Client:
    def __init__(self, sdk: anthropic.AsyncAnthropic, timeout: float) -> None:
        self.sdk = sdk
        self.timeout = timeout

    async def reply(self, request: dict[str, Any]) -> Reply:
        with explained(request["model"]):
            async with asyncio.timeout(self.timeout):
                response = await self.sdk.messages.with_raw_response.create(**request)
                return Reply.model_validate_json(await response.read())

    async def stream(self, request: dict[str, Any], show: Callable[[str], object]) -> Reply:
        """Like `reply`, showing the visible text as it arrives."""
        with explained(request["model"]):
            async with asyncio.timeout(self.timeout), self.sdk.messages.stream(**request) as stream:
                began = False
                async for event in stream:
                    began |= event.type == "message_start"
                    if event.type == "text":
                        show(event.text)
                    elif event.type == "message_stop" and began:
                        return Reply.model_validate(event.message.to_dict(mode="json", warnings=False))
        raise ApiError("The connection was lost before the reply ended. Try again.") if began else _not_the_api()


@asynccontextmanager
async def connect(connection: Connection) -> AsyncIterator[Client]:
    """A client with the SDK's own credentials. Nothing is sent until it is used."""
    try:
        sdk = anthropic.AsyncAnthropic(
            base_url=connection.base_url,
            max_retries=connection.retries,
            timeout=anthropic.Timeout(connection.timeout, connect=_CONNECT_SECONDS),
            middleware=[_refuse_long_pauses],
        )
    except anthropic.AnthropicError as error:
        raise FatalError(f"{_NO_KEY} The SDK could not load a profile either: {error}") from None
    except httpx2.InvalidURL as error:
        raise FatalError(f"--base-url is not an address: {error}.") from None
    async with sdk:
        _check_credentials(sdk)
        yield Client(sdk, connection.timeout)


def _check_credentials(sdk: anthropic.AsyncAnthropic) -> None:
    headers = {name.lower(): value for name, value in sdk.default_headers.items() if isinstance(value, str)}
    key = headers.get("authorization") or headers.get("x-api-key") or ""
    if not key and not sdk.credentials:
        raise FatalError(f"{_NO_KEY} To grade a pasted reply instead, use `grader grade`.")
    if not key.isascii():
        raise FatalError(f"The API key holds a character that no key has, such as a curly quote. {_KEY_ADVICE}")


async def _refuse_long_pauses(
    request: anthropic.APIRequest, call_next: anthropic.AsyncCallNext
) -> anthropic.AsyncAPIResponse[Any]:
    response = await call_next(request)
    if _pause(response.headers) > LONGEST_PAUSE_SECONDS:
        response.headers["x-should-retry"] = "false"
    return response


def _pause(headers: httpx2.Headers) -> float:
    """The seconds that a response asks the client to wait."""
    if date := parsedate_tz(headers.get("retry-after")):
        return mktime_tz(date) - time.time()
    for name, per_second in ("retry-after-ms", 1000), ("retry-after", 1):
        try:
            return float(headers[name]) / per_second
        except (KeyError, ValueError):
            continue
    return 0


@contextmanager
def explained(subject: str) -> Iterator[None]:
    """Turn whatever an SDK call about `subject`, a model or a batch, can raise into an ApiError."""
    try:
        yield
    except anthropic.APIStatusError as error:
        raise _status_error(error, subject) from None
    except (TimeoutError, anthropic.APITimeoutError):
        raise ApiError("The request timed out. Check the connection, or raise --timeout.") from None
    except anthropic.APIConnectionError as error:
        raise ApiError(f"{error.message.rstrip('.')}. Check the network and any --base-url.") from None
    except anthropic.CredentialsError as error:
        raise FatalError(f"The credentials cannot be loaded: {error}") from None
    except (ValidationError, json.JSONDecodeError, UnicodeDecodeError, anthropic.AnthropicError):
        raise _not_the_api() from None


def _not_the_api() -> ApiError:
    return ApiError("The answer is not from the Messages API. Check --base-url, and any proxy or sign-in page.")


def _status_error(error: anthropic.APIStatusError, subject: str) -> ApiError:
    status, response = error.status_code, error.response
    # Only the API's own wording is shown: any other body may be a whole web page.
    said = str(error.api_message or response.reason_phrase or "no reason given").rstrip(".")
    if response.is_success:
        return ApiError(f"The API broke off the reply ({said}). Try again.")
    answer = f"{subject}: HTTP {status} ({said})."
    if isinstance(error, anthropic.EnforcedSpendLimitReachedError):
        return FatalError(f"{answer} The account has reached its spending limit.")
    if status in _FATAL_ADVICE:
        return FatalError(f"{answer} {_FATAL_ADVICE[status]}")
    if status in (429, 529):
        cause = "The rate limit was reached." if status == 429 else "The API is overloaded."
        is_long = _pause(response.headers) > LONGEST_PAUSE_SECONDS
        wait = f" It asks for a pause of over {LONGEST_PAUSE_SECONDS} seconds." if is_long else ""
        return RejectedError(f"{answer} {cause}{wait} Try again later.")
    if status < 500:
        return RejectedError(f"{answer} The API rejected the request.")
    return ApiError(f"{answer} The server failed. Try again later.")
