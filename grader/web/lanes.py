"""Run the grading so that a slow request holds up no other.

An ordinary chat takes milliseconds, and runs on a thread. A document or a very long text may take seconds, and runs in
a process, where it cannot hold the interpreter's lock and can be stopped.
"""

import os
from typing import Literal

import anyio
from anyio import to_process, to_thread
from fastapi import HTTPException

from grader.bulk import grade_safely
from grader.classroom.rows import Row
from grader.intake.cases import Case
from grader.reports.formats import as_json
from grader.rubric import Rubric
from grader.web.pages import render_result
from grader.web.submissions import Submission

Format = Literal["json", "html"]

SLOWEST_SECONDS = 30
_QUICK_TEXT = 20_000
_QUICK_HTML = 300_000
"""A pasted page is mostly tags, which are read quickly."""
_COMPRESSED = (b"%PDF", b"PK")


def answer(submission: Submission, rubric: Rubric, output_format: Format) -> str:
    row = Row(grade_safely(submission.source, rubric, submission.name))
    return render_result(row) if output_format == "html" else as_json(row)


class Lanes:
    def __init__(self) -> None:
        # More processes than cores, so that one or two very slow files leave room for the rest.
        self._processes = anyio.Semaphore(min(os.cpu_count() or 1, 6) + 2)
        self._unlimited = anyio.CapacityLimiter(float("inf"))

    async def answer(self, submission: Submission, rubric: Rubric, output_format: Format) -> str:
        job = submission, rubric, output_format
        if _is_quick(submission.source):
            return await to_thread.run_sync(answer, *job)
        try:
            async with self._processes:  # Time spent waiting here does not count against the file.
                with anyio.fail_after(SLOWEST_SECONDS):
                    return await to_process.run_sync(answer, *job, cancellable=True, limiter=self._unlimited)
        except (TimeoutError, anyio.BrokenWorkerProcess):
            raise HTTPException(503, "That was too much to read in time. Send only this chat, as text.") from None


def _is_quick(source: str | bytes | Case) -> bool:
    if isinstance(source, Case):
        return sum(len(message.content) + 1 for message in source.messages) <= _QUICK_TEXT
    if isinstance(source, bytes) and source.startswith(_COMPRESSED):
        return False
    return len(source) <= (_QUICK_HTML if source[:1] in ("<", b"<") else _QUICK_TEXT)
