"""Open a run folder, refusing to mix replies that were asked for in different ways. Nothing here writes."""

from pathlib import Path

from grader.catalog import load_rubric
from grader.errors import GraderError, RubricError
from grader.evaluation.plan import Plan
from grader.evaluation.run import MANIFEST, REPLIES, Manifest, Run
from grader.rubric import Rubric


def open_to_sample(folder: Path, plan: Plan, rubric: Rubric, *, extend: bool = False) -> Run:
    """A new run, or the stored one if `plan` carries it on. To `extend` is to allow more samples and models."""
    if not (folder / MANIFEST).exists():
        if (folder / REPLIES).exists():
            raise GraderError(f"{folder} has a {REPLIES} but no {MANIFEST}. Choose another --run-dir.")
        return Run(folder, Manifest(plan=plan), rubric)
    stored = Manifest.read(folder)
    run = Run(folder, stored.model_copy(update={"plan": plan}), rubric)
    paid_for = set(stored.plan.models) if run.open_batches else run.answered_models
    if not paid_for:
        return run

    differences = stored.plan.differences(plan)
    growth = set()
    if plan.samples > stored.plan.samples:
        growth.add("--samples")
    if paid_for <= set(plan.models):
        growth.add("--model")
        if len(plan.models) <= len(stored.plan.models):
            differences.pop("--model", None)  # A mistyped name, which bought nothing, was mended or dropped.
    only_grows = differences.keys() <= growth
    if differences and not (extend and only_grows):
        advice = "Add --extend to enlarge the run" if only_grows else "Repeat the first settings to resume"
        raise GraderError(
            f"{folder} holds a run with different settings: {'; '.join(differences.values())}. "
            f"{advice}, or choose another --run-dir."
        )
    return run


def open_to_regrade(folder: Path, rubric_name: str | None = None) -> Run:
    """The stored run, with its own rubric or another that has the same prompt."""
    manifest = Manifest.read(folder)
    try:
        rubric = load_rubric(rubric_name or manifest.plan.rubric, manifest.plan.params)
    except RubricError as error:
        raise RubricError(f"{error}. Name a rubric for {folder} with --rubric.") from None
    if rubric.prompt_template != manifest.plan.prompt:
        raise GraderError(f"The rubric {rubric.name} has another prompt than the replies in {folder} answer.")
    return Run(folder, manifest, rubric)
