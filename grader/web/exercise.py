"""Which exercise a link asks for: `?scores=2,-1,1.5&rubric=NAME`."""

from collections.abc import Mapping

from grader.catalog import bundled_rubrics, load_rubric, parse_params
from grader.errors import RubricError
from grader.rubric import Rubric


def exercise_of(query: Mapping[str, str], served: Rubric) -> Rubric:
    """Other keys are ignored, since mail and course sites add their own to a link."""
    name = query.get("rubric", served.name)
    offered: dict[str, str | Rubric] = {each: each for each in bundled_rubrics()}
    offered[served.name] = served
    if name not in offered:  # Never a path: a visitor must not choose which of the server's files is read.
        raise RubricError(f"rubric: expected one of {', '.join(offered)}, got {name!r:.60}")
    rubric = load_rubric(offered[name])
    params: dict[str, list[float]] = {}
    for key in rubric.params.keys() & query.keys():
        try:
            params |= parse_params([f"{key}={query[key]}"])
        except RubricError:
            raise RubricError(f"{key}: expected numbers with commas between them, got {query[key]!r:.60}") from None
    return load_rubric(rubric, params)
