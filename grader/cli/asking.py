"""The options that `ask` and `eval` share: what to ask of Claude, and how to reach it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from grader.claude.settings import EFFORTS, Asking, Connection


def _check_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not url.lower().startswith(("http://", "https://")):
        raise click.BadParameter(f"expected an address that starts with http:// or https://, got {url!r}")
    return url


def _system_prompt(text: str | None, file: Path | None) -> str | None:
    from grader.intake.text import decode

    if text and file:
        raise click.UsageError("Give --system or --system-file, not both.")
    return (decode(file.read_bytes()).replace("\r\n", "\n") if file else text or "").strip() or None


def asking_options(*, follow_ups: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add the options to a command, which receives them as `asking`, `connection` and `system_file` (an input)."""
    options = [
        click.option(
            "--follow-ups",
            type=click.IntRange(min=0),
            default=follow_ups,
            show_default=True,
            metavar="N",
            help="How many times a reply that falls short is sent back.",
        ),
        click.option("--system", metavar="TEXT", help="A system prompt."),
        click.option(
            "--system-file",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="A file that holds the system prompt.",
        ),
        click.option("--effort", type=click.Choice(EFFORTS), help="How hard the model works.  [default: its own]"),
        click.option(
            "--max-tokens",
            type=click.IntRange(min=1),
            default=Asking.max_tokens,
            show_default=True,
            metavar="N",
            help="The longest reply, thinking included.",
        ),
        click.option("--base-url", metavar="URL", callback=_check_url, help="Another server of the Messages API."),
        click.option(
            "--retries",
            type=click.IntRange(min=0),
            default=Connection.retries,
            show_default=True,
            metavar="N",
            help="Further attempts after a rate limit, an overload or a lost connection.",
        ),
        click.option(
            "--timeout",
            type=click.FloatRange(min=0, min_open=True, max=86_400),
            default=Connection.timeout,
            show_default=True,
            metavar="SECONDS",
            help="The longest wait for one reply, retries included.",
        ),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def grouped(**given: Any) -> None:
            system = _system_prompt(given.pop("system"), given["system_file"])
            asking = Asking(system, given.pop("effort"), given.pop("max_tokens"), given.pop("follow_ups"))
            connection = Connection(given.pop("base_url"), given.pop("retries"), given.pop("timeout"))
            command(asking=asking, connection=connection, **given)

        for option in reversed(options):
            option(grouped)
        return grouped

    return decorate
