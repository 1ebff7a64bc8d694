"""The base of the pydantic models that the stages hand on."""

from pydantic import BaseModel, ConfigDict, ValidationError


class Model(BaseModel):
    # Schemas are built on first use: a command pays only for the models that it touches.
    model_config = ConfigDict(frozen=True, defer_build=True)


class StrictModel(Model):
    """For files that people write, where an unknown key is a typing slip."""

    model_config = ConfigDict(extra="forbid")


def describe_invalid(error: ValidationError, within: str = "") -> str:
    """Each problem as `field: what was expected, got what arrived`."""
    problems = []
    for problem in error.errors():
        path = within + "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
        expected = problem["msg"].removeprefix("Value error, ")
        arrived = problem["input"]
        got = "" if isinstance(arrived, dict) else f", got {repr(arrived)[:60]}"
        problems.append(f"{path.lstrip('.')}: {expected}{got}" if path else expected)
    return "; ".join(problems)
