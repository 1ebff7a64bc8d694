"""`grader serve`"""

from contextlib import suppress

import click

from grader.cli.options import chosen_rubric, param_option, rubric_option
from grader.cli.output import notify


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@rubric_option
@param_option
def command(host: str, port: int, rubric_name: str | None, params: tuple[str, ...]) -> None:
    """Serve the page where students check their own transcript, and POST /api/grade. Nothing is stored.

    \b
    Examples:
      grader serve
      grader serve --host 0.0.0.0 --port 8080 --param 'scores=[2, -1, 1.5]'
    """
    from grader.web.server import address_of, create_server, listen

    rubric = chosen_rubric(rubric_name, params)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        server = create_server(rubric)
        notify(f"Serving {rubric.title} at {address_of(listener)} (Ctrl-C stops it)")
        server.run([listener])
