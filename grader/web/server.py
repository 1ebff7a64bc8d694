"""Listen on an address and serve the app."""

import socket

import uvicorn

from grader.errors import GraderError
from grader.rubric import Rubric
from grader.web.app import create_app
from grader.web.examples import example
from grader.web.lanes import answer
from grader.web.submissions import Submission


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise GraderError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def create_server(rubric: Rubric) -> uvicorn.Server:
    # One grade now, so that the first students do not wait for imports and templates.
    answer(Submission(example(rubric, passing=True)), rubric, "html")
    return uvicorn.Server(
        uvicorn.Config(create_app(rubric), log_level="warning", access_log=False, timeout_graceful_shutdown=3)
    )
