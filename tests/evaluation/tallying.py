"""Tally results in one call, as `grader eval` does while they stream past."""

from grader.evaluation.tally import Brief, Tally


def summarise(results, rubric):
    tally = Tally()
    for result in results:
        tally.add(Brief.of(result))
    return tally.summary(rubric)
