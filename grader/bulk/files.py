"""Find files, and cut those that hold cases into single cases without reading them whole."""

import codecs
import os
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json

from grader import limits
from grader.errors import UnreadableError
from grader.intake.cases import Case, is_case, parse_case
from grader.intake.text import decode
from grader.model import describe_invalid

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_LINES_TO_PROBE = 5


class RawCase(NamedTuple):
    """A case that is not yet parsed, which is work for the process that grades it."""

    place: str
    data: bytes | None
    """None when it is over the limit."""
    is_toml: bool = False

    @property
    def id(self) -> str:
        """What to call it if it does not parse: its own id if that much can be read, else its place."""
        with suppress(ValueError, TypeError, KeyError):
            return str(from_json(self.data or b"")["id"])
        return self.place

    @property
    def size(self) -> int:
        return len(self.data or b"")

    def parse(self) -> Case:
        if self.data is None:
            raise UnreadableError(f"This case is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")
        if not self.is_toml:
            return parse_case(decode(self.data))
        try:
            return Case.model_validate({"id": self.place} | tomllib.loads(decode(self.data)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UnreadableError(f"This is not a case: expected TOML: {error}") from None
        except ValidationError as error:
            raise UnreadableError(f"This is not a case: {describe_invalid(error)}") from None


def files_under(folder: str) -> Iterator[str]:
    """Every file, in a stable order, without hidden ones and what operating systems and Word leave behind."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$")) or entry.name in _CLUTTER:
            continue
        if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
            yield from files_under(entry.path)
        else:  # Even what cannot be read, so that it gets a message.
            yield entry.path


def cases_in(path: str) -> Iterator[RawCase]:
    """The cases in a file, or in those files under a folder that hold cases."""
    if Path(path).is_dir():
        for file in files_under(path):
            if Path(file).is_file() and holds_cases(file, lines_in(file)):
                yield from cases_in(file)
    elif Path(path).is_file() and not _is_toml(path) and not holds_cases(path, lines_in(path)):
        raise UnreadableError(f"{path}: expected cases: JSON Lines with `id` and `messages`, or a .toml file of one")
    else:
        yield from split_cases(path, lines_in(path))


def printable_path(path: str) -> str:
    """A name on disk need not be valid Unicode, but JSON must be."""
    return os.fsencode(path).decode(errors="replace")


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """A line that is over the limit comes in several pieces."""
    return iter(partial(stream.readline, limits.FILE_BYTES + 1), b"")


def lines_in(path: str) -> Iterator[bytes]:
    with Path(path).open("rb") as file:
        yield from lines_of(file)


def holds_cases(name: str, lines: Iterable[bytes]) -> bool:
    if _is_toml(name):
        return any(_trimmed(line).startswith((b"[[messages]]", b"[expected]")) for line in _splittable(lines))
    # One torn line at the top of a .jsonl file does not make the others any less cases.
    probed = _LINES_TO_PROBE if name.lower().endswith(JSON_LINES_SUFFIXES) else 1
    starts = islice(filter(None, map(_trimmed, _splittable(lines))), probed)
    return any(line.startswith(b"{") and is_case(decode(line)) for line in starts)


def split_cases(name: str, lines: Iterable[bytes]) -> Iterator[RawCase]:
    name = printable_path(name)
    if _is_toml(name):
        yield RawCase(name, join_within_limit(lines), is_toml=True)
        return
    pieces = _splittable(lines)
    for number, line in enumerate(pieces, start=1):
        if len(line) > limits.FILE_BYTES:
            next((piece for piece in chain([line], pieces) if piece.endswith((b"\n", b"\r"))), None)
            yield RawCase(f"{name}:{number}", None)
        elif _trimmed(line):
            yield RawCase(f"{name}:{number}", line)


def join_within_limit(lines: Iterable[bytes]) -> bytes | None:
    joined = bytearray()
    for line in lines:
        joined += line
        if len(joined) > limits.FILE_BYTES:
            return None
    return bytes(joined)


def _trimmed(line: bytes) -> bytes:
    return line.removeprefix(codecs.BOM_UTF8).strip()


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def _splittable(lines: Iterable[bytes]) -> Iterator[bytes]:
    """UTF-16, which PowerShell's `>` writes, cannot be cut at newline bytes until it is recoded."""
    rest = iter(lines)
    first = next(rest, b"")
    lines = chain([first], rest)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        whole = join_within_limit(lines)
        if whole is None:
            raise UnreadableError("This file is UTF-16, and too large to recode. Save it as UTF-8.")
        lines = [decode(whole).encode()]
    return chain.from_iterable(line.splitlines(keepends=True) for line in lines)
