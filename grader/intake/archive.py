"""Zip files, read in memory and under the limits. Nothing is ever unpacked to disk."""

import io
import lzma
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader import limits
from grader.errors import UnreadableError
from grader.intake.refusals import check_size

DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
"""What `zipfile` raises on damaged data."""

DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
"""Office, OpenDocument and Pages files are zips too. Each holds one of these."""

CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
ENCRYPTED = 0x1
UTF8_NAME = 0x800


@dataclass(frozen=True)
class Entry:
    """A file in a zip. Its bytes are unpacked only when asked for, so one bad entry does not stop the others."""

    archive: zipfile.ZipFile
    info: zipfile.ZipInfo

    @property
    def name(self) -> str:
        name = self.info.filename.replace("\\", "/")
        if self.info.flag_bits & UTF8_NAME:
            return name
        try:
            # macOS and Canvas write UTF-8 names without saying so.
            return name.encode("cp437").decode()
        except UnicodeError:
            return name

    @property
    def size(self) -> int:
        return self.info.file_size

    def read(self, limit: int = limits.FILE_BYTES) -> bytes:
        if self.info.flag_bits & ENCRYPTED:
            raise UnreadableError("The zip is locked with a password. Hand in the file without one.")
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The standard library unpacks the other methods with no bound on memory.
            raise UnreadableError("The zip uses an unusual kind of compression. Zip it again with the usual settings.")
        check_size(self.size, limit, "The unpacked file")
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.size + 1)
        except DAMAGE as error:
            raise _damaged(error) from None


def is_archive(source: bytes | Path) -> bool:
    """Whether this is a sound zip of files, as against a document that is stored as a zip."""
    try:
        with _open(source) as archive:
            return DOCUMENT_PARTS.isdisjoint(archive.namelist())
    except UnreadableError:
        return False


def entries(source: bytes | Path) -> list[Entry]:
    """The files in a zip, by name, without folders, hidden files and what macOS and Windows add."""
    archive = _open(source)
    infos = archive.infolist()
    if len(infos) > limits.ZIP_ENTRIES:
        raise UnreadableError(f"The zip holds {len(infos):,} entries; the limit is {limits.ZIP_ENTRIES:,}. Split it.")
    check_size(sum(info.file_size for info in infos), limits.ZIP_UNPACKED_BYTES, "The unpacked zip")
    found = (Entry(archive, info) for info in infos)
    return sorted((entry for entry in found if _is_content(entry.name)), key=lambda entry: entry.name)


def _open(source: bytes | Path) -> zipfile.ZipFile:
    check_size(len(source) if isinstance(source, bytes) else source.stat().st_size, limits.ZIP_BYTES, "The zip")
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except DAMAGE as error:
        raise _damaged(error) from None


def _is_content(name: str) -> bool:
    parts = PurePosixPath(name).parts
    hidden = any(part in CLUTTER or (part.startswith(".") and part != "..") for part in parts)
    return bool(parts) and not hidden and not name.endswith("/")


def _damaged(error: Exception) -> UnreadableError:
    return UnreadableError(f"The file is corrupt or cut short ({error}). Save or download it again.")
