"""Tell whose a file is, from Canvas's way of naming it or from the folder that it is in."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from grader.classroom.rows import Student
from grader.intake.canvas import CANVAS_NAME


def identify(paths: Sequence[PurePath]) -> list[Student | None]:
    """The student of each of these files, which lie in one folder tree or one zip."""
    named = [canvas_student(path.name) for path in paths]
    folders = _student_folders(paths)
    canvas_students = defaultdict(set)
    for folder, student in zip(folders, named, strict=True):
        if student:
            canvas_students[folder].add(student)
    # A folder with several students' Canvas files is an unpacked download, not a student.
    return [
        Student(folder.name) if folder and len(canvas_students[folder]) < 2 else student
        for folder, student in zip(folders, named, strict=True)
    ]


def canvas_student(file_name: str) -> Student | None:
    match = CANVAS_NAME.fullmatch(file_name)
    if not match:
        return None
    late = bool(match["late"] or match["late_anonymous"])
    return Student(match["anonymous"] or match["name"] or match["id"], match["id"] or "", late)


def _student_folders(paths: Sequence[PurePath]) -> list[PurePath | None]:
    """Each file's student folder, if it is in one. Those are the folders at the first level that has several."""
    parents = [path.parent.parts for path in paths]
    for depth in range(1, max(map(len, parents), default=0) + 1):
        if len({parts[:depth] for parts in parents if len(parts) >= depth}) > 1:
            return [PurePath(*parts[:depth]) if len(parts) >= depth else None for parts in parents]
    return [None] * len(paths)
