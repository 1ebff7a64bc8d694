"""Where results and progress go. A file appears whole or not at all, and never in place of an input."""

import os
import shutil
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.reports.terminal import Style

Item = TypeVar("Item")


def protect_inputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before any work, an output that is an input or that replaces something in an input folder."""
    existing = [out for out in outputs if out and out.is_file()]
    for source in filter(None, inputs):
        for out in existing:
            if _is_within(out, source):
                raise GraderError(f"{out} is an input or lies in an input folder. Write the result elsewhere.")


def protect_folders(folders: Iterable[Path | None], inputs: Sequence[str]) -> None:
    for folder in filter(None, folders):
        for source in inputs:
            if _is_within(folder, source):
                raise GraderError(
                    f"{folder} is inside {source}, so the next run would grade it. Choose another folder."
                )


def _is_within(out: Path, source: str | Path) -> bool:
    try:
        identity = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
    except OSError:  # The name of a bundled rubric, say.
        return False
    places = out, *out.resolve().parents
    return any(place.exists() and os.path.samestat(place.stat(), identity) for place in places)


@contextmanager
def open_output(out: Path | None, output_format: str = "text") -> Iterator[Callable[[str], object]]:
    """A function that writes to `out`, or to standard output. All is UTF-8 but for text on a console."""
    if out:
        with _replacing(out) as file:
            yield file.write
    else:
        yield sys.stdout.write if output_format == "text" else lambda text: sys.stdout.buffer.write(_encode(text))
        sys.stdout.flush()


def write_output(out: Path | None, text: str, output_format: str = "text") -> None:
    with open_output(out, output_format) as write:
        write(text)


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")


@contextmanager
def _replacing(out: Path) -> Iterator[TextIO]:
    is_device = out.exists() and not out.is_file()
    target = out if is_device else out.resolve()
    draft = target if is_device else target.with_name(f".grader-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            yield file
        if not is_device:
            draft.replace(target)
    except OSError as error:
        raise GraderError(f"{out} was not written: {error.strerror or error}") from None
    finally:
        if not is_device:
            with suppress(OSError):
                draft.unlink()


def wants_colour(out: Path | None = None) -> bool:
    if out or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def text_width(out: Path | None = None) -> int:
    return min(shutil.get_terminal_size().columns, 120) if not out and sys.stdout.isatty() else 100


def text_style(out: Path | None = None) -> "Style":
    from grader.reports.terminal import Style

    return Style(wants_colour(out), text_width(out))


def notify(message: str) -> None:
    """Say something on standard error, apart from the result."""
    from grader.reports.terminal import printable

    click.echo(printable(message), err=True)


@contextmanager
def progress(label: str, total: int | None = None, *, hidden: bool = False) -> Iterator[Callable[[int], None]]:
    """A function that advances a bar on standard error. The bar shows only on a terminal."""
    hidden = hidden or not sys.stderr.isatty()
    with click.progressbar(count(), total, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield bar.update


@contextmanager
def tracked(
    results: Generator[Item, None, None], label: str, total: int | None, out: Path | None
) -> Iterator[Iterable[Item]]:
    """The results, counted on a progress bar. Leaving early stops the work that is still to come."""

    def counted() -> Generator[Item, None, None]:
        with progress(label, total, hidden=total == 1) as advance:
            for result in results:
                advance(1)
                yield result

    with closing(results), closing(counted()) as each:
        # Results that are bound for the same terminal wait until the bar is done.
        yield list(each) if not out and sys.stdout.isatty() else each
