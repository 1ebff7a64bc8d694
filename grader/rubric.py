"""An exercise and what earns its points. `grader.catalog` loads one from TOML."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from grader import limits
from grader.model import StrictModel

RouteId = Literal["direct", "shifted", "large"]
PLACEHOLDER = re.compile(r"\{(\w{3,})\}")


def _whole_if_possible(value: float) -> int | float:
    return int(value) if value == int(value) else value


Number = Annotated[
    float,
    Field(strict=True, allow_inf_nan=False),
    AfterValidator(_whole_if_possible),
    PlainSerializer(_whole_if_possible),
]
Score = Annotated[Number, Field(ge=-limits.EXPONENT, le=limits.EXPONENT)]
Scores = Annotated[tuple[Score, ...], Field(min_length=2, max_length=limits.SCORES)]


def format_scores(scores: Iterable[float]) -> str:
    return f"[{', '.join(f'{score:.10g}' for score in scores)}]"


class Route(StrictModel):
    title: str
    scores: str
    """The name of the parameter that holds this route's scores."""
    subtract: Literal["nothing", "max"]


class Criterion(StrictModel):
    id: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    title: str
    check: str
    settings: dict[str, Any] = Field(default_factory=dict)
    points: Annotated[Number, Field(ge=0)]
    required: bool = True
    headline: bool = False
    """Reports lead with these."""
    feedback: str = ""
    """Advice for the student when this does not pass."""
    redo: str = ""
    """This criterion's line in the follow-up message."""


class Rubric(StrictModel):
    version: Literal[1] = 1
    name: str
    title: str
    description: str = ""
    credit: str = ""
    prompt_template: str = Field(alias="prompt")
    follow_up_template: str = Field(alias="follow_up")
    params: dict[str, Scores]
    routes: dict[RouteId, Route] = Field(min_length=3)
    criteria: tuple[Criterion, ...] = Field(min_length=1)

    @property
    def prompt(self) -> str:
        return self.fill(self.prompt_template)

    @property
    def max_score(self) -> float:
        return sum(criterion.points for criterion in self.criteria)

    def fill(self, template: str, **extra: str) -> str:
        values = {name: format_scores(scores) for name, scores in self.params.items()} | extra
        return PLACEHOLDER.sub(lambda match: values[match[1]], template)

    def follow_up(self, failed: Iterable[Criterion]) -> str:
        redo = "\n".join(f"- {self.fill(criterion.redo or criterion.title)}" for criterion in failed)
        return self.fill(self.follow_up_template, redo=redo)

    @model_validator(mode="after")
    def _routes_fit_together(self) -> Self:
        for name, route in self.routes.items():
            if route.scores not in self.params:
                raise ValueError(
                    f"routes.{name}.scores: expected one of {', '.join(self.params)}, got {route.scores!r}"
                )
            if (route.subtract == "nothing") != (name == "direct"):
                raise ValueError(f"routes.{name}.subtract: expected 'nothing' on the direct route and 'max' elsewhere")
        if self.routes["direct"].scores != self.routes["shifted"].scores:
            raise ValueError("routes.shifted.scores: expected the same parameter as routes.direct.scores")
        return self

    @model_validator(mode="after")
    def _criteria_are_distinct(self) -> Self:
        ids = [criterion.id for criterion in self.criteria]
        for index, name in enumerate(ids):
            if name in ids[:index]:
                raise ValueError(f"criteria[{index}].id: expected an id not yet used, got {name!r}")
        if not self.max_score:
            raise ValueError("criteria: expected points that add up to more than 0")
        return self

    @model_validator(mode="after")
    def _placeholders_are_known(self) -> Self:
        templates = {"prompt": self.prompt_template, "follow_up": self.follow_up_template.replace("{redo}", "")}
        for index, criterion in enumerate(self.criteria):
            templates |= {f"criteria[{index}].redo": criterion.redo, f"criteria[{index}].feedback": criterion.feedback}
        for field, template in templates.items():
            for name in PLACEHOLDER.findall(template):
                if name not in self.params:
                    raise ValueError(f"{field}: expected a placeholder among {', '.join(self.params)}, got {{{name}}}")
        return self
