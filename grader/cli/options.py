"""The options that mean the same in every command."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from grader.rubric import Rubric

Command = TypeVar("Command", bound=Callable[..., Any])

FORMATS = ("text", "json", "jsonl", "csv", "html", "junit")
_FORMAT_OF_SUFFIX = {".json": "json", ".jsonl": "jsonl", ".csv": "csv", ".html": "html", ".xml": "junit"}
_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".xls", ".xlsx")

rubric_option = click.option(
    "--rubric",
    "rubric_name",
    metavar="NAME|PATH",
    help="A bundled rubric or a TOML file.  [default: scores-into-chances]",
)
param_option = click.option(
    "--param",
    "params",
    metavar="NAME=LIST",
    multiple=True,
    help="Other numbers for the exercise, as in 'scores=[2, -1, 1.5]'. May be repeated.",
)
out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    is_eager=True,  # --format looks at it.
    callback=lambda _context, _option, path: None if str(path) in ("-", "/dev/stdout") else path,
    help="Write the result to this file, not to standard output.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes grade at once.  [default: one a core]",
)


def format_option(choices: Sequence[str] = FORMATS) -> Callable[[Command], Command]:
    def or_from_suffix(context: click.Context, _option: click.Parameter, chosen: str | None) -> str:
        out = context.params.get("out")
        suffix = out.suffix.lower() if isinstance(out, Path) else ""
        if suffix in _DOCUMENT_SUFFIXES and not chosen:
            raise click.UsageError(f"--out: a {suffix} file cannot be written. The formats are {', '.join(choices)}.")
        implied = _FORMAT_OF_SUFFIX.get(suffix)
        return chosen or (implied if implied and implied in choices else "text")

    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices),
        callback=or_from_suffix,
        help="The form of the result.  [default: by the extension of --out, else text]",
    )


def chosen_rubric(rubric_name: str | None, params: Sequence[str] = ()) -> "Rubric":
    from grader.catalog import DEFAULT_RUBRIC, load_rubric, parse_params

    return load_rubric(rubric_name or DEFAULT_RUBRIC, parse_params(params))
