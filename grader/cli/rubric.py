"""`grader rubric list | show | validate`"""

import click

from grader.cli.options import chosen_rubric, param_option, rubric_option
from grader.cli.output import text_style, write_output


@click.group()
def command() -> None:
    """List, show and validate rubrics.

    \b
    Examples:
      grader rubric list
      grader rubric show scores-into-chances --param 'scores=[2, -1, 1.5]'
      grader rubric validate my-rubric.toml
    """


@command.command("list")
def list_rubrics() -> None:
    """List the bundled rubrics.

    \b
    Example:
      grader rubric list
    """
    from grader.catalog import bundled_rubrics, load_rubric
    from grader.reports.rubric_text import render_rubric_list

    write_output(None, render_rubric_list([load_rubric(name) for name in bundled_rubrics()]))


@command.command()
@click.argument("name", metavar="[NAME|PATH]", required=False)
@rubric_option
@param_option
def show(name: str | None, rubric_name: str | None, params: tuple[str, ...]) -> None:
    """Print a rubric's prompt, worked solution and criteria.

    \b
    Example:
      grader rubric show scores-into-chances --param 'scores=[2, -1, 1.5]'
    """
    from grader.reports.rubric_text import render_rubric

    if name and rubric_name:
        raise click.UsageError("Name the rubric once: as an argument, or with --rubric.")
    write_output(None, render_rubric(chosen_rubric(name or rubric_name, params), text_style()))


@command.command()
@click.argument("path")
@param_option
def validate(path: str, params: tuple[str, ...]) -> None:
    """Check a rubric file. A mistake is named with its field and what was expected, and the exit status is 2.

    \b
    Example:
      grader rubric validate my-rubric.toml
    """
    from grader.reports.rubric_text import summary
    from grader.reports.terminal import one_line

    write_output(None, one_line(f"{path} is valid: {summary(chosen_rubric(path, params))}.") + "\n")
