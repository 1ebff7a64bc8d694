"""How Canvas names a submission, and its two downloads that are handed in by mistake."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.errors import UnreadableError

# name[_LATE]_userid_fileid_original. A text entry ends userid_text.html, and a URL userid_link.html.
CANVAS_NAME = re.compile(
    r"""
    (?: (?P<late_anonymous>LATE_)? (?P<anonymous>anon_\w{5})
      | (?P<name>[^\s.]{0,200}?) (?P<late>_LATE|_late)? _ (?P<id>[1-9]\d*) )
    _ (?: [1-9]\d*_.+ | text\.html | link\.html )
    """,
    re.VERBOSE,
)
_GRADEBOOK_HEADER = re.compile(r'\s*"?(?:Student|LastName)"?([,;\t]).{0,200}?\1"?Section"?(?:\1|\n)')
_SMALLEST_CLASS = 3
"""Two of one student's own files, such as chat_1_2_a.md and chat_2_2_a.md, may look like two students'."""


def check_not_gradebook(text: str) -> None:
    if _GRADEBOOK_HEADER.match(text):
        raise UnreadableError(
            "This is a gradebook, not a conversation. It goes beside the submissions: "
            "`grader grade submissions.zip --gradebook export.csv --out-dir results`."
        )


def check_not_class(file_names: Iterable[str]) -> None:
    matches = (CANVAS_NAME.fullmatch(PurePosixPath(name).name) for name in file_names)
    students = {match["id"] or match["anonymous"] for match in matches if match}
    if len(students) >= _SMALLEST_CLASS:
        raise UnreadableError(
            f"This zip holds the work of {len(students):,} students, not one conversation. "
            "To grade a class, name the file: `grader grade submissions.zip --out-dir results`."
        )
