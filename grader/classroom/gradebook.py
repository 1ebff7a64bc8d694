"""Read a Canvas gradebook export: who is enrolled, which assignments there are, and the marks so far."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader import limits
from grader.errors import GraderError
from grader.intake.text import decode

_HEADER = re.compile(r'^"?(?:Student|LastName) *"?([,;\t])', re.MULTILINE)
_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL)
_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
# Canvas writes two decimals, with the separators of the instructor's language.
_POINTS = re.compile(r"(?P<whole>\d{1,9}|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](?P<decimals>\d{1,2}))?")
_EXPORT_AGAIN = "Export it again from Canvas (Grades, Export) and use that file as it is."


class Assignment(NamedTuple):
    header: str
    column: int
    points_cell: str

    def points_possible(self) -> float:
        match = _POINTS.fullmatch(self.points_cell)
        points = float(re.sub(r"\D", "", match["whole"]) + f".{match['decimals'] or 0}") if match else 0
        if not points:
            raise GraderError(f"{self.header}: Points Possible: expected a number above 0, got {self.points_cell!r}")
        return points


class Enrolled(NamedTuple):
    name: str
    id: str
    aliases: frozenset[str]
    """What a file or folder of this student's might be called."""
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Gradebook:
    identity_headers: tuple[str, ...]
    """From the name to `Section`: the columns that an import has to start with."""
    assignments: tuple[Assignment, ...]
    students: dict[str, Enrolled]

    def assignment(self, wanted: str | None) -> Assignment:
        """By its title or Canvas id. It need not be named where there is only one."""
        found = [each for each in self.assignments if wanted is None or wanted.casefold() in _names_of(each)]
        if len(found) != 1:
            choices = "; ".join(each.header for each in found or self.assignments) or "it has none"
            got = f", got {wanted!r}" if wanted else ""
            raise GraderError(f"--assignment: expected the title or id of one in the gradebook ({choices}){got}")
        return found[0]

    def called(self, name: str) -> Enrolled | None:
        """The student whose id, login or full name this is, provided that it is nobody else's."""
        found = self._by_alias.get(_squashed(name), [])
        return found[0] if len(found) == 1 else None

    @cached_property
    def _by_alias(self) -> dict[str, list[Enrolled]]:
        found = defaultdict(list)
        for student in self.students.values():
            for alias in student.aliases:
                found[alias].append(student)
        return found


def read_gradebook(path: Path) -> Gradebook:
    try:
        return _parse(_table(path))
    except (GraderError, csv.Error) as error:
        raise GraderError(f"{path}: {str(error).rstrip('.')}. {_EXPORT_AGAIN}") from None


def _table(path: Path) -> list[list[str]]:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise GraderError(f"expected a gradebook of at most {limits.FILE_BYTES // limits.MEGABYTE} MB")
    if data.startswith(b"PK\x03\x04"):
        raise GraderError("expected a gradebook in CSV, not a zip or an Excel workbook")
    text = io.StringIO(decode(data), newline=None).read()
    header = _HEADER.search(text)
    if not header:
        raise GraderError("expected a gradebook in CSV, with a row that starts with Student, ID")
    rows = csv.reader(io.StringIO(text[header.start() :]), delimiter=header[1], skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def _parse(table: list[list[str]]) -> Gradebook:
    headers, *rows = table
    if "Section" not in headers or "ID" not in headers[: headers.index("Section")]:
        raise GraderError("expected the columns Student, ID and Section, in that order")
    identity = headers[: headers.index("Section") + 1]
    points: dict[int, str] = {}
    students: dict[str, Enrolled] = {}
    for row in rows:
        if row and row[0] == "Points Possible":
            points = dict(enumerate(row))
        elif any(row[: len(identity)]):  # Not an empty row, nor the one that says Manual Posting.
            student = _student(headers, row)
            if student.id in students:
                raise GraderError(f"expected one row for ID {student.id}, got two")
            students[student.id] = student
    assignments = tuple(
        Assignment(header, column, points.get(column, ""))
        for column, header in enumerate(headers)
        if _ASSIGNMENT.fullmatch(header) and not _TOTAL.search(header)
    )
    return Gradebook(tuple(identity), assignments, students)


def _student(headers: list[str], row: list[str]) -> Enrolled:
    # A cell out of place could hide an existing mark, which the import would then replace.
    if len(row) < len(headers) or any(row[len(headers) :]):
        raise GraderError(f"the row of {row[0]!r}: expected {len(headers)} cells, got {len(row)}")
    cells = dict(zip(headers, row, strict=False))
    name = ", ".join(row[: headers.index("ID")])
    if not cells["ID"].isdecimal():
        raise GraderError(f"the row of {name!r}: expected Canvas's number under ID, got {cells['ID']!r}")
    last, _, first = name.partition(",")
    login = cells.get("SIS Login ID", "")
    aliases = name, first + last, cells["ID"], cells.get("SIS User ID", ""), login, login.partition("@")[0]
    return Enrolled(name, cells["ID"], frozenset(filter(None, map(_squashed, aliases))), tuple(row))


def _names_of(assignment: Assignment) -> tuple[str, ...]:
    header = assignment.header.casefold()
    title, _, number = header.rpartition(" (")
    return header, title, number.removesuffix(")")


def _squashed(name: str) -> str:
    """Letters and digits alone, without accents or case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
