"""Find the sentences that answer the question about the large scores."""

from collections.abc import Iterator

from grader.reading import vocabulary
from grader.reading.cues import Range
from grader.reading.numbers.runs import Run
from grader.reading.page import Page
from grader.solution import Solution

_LEAD_UP = 250


def large_score_places(page: Page, solution: Solution) -> list[int]:
    """Everywhere that the large scores, or their overflow, come up."""
    spellings = {f"{abs(score)}{ending}" for score in solution.large.given for ending in ("", "s", ".0")}
    written = [start for start, text in zip(page.tokens.starts, page.tokens.texts, strict=False) if text in spellings]
    spoken = page.find_all(vocabulary.OVERFLOW_BY_NAME) + page.find_all(vocabulary.LARGE_SCORES)
    return sorted(written + [start for start, _ in spoken])


def sentences_about_large_scores(page: Page, runs: list[Run], places: list[int]) -> Iterator[Range]:
    """From each mention of the large scores or of a machine's limits until the reply goes back to other working."""
    first_shares = next((run.start for run in runs if run.row.role == "share"), 0)
    machines = page.find(vocabulary.MACHINE, first_shares, len(page.text))
    machines += page.find(vocabulary.CANNOT_BE_HELD, first_shares, len(page.text))
    openings = places + [first for first, _ in machines if not page.is_source_code(first)]
    if not openings:
        return
    closings = [run.start for run in runs if run.row.topic in ("direct", "shifted", "either") and len(run.members) > 1]
    closings += page.turns.cuts[1:-1]
    # The sentence that picks the route may come just before the first that names the scores.
    first = min(openings)
    working_ends = [page.sentences.end(each) for each in closings if each < first]
    openings.append(max(page.blocks.start(first), first - _LEAD_UP, *working_ends))

    events = sorted([(at, False) for at in closings] + [(at, True) for at in openings], reverse=True)
    is_about = False
    for start, end in page.sentences.within(page.sentences.start(min(openings)), len(page.text)):
        within = []
        while events and events[-1][0] < end:
            within.append(events.pop()[1])
        is_about = any(within) if within else is_about
        if is_about and end - start > 2 and (not page.is_source_code(start + 1) or "#" in page.text[start:end]):
            yield start, end
