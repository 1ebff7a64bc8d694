"""`grader eval`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from grader.cli.asking import asking_options
from grader.cli.options import format_option, jobs_option, out_option, param_option, rubric_option

_SAMPLING_OPTIONS = (
    *("samples", "follow_ups", "system", "system_file", "effort", "max_tokens"),
    *("variants", "seed", "batch", "extend", "dry_run"),
)


@click.command("eval")
@click.argument("paths", nargs=-1, metavar="[PATH... | -]", type=click.Path(exists=True, allow_dash=True))
@click.option("--model", "models", multiple=True, metavar="NAME", help="A model to sample. May be repeated.")
@click.option(
    "--samples", type=click.IntRange(1, 1_000_000), default=20, show_default=True, metavar="N", help="Of each model."
)
@click.option(
    "--run-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the replies are stored. Without --model, the run there is regraded.",
)
@click.option("--dry-run", is_flag=True, help="State the number of requests, and stop.")
@click.option("--extend", is_flag=True, help="Let a stored run grow by more --samples or another --model.")
@click.option("--batch", is_flag=True, help="Use the Message Batches API: half the price, and up to a day's wait.")
@click.option(
    "--concurrency", type=click.IntRange(1, 1000), default=8, show_default=True, metavar="N", help="Requests at once."
)
@click.option("--variants", is_flag=True, help="Give each sample other scores, so that memory earns nothing.")
@click.option("--seed", type=int, metavar="N", help="Chooses the variants.  [default: 0]")
@asking_options(follow_ups=0)
@click.option(
    "--min-pass-rate",
    type=click.FloatRange(0, 1),
    metavar="RATE",
    help="Exit 1 unless each model passes this share, from 0 to 1, of all its replies.",
)
@rubric_option
@param_option
@format_option()
@out_option
@jobs_option
@click.pass_context
def command(context: click.Context, /, **options: Any) -> None:
    """Sample many replies from one or more models, grade them, and compare the models.

    Each reply is stored in --run-dir as it arrives, and the same command resumes. With PATHs, the replies come
    from JSON Lines instead: cases with a "model" field, or the results of a Message Batch.

    \b
    Examples:
      grader eval --model claude-sonnet-5-6 --model claude-haiku-5-5 --samples 100 --run-dir run
      grader eval --run-dir run --out report.html
      grader eval replies.jsonl --min-pass-rate 0.9

    Exit status: 0 the run is complete and meets any --min-pass-rate, 1 otherwise, 2 a wrong call or nothing could
    be graded.
    """
    if problem := _misuse(context, options):
        raise click.UsageError(problem)

    from grader.cli.eval_run import EvalRun

    raise SystemExit(EvalRun(**options).run())


def _misuse(context: click.Context, options: dict[str, Any]) -> str | None:
    models, paths, run_dir = options["models"], options["paths"], options["run_dir"]
    given = [name for name in _SAMPLING_OPTIONS if context.get_parameter_source(name) != ParameterSource.DEFAULT]
    problems = {
        "Give --model and --run-dir to sample, --run-dir alone to regrade, or a file of replies.": not (
            models or paths or run_dir
        ),
        "Give a PATH to read replies, or --model and --run-dir to sample them, not both.": paths
        and (models or run_dir),
        "--model needs --run-dir, the folder that stores the replies.": models and not run_dir,
        "--model expects a model's name.": not all(map(str.strip, models)),
        **{f"--{name.replace('_', '-')} is for sampling, which needs --model.": not models for name in given},
        "--seed chooses the variants, so it needs --variants.": "seed" in given and not options["variants"],
        "--variants chooses the scores, so it cannot go with --param.": options["variants"] and options["params"],
        "--min-pass-rate expects a number from 0 to 1.": not 0 <= (options["min_pass_rate"] or 0) <= 1,
    }
    return next((problem for problem, applies in problems.items() if applies), None)
