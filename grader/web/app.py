"""The routes: the page at `/`, grading at `POST /api/grade`, and its description at `/openapi.json`."""

from importlib.metadata import version
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import ClientDisconnect

from grader.catalog import load_rubric
from grader.errors import RubricError
from grader.model import Model
from grader.report import Report
from grader.rubric import Rubric
from grader.web.exercise import exercise_of
from grader.web.lanes import Format, Lanes
from grader.web.pages import render_bad_link, render_page
from grader.web.submissions import TOO_LARGE, GradeRequest, read_submission

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_MEDIA_TYPES = {"json": "application/json", "html": "text/html"}


class Problem(Model):
    detail: str


def create_app(served: Rubric) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(title="grader", version=version("your-turn-grader"), docs_url=None, redoc_url=None)
    lanes = Lanes()

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    def page(request: Request) -> Response:
        try:
            return HTMLResponse(render_page(exercise_of(request.query_params, served)), headers=_HEADERS)
        except RubricError as error:
            return HTMLResponse(render_bad_link(served, str(error)), 400, _HEADERS)

    @app.post(
        "/api/grade",
        operation_id="grade",
        response_model=Report,
        response_description="The result. What cannot be graded has a status, a message and no score.",
        responses={
            413: {"model": Problem, "description": TOO_LARGE},
            422: {"model": Problem, "description": "The request, the rubric's name or a parameter is not valid."},
            503: {"model": Problem, "description": "Reading the file took too long."},
        },
        openapi_extra=_describe_request(served),
    )
    async def grade(
        request: Request,
        output_format: Annotated[Format, Query(alias="format", description="html is the page's own view.")] = "json",
    ) -> Response:
        """Grade one reply or conversation. Nothing is stored."""
        try:
            submission = await read_submission(request)
            query = {**request.query_params, **({"rubric": submission.rubric} if submission.rubric else {})}
            rubric = load_rubric(exercise_of(query, served), submission.params)
        except RubricError as error:
            raise HTTPException(422, str(error)) from None
        except ClientDisconnect:
            raise HTTPException(400, "The request was cut off.") from None
        body = await lanes.answer(submission, rubric, output_format)
        return Response(body, headers=_HEADERS, media_type=_MEDIA_TYPES[output_format])

    return app


def _describe_request(served: Rubric) -> dict[str, Any]:
    """FastAPI cannot infer a body that comes in three forms, nor parameters that the rubric names."""
    text, file = {"type": "string"}, {"type": "string", "format": "binary"}
    query = dict.fromkeys(served.params, "Numbers with commas between them.") | {"rubric": "A bundled rubric's name."}
    schemas = {
        "application/json": GradeRequest.model_json_schema(),
        "multipart/form-data": {"type": "object", "properties": {"file": file, "text": text}},
        "text/plain": text,
        "application/octet-stream": file,
    }
    return {
        "parameters": [{"name": name, "in": "query", "description": query[name], "schema": text} for name in query],
        "requestBody": {"required": True, "content": {kind: {"schema": schemas[kind]} for kind in schemas}},
    }
