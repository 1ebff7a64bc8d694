"""Keep an instructor's ruling as a fixture, so that the grader is held to it from then on."""

import tomli_w

from grader.report import Report


def fixture_of_ruling(report: Report) -> str | None:
    """A TOML case that expects the verdicts that the instructor gave, if there are any. No name is in it."""
    expected = {each.id: each.verdict for each in report.criteria if each.code == "override"}
    if not expected or not report.transcript:
        return None
    heading = tomli_w.dumps({"version": 1, "params": report.params, "expected": expected})
    messages = [tomli_w.dumps(each.model_dump(), multiline_strings=True) for each in report.transcript.messages]
    return "\n[[messages]]\n".join([f"# Labelled by an instructor's override.\n{heading}", *messages])
