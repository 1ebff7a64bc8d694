"""Turn the paths on the command line into work: one submission a student, and streams of cases."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import tee
from pathlib import Path, PurePath, PurePosixPath
from typing import BinaryIO, NamedTuple

from grader import limits
from grader.bulk.files import (
    JSON_LINES_SUFFIXES,
    RawCase,
    files_under,
    holds_cases,
    join_within_limit,
    lines_in,
    lines_of,
    printable_path,
    split_cases,
)
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Student
from grader.classroom.students import canvas_student, identify
from grader.classroom.submission import File, Submission
from grader.errors import UnreadableError
from grader.intake.refusals import check_size

STANDARD_INPUT = "-"
_DATA_EXPORT_ENTRY = "conversations.json"
_CANVAS_TEST_STUDENT = "Student, Test"


class Located(NamedTuple):
    """A file that is not yet read."""

    id: str
    read: Callable[[], bytes]
    student: Student | None = None

    def load(self) -> File:
        name = printable_path(self.id)
        try:
            return File(name, self.read())
        except UnreadableError as error:
            return File(name, problem=str(error))
        except OSError as error:
            return File(name, problem=f"The file cannot be opened: {error.strerror}.")


@dataclass
class _Pile:
    """The files of one student."""

    student: Student | None
    files: list[Located] = field(default_factory=list)
    aliases: set[str] = field(default_factory=set)

    def load(self) -> Submission:
        return Submission(self.student, tuple(file.load() for file in self.files), tuple(sorted(self.aliases)))


Found = Located | Iterator[RawCase]


class Inputs:
    """Listed up front, so that a student's files can be brought together, and read only as they are graded."""

    def __init__(
        self, paths: Sequence[str], stdin: BinaryIO, gradebook: Gradebook | None = None, *, each_file: bool = False
    ) -> None:
        found = list(_find(paths, stdin))
        self._work = _pile_up(found, gradebook, each_file)
        self.total = len(self._work) if all(isinstance(each, _Pile) for each in self._work) else None
        """How many rows there will be; unknown when there are cases."""
        self.is_one_file = self.total == 1 and [each.id for each in found if isinstance(each, Located)] == list(paths)

    def __iter__(self) -> Iterator[Submission | RawCase]:
        for each in self._work:
            if isinstance(each, _Pile):
                yield each.load()
            else:
                yield from each


def _find(paths: Sequence[str], stdin: BinaryIO) -> Iterator[Found]:
    # Folders of one name, as from term/*/week1, are one tree; any others stand alone.
    trees: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        if path != STANDARD_INPUT and Path(path).is_dir():
            trees[Path(path).name] += files_under(path)
    students = {
        file: student
        for files in trees.values()
        for file, student in zip(files, identify([PurePath(file) for file in files]), strict=True)
    }
    for path in paths:
        if path == STANDARD_INPUT:
            yield _in_pipe(path, lines_of(stdin))
        elif Path(path).is_dir():
            for file in files_under(path):
                yield from _in_file(file, students.get(file), was_named=False)
        elif Path(path).is_file():
            yield from _in_file(path, canvas_student(Path(path).name), was_named=True)
        else:
            yield _in_pipe(path, lines_in(path))


def _in_pipe(name: str, lines: Iterator[bytes]) -> Found:
    probe, lines = tee(lines)
    return split_cases(name, lines) if holds_cases(name, probe) else Located(name, partial(_read_pipe, lines))


def _in_file(path: str, student: Student | None, *, was_named: bool) -> list[Found]:
    whole = Located(path, partial(_read_file, Path(path)), student)
    if not Path(path).is_file():
        return [whole]
    # What a student hands in is one transcript; but run_2026_10_a.jsonl only looks like Canvas's.
    handed_in = canvas_student(Path(path).name) is not None
    try:
        if (not handed_in or path.lower().endswith(JSON_LINES_SUFFIXES)) and holds_cases(path, lines_in(path)):
            return [split_cases(path, lines_in(path))]
        may_be_class = (was_named or not handed_in) and next(lines_in(path), b"").startswith(b"PK")
        return (_in_zip(path, was_named and not handed_in) if may_be_class else []) or [whole]
    except (OSError, UnreadableError) as error:
        return [whole._replace(read=partial(_raise, error))]


def _in_zip(path: str, is_class_by_default: bool) -> list[Found]:
    """The entries of a zip of submissions. Empty for a Word file, a data export or a student's own zip."""
    from grader.intake import archive

    check_size(Path(path).stat().st_size, limits.ZIP_BYTES, "The zip")
    entries = archive.entries(Path(path)) if archive.is_archive(Path(path)) else []
    names = [PurePosixPath(entry.name) for entry in entries]
    from_canvas = any(canvas_student(name.name) for name in names)
    if not from_canvas and (not is_class_by_default or PurePosixPath(_DATA_EXPORT_ENTRY) in names):
        return []
    students = identify(names)
    return [Located(f"{path}/{each.name}", each.read, student) for each, student in zip(entries, students, strict=True)]


def _read_file(path: Path) -> bytes:
    size = path.stat().st_size
    if not path.is_file():
        raise UnreadableError("This is not a file or a folder that can be read. If it is a link, name its target.")
    if size > limits.FILE_BYTES:
        check_size(size, limits.FILE_BYTES, "The file")
    return path.read_bytes()


def _read_pipe(lines: Iterator[bytes]) -> bytes:
    data = join_within_limit(lines)
    if data is None:
        raise UnreadableError(f"The input is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")
    return data


def _raise(error: Exception) -> bytes:
    raise error


def _pile_up(found: list[Found], gradebook: Gradebook | None, each_file: bool) -> list[_Pile | Iterator[RawCase]]:
    work: list[_Pile | Iterator[RawCase]] = []
    piles: dict[str, _Pile] = {}
    for each in found:
        if not isinstance(each, Located):
            work.append(each)
        elif each_file or not (student := _as_enrolled(each, gradebook)):
            work.append(_Pile(None, [each]))
        else:
            key = student.id or student.name
            if key not in piles:
                work.append(piles.setdefault(key, _Pile(student)))
            piles[key].files.append(each)
            piles[key].aliases.add(each.student.name if each.student else each.id)
            if student.late:
                piles[key].student = student
    for enrolled in gradebook.students.values() if gradebook else ():
        if enrolled.id not in piles and enrolled.name != _CANVAS_TEST_STUDENT:
            work.append(_Pile(Student(enrolled.name, enrolled.id)))
    return work


def _as_enrolled(file: Located, gradebook: Gradebook | None) -> Student | None:
    """The file's student, with the name and id that the gradebook has for them."""
    student = file.student and file.student._replace(name=printable_path(file.student.name))
    if not gradebook:
        return student
    if student and student.id:
        enrolled = gradebook.students.get(student.id)
    else:
        enrolled = gradebook.called(student.name if student else PurePath(file.id).stem)
    return Student(enrolled.name, enrolled.id, bool(student and student.late)) if enrolled else student
