"""What a run is meant to buy."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from grader.claude.settings import Asking
from grader.evaluation.variants import variant
from grader.model import Model
from grader.rubric import Number, Rubric, format_scores

Params = dict[str, tuple[Number, ...]]


class Sample(NamedTuple):
    model: str
    number: int
    """From 1."""

    @property
    def id(self) -> str:
        return f"{self.model}/{self.number}"


class Plan(Model):
    models: tuple[str, ...]
    samples: int
    """Of each model."""
    asking: Asking
    rubric: str
    """A bundled rubric's name, or an absolute path."""
    prompt: str
    """The rubric's template when the run began."""
    params: Params
    seed: int | None = None
    """Of the variants; None when every sample has `params`."""

    @property
    def size(self) -> int:
        return len(self.models) * self.samples

    def each_sample(self) -> Iterator[Sample]:
        """The models take turns: a wrong name shows at once, and a bad hour at the API hits them all alike."""
        return (Sample(model, number) for number in range(1, self.samples + 1) for model in self.models)

    def params_of(self, sample: Sample, rubric: Rubric) -> Params:
        return self.params if self.seed is None else self.params | variant(rubric, self.seed, sample.number)

    @property
    def options(self) -> dict[str, str]:
        """The settings that are in use, by the name of their option."""
        params = ", ".join(f"{name}={format_scores(scores)}" for name, scores in self.params.items())
        options = {
            "--model": ", ".join(self.models),
            "--samples": self.samples,
            **{f"--{name.replace('_', '-')}": value for name, value in asdict(self.asking).items()},
            "--rubric": self.rubric,
            **({"--param": params} if self.seed is None else {"--variants": "on", "--seed": self.seed}),
        }
        return {name: str(value) for name, value in options.items() if value is not None}

    def differences(self, other: "Plan") -> dict[str, str]:
        """For each setting that `other` changes, `was X, now Y`."""
        was, now = self._comparable(), other._comparable()
        return {
            name: f"{name} was {_shown(was.get(name))}, now {_shown(now.get(name))}"
            for name in was | now
            if was.get(name) != now.get(name)
        }

    def _comparable(self) -> dict[str, str]:
        settings = self.options | {"--model": ", ".join(sorted(self.models)), "the rubric's prompt": self.prompt}
        if not self.asking.follow_ups:
            del settings["--rubric"]  # Beyond its prompt, a rubric shapes the replies only through follow-ups.
        return settings


def _shown(value: str | None) -> str:
    return "not set" if value is None else repr(value if len(value) <= 120 else f"{value[:120]}...")
