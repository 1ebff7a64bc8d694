"""One run of `grader eval`: buy what is missing, grade everything, and write the result."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from grader.bulk import map_in_order, worker_pool
from grader.catalog import DEFAULT_RUBRIC, bundled_rubrics
from grader.claude.settings import Asking, Connection
from grader.cli.options import chosen_rubric
from grader.cli.output import notify, open_output, progress, protect_inputs, text_style, write_output
from grader.errors import GraderError
from grader.evaluation.head_start import WORTHWHILE_SAMPLES, HeadStart
from grader.evaluation.opening import open_to_regrade, open_to_sample
from grader.evaluation.plan import Plan, Sample
from grader.evaluation.replies import Replies
from grader.evaluation.run import MANIFEST, REPLIES, Run, locked
from grader.evaluation.summary import Evaluation
from grader.evaluation.tally import Tally
from grader.reports.evaluation import Digest, Examples, digest, render_evaluation


@dataclass(frozen=True)
class EvalRun:
    paths: tuple[str, ...]
    models: tuple[str, ...]
    samples: int
    run_dir: Path | None
    dry_run: bool
    extend: bool
    batch: bool
    concurrency: int
    variants: bool
    seed: int | None
    asking: Asking
    connection: Connection
    system_file: Path | None
    min_pass_rate: float | None
    rubric_name: str | None
    params: tuple[str, ...]
    output_format: str
    out: Path | None
    jobs: int | None

    def run(self) -> int:
        folder = self._folder()
        self._protect(folder)
        if not folder:
            evaluation = self._report(Replies.of_files(self.paths, chosen_rubric(self.rubric_name, self.params)))
        elif not self.models:
            evaluation = self._report(Replies.of_run(self._stored(folder)))
        elif self.dry_run:
            write_output(None, _outlook(self._planned(folder)) + "\n")
            return 0
        else:
            with locked(folder):
                evaluation = self._sample_and_report(self._planned(folder))
        return self._conclude(evaluation, folder)

    def _folder(self) -> Path | None:
        is_run = len(self.paths) == 1 and (Path(self.paths[0]) / MANIFEST).is_file()
        return Path(self.paths[0]) if is_run else self.run_dir

    def _protect(self, folder: Path | None) -> None:
        protect_inputs([self.out], [*(() if folder else self.paths), self.rubric_name, self.system_file])
        # These may not exist yet, and hold what was paid for.
        if folder and self.out and self.out.resolve() in {(folder / name).resolve() for name in (MANIFEST, REPLIES)}:
            raise GraderError(f"{self.out} is where the run is stored. Write the result elsewhere.")

    def _stored(self, folder: Path) -> Run:
        if self.params:
            raise GraderError("A stored run is graded against the scores that it asked about. Leave out --param.")
        return _noting_damage(open_to_regrade(folder, self.rubric_name))

    def _planned(self, folder: Path) -> Run:
        rubric, name = chosen_rubric(self.rubric_name, self.params), self.rubric_name or DEFAULT_RUBRIC
        plan = Plan(
            models=tuple(dict.fromkeys(self.models)),
            samples=self.samples,
            asking=self.asking,
            rubric=name if name in bundled_rubrics() else str(Path(name).resolve()),
            prompt=rubric.prompt_template,
            params=rubric.params,
            seed=(self.seed or 0) if self.variants else None,
        )
        return _noting_damage(open_to_sample(folder, plan, rubric, extend=self.extend))

    def _sample_and_report(self, run: Run) -> Evaluation:
        run.save()
        notify(_outlook(run))
        replies = Replies.of_run(run)
        if self.batch or self.jobs == 1 or len(run.outstanding()) < WORTHWHILE_SAMPLES:
            self._buy(run)
            return self._report(replies)
        with worker_pool(self.jobs) as pool:
            head_start = HeadStart(run, self._work(replies), pool)
            self._buy(run, head_start.offer)
            return self._report(replies, head_start.results())

    def _buy(self, run: Run, on_done: Callable[[Sample], None] | None = None) -> None:
        if not run.outstanding() and not run.open_batches:
            return  # With no need of the SDK or a key.
        import asyncio

        from grader.evaluation.sampling import buy

        asyncio.run(
            buy(
                run,
                self.connection,
                in_batches=self.batch,
                concurrency=self.concurrency,
                progress=progress,
                on_done=on_done,
                notify=notify,
            )
        )

    def _work(self, replies: Replies) -> Callable[[Any], Digest]:
        return partial(digest, replies.grade, self.output_format)

    def _report(self, replies: Replies, digests: Generator[Digest, None, None] | None = None) -> Evaluation:
        digests = digests or map_in_order(self._work(replies), replies.items, jobs=self.jobs)
        lines_on_screen = self.output_format == "jsonl" and not self.out and sys.stdout.isatty()
        tally, examples = Tally(), Examples()
        with open_output(self.out, self.output_format) as write:
            with closing(digests), progress("Grading", replies.total, hidden=lines_on_screen) as advance:
                for brief, line, result in digests:
                    advance(1)
                    tally.add(brief)
                    write(line)
                    if result:
                        examples.offer(result)
            evaluation = tally.summary(replies.rubric, settings=replies.settings, min_pass_rate=self.min_pass_rate)
            if not evaluation.models:
                raise GraderError(f"There are no replies in {', '.join(self.paths)}.")
            write(render_evaluation(evaluation, examples, self.output_format, replies.rubric, text_style(self.out)))
        return evaluation

    def _conclude(self, evaluation: Evaluation, folder: Path | None) -> int:
        if all(model.mean_first_score is None for model in evaluation.models):
            problems = (problem for model in evaluation.models for problem in model.problems)
            raise GraderError(f"Nothing could be graded. {next(problems, 'No reply has been received yet.')}")
        if self.out or self.output_format != "text":  # Text on the screen has said this already.
            for model in evaluation.models:
                for problem, count in model.problems.items():
                    notify(f"{model.model}: {count:,} with no grade: {problem}")
                if model.model in evaluation.below_minimum:
                    notify(evaluation.against_minimum(model))
        if not evaluation.complete:
            lacking = sum(model.lacking for model in evaluation.models)
            advice = " Run the sampling command again to retry only those." if folder else ""
            notify(f"Incomplete: {lacking:,} errored or missing.{advice}")
        return int(not evaluation.complete or bool(evaluation.below_minimum))


def _noting_damage(run: Run) -> Run:
    if run.damaged_lines:
        notify(f"{run.folder / REPLIES}: torn or damaged lines are ignored ({run.damaged_lines:,}).")
    return run


def _outlook(run: Run) -> str:
    """What the run is about to buy."""
    plan, outstanding = run.plan, run.outstanding()
    submitted = sum(batch.requests for batch in run.open_batches)
    follow_ups = sum(plan.asking.follow_ups - run.turns[sample] for sample in outstanding)
    parts = [
        f"Requests to send: {max(len(outstanding) - submitted, 0):,}",
        f", and up to {follow_ups:,} more for follow-ups" if follow_ups else "",
        f" ({plan.samples:,} samples each of {', '.join(plan.models)}",
        f"; {plan.size - len(outstanding):,} already stored" if len(outstanding) < plan.size else "",
        f"; {submitted:,} already submitted in a batch" if submitted else "",
    ]
    return "".join(parts) + ")."
