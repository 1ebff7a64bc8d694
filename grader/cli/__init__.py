"""The `grader` command. Each subcommand is a module that exposes `command` and is imported only when it is called."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from grader.errors import GraderError

COMMANDS = {
    "grade": "Grade transcripts: files, folders, zips, cases or standard input.",
    "ask": "Send the prompt to Claude and grade the reply.",
    "eval": "Sample many replies from one or more models, and compare them.",
    "check": "Grade labelled cases and compare with their expected verdicts.",
    "serve": "Serve the page where students check their own transcript.",
    "rubric": "List, show and validate rubrics.",
}

# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


class Failure(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Loads subcommands on demand, and turns every foreseeable failure into one line and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            if Path(name).exists():
                ctx.fail(f"No such command {name!r}. To grade it, run `grader grade {click.format_filename(name)}`.")
            if close := get_close_matches(name, COMMANDS, n=1):
                ctx.fail(f"No such command {name!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _clean_endings(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _clean_endings(ctx):
            return super().invoke(ctx)


@contextmanager
def _clean_endings(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except GraderError as error:
        from grader.reports.terminal import printable

        raise Failure(printable(str(error))) from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted.", err=True)
        ctx.exit(INTERRUPTED)
    except BrokenPipeError:
        ctx.exit(PIPE_CLOSED)
    except OSError as error:
        place = f"{click.format_filename(error.filename)}: " if error.filename else ""
        raise Failure(f"{place}{error.strerror or error}") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="your-turn-grader", prog_name="grader")
def cli() -> None:
    """Grade replies to the softmax "Your turn" prompt, with the quote that proves each verdict.

    \b
    Examples:
      grader grade transcript.md
      grader grade submissions.zip --gradebook export.csv --out-dir results

    Exit status: 0 all passed, 1 not all passed, 2 a wrong call or nothing could be graded.
    """


def main() -> None:
    _prepare_streams()
    # Importing sympy and pydantic makes many objects and no garbage, so collecting often only costs time.
    gc.set_threshold(500_000)
    # Looking for pydantic plugins reads every installed package's metadata, and one might log students' text.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        cli(prog_name="grader")
    finally:
        _drop_unwritable_output()
        gc.freeze()  # Spares the interpreter a last collection on its way out.


def _prepare_streams() -> None:
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # Closed by whoever started us.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+"))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A legacy Windows code page has no − or Σ.


def _drop_unwritable_output() -> None:
    """After a closed pipe or a full disk, Python would try once more at exit and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
