"""The loopback server, and commands that can reach nothing else."""

import json
import os
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import cli
from tests.loopback import Loopback, isolated

SUBMISSIONS = Path(__file__).parents[2] / "fixtures" / "submissions"


def _reply(name):
    return json.loads((SUBMISSIONS / f"{name}-messages-api-response.json").read_bytes())["content"][-1]["text"]


GOOD = _reply("good")
FLAWED = _reply("flawed")
"""Scores 50: it fails prediction_first, algebra_valid and factor_named."""


def by_model(request):
    """`good` passes, `flawed` never does, and `mends` passes once it is sent back."""
    mended = request["model"] == "mends" and len(request["messages"]) > 1
    return FLAWED if request["model"] in ("flawed", "mends") and not mended else GOOD


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    environment = isolated(os.environ, tmp_path_factory.mktemp("no-profiles"))
    for name in os.environ.keys() - environment.keys():
        monkeypatch.delenv(name)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with Loopback(by_model) as loopback:
        yield loopback


def _invoke(command, server, *arguments, **options):
    arguments = [command, "--base-url", server.url, *map(str, arguments)]
    return CliRunner().invoke(cli, arguments, catch_exceptions=False, **options)


@pytest.fixture
def ask(server):
    return partial(_invoke, "ask", server)


@pytest.fixture
def evaluate(server):
    return partial(_invoke, "eval", server, "--jobs", 1)


@pytest.fixture
def run_dir(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def sample(evaluate, run_dir):
    """`grader eval` into `run_dir`, with JSON output unless the arguments say otherwise."""

    def sample(*arguments, models=("good",), samples=4):
        chosen = [word for model in models for word in ("--model", model)]
        return evaluate(*chosen, "--samples", samples, "--run-dir", run_dir, "--format", "json", *arguments)

    return sample


def summary_of(result, model=0):
    return json.loads(result.stdout)["models"][model]
