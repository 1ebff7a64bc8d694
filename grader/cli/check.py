"""`grader check`."""

from pathlib import Path

import click

from grader.cli.options import chosen_rubric, format_option, jobs_option, out_option, param_option, rubric_option


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(exists=True, allow_dash=True))
@rubric_option
@param_option
@format_option()
@out_option
@jobs_option
def command(
    paths: tuple[str, ...],
    rubric_name: str | None,
    params: tuple[str, ...],
    output_format: str,
    out: Path | None,
    jobs: int | None,
) -> None:
    """Grade labelled cases and compare with their expected verdicts.

    A PATH is a file of JSON Lines, a TOML file of one case, a folder of either, or - for standard input.

    \b
    Examples:
      grader check fixtures/examples
      grader check cases.jsonl --rubric my-rubric.toml --format junit --out junit.xml

    Exit status: 0 all matched, 1 not all matched, 2 a wrong call or nothing could be compared.
    """
    from grader.cli.check_run import run_check
    from grader.cli.output import protect_inputs

    protect_inputs([out], [*paths, rubric_name])
    raise SystemExit(run_check(paths, chosen_rubric(rubric_name, params), output_format, out, jobs))
