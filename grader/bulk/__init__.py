"""Grade many replies: in input order, in flat memory, on any number of cores or machines."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.bulk.files import RawCase
from grader.bulk.pool import map_in_order, worker_pool
from grader.catalog import DEFAULT_RUBRIC, Params, load_rubric
from grader.errors import GraderError
from grader.grading import grade, grade_transcript
from grader.intake.cases import Case
from grader.report import Report
from grader.rubric import Rubric
from grader.transcript import Transcript

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["grade_case", "grade_many", "grade_raw_case", "grade_safely", "map_in_order", "worker_pool"]

Source = str | bytes | Path | Transcript | Case


def grade_many(
    sources: Iterable[Source],
    *,
    rubric: Rubric | str | Path = DEFAULT_RUBRIC,
    params: Params | None = None,
    executor: "Executor | None" = None,
    jobs: int | None = 1,
) -> Iterator[Report]:
    """A report for each source, in order, reading only a little ahead. One bad source never stops the rest.

    The work runs on `executor` (threads, processes, a Dask cluster), which is left open; without one, in `jobs`
    processes, where None means one a core.
    """
    work = partial(grade_safely, rubric=load_rubric(rubric, params))
    return map_in_order(work, sources, executor=executor, jobs=jobs, size=_size_of)


def grade_case(case: Case, rubric: Rubric) -> Report:
    """Grade a case against its own rubric and parameters, where it names them."""
    own = load_rubric(case.rubric if case.rubric and case.rubric != rubric.name else rubric, case.params)
    return grade_transcript(case.transcript, own, id=case.id, model=case.model)


def grade_safely(source: Source, rubric: Rubric, id: str = "") -> Report:
    """Whatever goes wrong with this source becomes its report's message."""
    try:
        return grade_case(source, rubric) if isinstance(source, Case) else grade(source, rubric=rubric, id=id)
    except (GraderError, OSError) as error:
        message = str(error)
    except Exception as error:  # A defect that one reply sets off must not cost the others their grades.
        message = f"The grader failed on this reply ({error!r:.200}). Please report it, and grade this one by hand."
    if isinstance(source, Case):
        return Report.ungraded("unreadable", message, id=source.id, model=source.model)
    return Report.ungraded("unreadable", message, id=id)


def grade_raw_case(raw: RawCase, rubric: Rubric) -> tuple[Case | None, Report]:
    """The case, if it is one, and its report."""
    try:
        case = raw.parse()
    except GraderError as error:
        return None, Report.ungraded("unreadable", str(error), id=raw.id)
    return case, grade_safely(case, rubric)


def _size_of(source: Source) -> int:
    if isinstance(source, Transcript | Case):
        return sum(len(each.content) for each in source.messages)
    return len(source) if isinstance(source, str | bytes) else 0
