"""`grader ask`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.claude.settings import DEFAULT_MODEL, Asking, Connection
from grader.cli.asking import asking_options
from grader.cli.options import chosen_rubric, format_option, out_option, param_option, rubric_option
from grader.cli.output import notify, protect_inputs, text_style, write_output
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.claude.conversation import Conversation


@click.command("ask")
@click.option("--model", default=DEFAULT_MODEL, show_default=True, metavar="NAME", help="The model to ask.")
@asking_options(follow_ups=1)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Save the transcript: as JSON if the name ends in .json, else as Markdown.",
)
@rubric_option
@param_option
@format_option()
@out_option
def command(
    model: str,
    asking: Asking,
    connection: Connection,
    system_file: Path | None,
    save: Path | None,
    rubric_name: str | None,
    params: tuple[str, ...],
    output_format: str,
    out: Path | None,
) -> None:
    """Send the prompt to Claude, show the reply as it comes, and grade it. Needs ANTHROPIC_API_KEY.

    A reply that falls short is sent back, and the report shows the first try and the final grade.

    \b
    Examples:
      grader ask
      grader ask --model claude-haiku-5-5 --follow-ups 2 --save transcript.md

    Exit status: 0 passed, 1 did not pass, 2 a wrong call or no reply to grade.
    """
    import asyncio

    from grader.claude.ask import converse
    from grader.claude.conversation import Conversation
    from grader.reports.attempts import render_attempts
    from grader.reports.terminal import printable

    if save and out and save.resolve() == out.resolve():
        raise click.UsageError("--save and --out name the same file.")
    rubric = chosen_rubric(rubric_name, params)
    protect_inputs([save, out], [rubric_name, system_file])

    conversation = Conversation(model, rubric, asking, id=model)
    is_on_screen = output_format == "text" and not out

    def show(text: str) -> None:
        click.echo(printable(text), nl=False, err=not is_on_screen)

    try:
        asyncio.run(converse(conversation, connection, show))
        result = conversation.result()
        is_graded = result.first.status == "graded"
        if is_graded or (result.received and output_format != "text"):
            write_output(out, render_attempts(result, output_format, rubric, text_style(out)), output_format)
    finally:
        if save:  # Even after Ctrl-C.
            _save(conversation, save)

    if not is_graded:
        raise GraderError(f"{result.message} Nothing was graded.")
    if result.message and not is_on_screen:
        notify(f"The follow-up was not graded. {result.message}")
    raise SystemExit(0 if result.passed else 1)


def _save(conversation: "Conversation", path: Path) -> None:
    from grader.intake.saving import transcript_as_json, transcript_as_markdown

    transcript = conversation.transcript
    if not transcript.messages:
        return
    is_json = path.suffix.lower() == ".json"
    text = transcript_as_json(transcript, model=conversation.model) if is_json else transcript_as_markdown(transcript)
    write_output(path, text)
    notify(f"Saved the transcript to {path}.")
