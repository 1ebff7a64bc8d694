"""`grader grade`."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.options import format_option, jobs_option, out_option, param_option, rubric_option

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("grade")
@click.argument(
    "paths", nargs=-1, metavar="[PATH... | -]", type=click.Path(exists=True, readable=False, allow_dash=True)
)
@rubric_option
@param_option
@format_option()
@out_option
@jobs_option
@click.option("--details", is_flag=True, help="Show the full report of each reply, not a line each.")
@click.option("--each-file", is_flag=True, help="One result a file, not one a student.")
@click.option("--out-dir", type=_FOLDER, help="Write grades.csv, report.html, feedback/ and canvas-import.csv here.")
@click.option("--gradebook", type=_FILE, help="Canvas's gradebook export: gives names, and who handed in nothing.")
@click.option("--assignment", metavar="TITLE|ID", help="The gradebook column to fill, if it has several.")
@click.option(
    "--marks",
    type=click.Choice(["score", "completion"]),
    help="Import the rubric's score, or full marks for any attempt.  [default: score]",
)
@click.option("--replace-marks", is_flag=True, help="Let the import change marks that are already in the gradebook.")
@click.option("--replace-excused", is_flag=True, help="Let the import give marks to excused (EX) students.")
@click.option("--overrides", type=_FILE, help="Your rulings.  [default: overrides.toml in --out-dir]")
@click.option("--save-fixtures", type=_FOLDER, help="Save each override of a verdict here, for `grader check`.")
def command(paths: tuple[str, ...], **options: Any) -> None:
    """Grade transcripts: files, folders, zips, JSON Lines of cases, or standard input.

    \b
    Examples:
      grader grade transcript.md
      grader grade --param 'scores=[2, -1, 1.5]' - < reply.txt
      grader grade cases.jsonl --format jsonl
      grader grade submissions.zip --gradebook export.csv --out-dir results

    Exit status: 0 all passed, 1 not all passed, 2 a wrong call or nothing could be graded.
    """
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Name a file, a folder or a zip, or give - and paste the conversation.")
    if not (options["gradebook"] and options["out_dir"]):
        for name in "assignment", "marks", "replace_marks", "replace_excused":
            if options[name]:
                flag = f"--{name.replace('_', '-')}"
                raise click.UsageError(f"{flag} is for the gradebook import, which needs --gradebook and --out-dir.")
    if options["each_file"] and options["gradebook"]:
        raise click.UsageError("--each-file cannot go with --gradebook, which has one row a student.")

    from grader.cli.grade_run import GradeRun

    raise SystemExit(GradeRun(paths or ("-",), **options).run())
