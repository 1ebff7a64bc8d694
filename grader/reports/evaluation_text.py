"""An evaluation as tables for a terminal."""

from collections.abc import Sequence

from grader.evaluation.summary import Evaluation, ModelSummary, Stage, Staged, Verdicts
from grader.reports.evaluation_wording import STAGES, WHOLE, meaning, percent, points, sample_rows
from grader.reports.terminal import PLAIN, Style, one_line

_FAULTS_SHOWN = 5

Table = list[list[str]]


def render_evaluation_text(evaluation: Evaluation, style: Style = PLAIN) -> str:
    """Answers three questions in turn: how often does each model pass, where does it fail, and is a gap real?"""
    settings = " ".join(f"{name} {value[:60]}" for name, value in evaluation.settings.items() if name != "--model")
    sections = [
        [style.paint(one_line(evaluation.title), bold=True), *([style.wrap(settings)] if settings else [])],
        *(_table(evaluation, _pass_rates(evaluation, stage), style) for stage in evaluation.stages),
        _table(evaluation, [["Samples"], *sample_rows(evaluation)], style),
        *(_faults(model, evaluation, style) for model in evaluation.models),
        _differences(evaluation, style),
        _gate(evaluation, style) if evaluation.min_pass_rate is not None else [],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _pass_rates(evaluation: Evaluation, stage: Stage) -> Table:
    def cell(part: Staged | None) -> str:
        return _rate(part.at(stage)) if part else "-"

    means = [model.mean_at(stage) for model in evaluation.models]
    titles = {None: WHOLE} | evaluation.criterion_titles
    return [
        [f"Pass rate, {STAGES[stage]} ({evaluation.confidence:.0%} interval)"],
        *([title, *(cell(model.part(id)) for model in evaluation.models)] for id, title in titles.items()),
        [f"Mean score, of {evaluation.max_score:g}", *("-" if mean is None else f"{mean:.1f}" for mean in means)],
    ]


def _rate(verdicts: Verdicts) -> str:
    review = f", {verdicts.review:,} review" if verdicts.review else ""
    if not (rate := verdicts.rate):
        return f"-{review}"
    decided = verdicts.passed + verdicts.failed
    return f"{percent(rate.value):>3}% ({percent(rate.low)}-{percent(rate.high)}) {verdicts.passed}/{decided}{review}"


def _table(evaluation: Evaluation, table: Table, style: Style) -> list[str]:
    """A column a model, in as many blocks as the width calls for."""
    rows = [[*table[0], *(model.model for model in evaluation.models)], *table[1:]]
    labels, *columns = (_padded([one_line(cell) for cell in column]) for column in zip(*rows, strict=True))
    blocks = [[labels]]
    for column in columns:
        if len(blocks[-1]) > 1 and sum(len(each[0]) + 3 for each in (*blocks[-1], column)) > style.width:
            blocks.append([labels])
        blocks[-1].append(column)
    lines = []
    for block in blocks:
        head, *body = ("   ".join(cells).rstrip() for cells in zip(*block, strict=True))
        lines += ["", style.paint(head, bold=True), *body]
    return lines[1:]


def _padded(cells: Sequence[str]) -> list[str]:
    width = max(map(len, cells))
    return [cell.ljust(width) for cell in cells]


def _faults(model: ModelSummary, evaluation: Evaluation, style: Style) -> list[str]:
    faults = [(criterion, fault) for criterion in model.criteria for fault in criterion.faults]
    faults.sort(key=lambda each: -each[1].count)
    counted = [
        (fault.count, f"{criterion.id}: {fault.code}. For example: {fault.example}")
        for criterion, fault in faults[:_FAULTS_SHOWN]
    ]
    counted += [(count, f"no grade: {message}") for message, count in model.problems.items()]
    if not counted:
        return []
    heading = f"Where {one_line(model.model)} fails" + (", first try" if "final" in evaluation.stages else "")
    return [style.paint(heading, bold=True), *(style.wrap(text, f"{count:>6,}  ", " " * 8) for count, text in counted)]


def _differences(evaluation: Evaluation, style: Style) -> list[str]:
    """Each pair on the whole exercise, and on the criteria where they plainly differ."""
    lines = []
    for difference in evaluation.differences:
        if difference.criterion is None:
            pair = f"{difference.model} minus {difference.other}, {STAGES[difference.stage]}"
            lines.append(style.wrap(f"{pair}: {points(difference)}, {meaning(difference)}", "  ", "      "))
        elif difference.significant:
            title = evaluation.criterion_titles[difference.criterion]
            lines.append(style.wrap(f"{title}: {points(difference)}", "    ", "      "))
    heading = f"Differences in pass rate, in points ({evaluation.confidence:.0%} interval)"
    return [style.paint(heading, bold=True), *lines] if lines else []


def _gate(evaluation: Evaluation, style: Style) -> list[str]:
    marks = ((model, "fail" if model.model in evaluation.below_minimum else "pass") for model in evaluation.models)
    return [f"{style.mark(mark)}  {one_line(evaluation.against_minimum(model))}" for model, mark in marks]
