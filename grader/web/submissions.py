"""What a request hands in: JSON, a form, or a file as the whole body."""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple, Self

from fastapi import HTTPException, Request
from pydantic import Field, ValidationError, model_validator
from starlette.datastructures import QueryParams, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from grader import limits
from grader.catalog import Params
from grader.intake.cases import Case
from grader.model import Model, describe_invalid

TOO_LARGE = f"That is over the limit of {limits.REQUEST_BYTES // limits.MEGABYTE} MB. Send only this chat, as text."


class GradeRequest(Model):
    """Either `text` or `messages`."""

    id: str = Field("", description="Comes back in the result.")
    text: str | None = Field(None, description="A reply or a whole chat, as text, Markdown or HTML.")
    messages: list[dict[str, Any]] | None = Field(None, description="A conversation: objects with role and content.")
    params: dict[str, Any] = Field({}, description="Other numbers.", examples=[{"scores": [2, -1, 1.5]}])
    rubric: str | None = Field(None, description="The name of a bundled rubric.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.text is None) == (self.messages is None):
            raise ValueError("expected either text or messages")
        return self


class Submission(NamedTuple):
    source: str | bytes | Case
    name: str = ""
    params: Params | None = None
    rubric: str | None = None


class _FormInMemory(MultiPartParser):
    spool_max_size = limits.REQUEST_BYTES  # By default, an upload of over a megabyte goes to disk.


async def read_submission(request: Request) -> Submission:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return await _from_form(request)
    body = b"".join([chunk async for chunk in _within_limit(request)])
    # curl gives a file's bytes this type too, so the type alone does not make a form.
    if media_type == "application/x-www-form-urlencoded" and body.startswith(b"text="):
        return Submission(QueryParams(body)["text"])
    return _from_json(body) if media_type == "application/json" else Submission(body)


async def _within_limit(request: Request) -> AsyncGenerator[bytes, None]:
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        raise HTTPException(413, TOO_LARGE)
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limits.REQUEST_BYTES:
            raise HTTPException(413, TOO_LARGE)
        yield chunk


def _from_json(body: bytes) -> Submission:
    try:
        asked = GradeRequest.model_validate_json(body)
        source = Case.model_validate({"id": asked.id, "messages": asked.messages}) if asked.text is None else asked.text
    except ValidationError as error:
        raise HTTPException(422, describe_invalid(error)) from None
    return Submission(source, asked.id, asked.params, asked.rubric)


async def _from_form(request: Request) -> Submission:
    parser = _FormInMemory(request.headers, _within_limit(request), max_files=1, max_part_size=limits.REQUEST_BYTES)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(422, f"The form cannot be read: {error.message}") from None
    try:
        part = form.get("file", form.get("text"))
        if isinstance(part, UploadFile):
            return Submission(await part.read(), part.filename or "")
        if part is None:
            raise HTTPException(422, "expected a form with a field named file or text")
        return Submission(part)
    finally:
        await form.close()
