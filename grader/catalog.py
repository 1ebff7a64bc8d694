"""Find rubrics by name or path, apply `extends` and parameters, and validate the result."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from grader.checks import CHECKS
from grader.errors import RubricError
from grader.intake.text import decode
from grader.model import describe_invalid
from grader.rubric import Rubric

DEFAULT_RUBRIC = "scores-into-chances"

Params = Mapping[str, Sequence[float]]


@cache
def bundled_rubrics() -> dict[str, Path]:
    package = Path(__file__).parent
    # A wheel carries the rubrics inside the package; a checkout keeps them beside it.
    folder = package / "_rubrics" if (package / "_rubrics").is_dir() else package.parent / "rubrics"
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem)}


def load_rubric(rubric: Rubric | str | Path = DEFAULT_RUBRIC, params: Params | None = None) -> Rubric:
    """A bundled rubric by name, or any by path, with `params` in place of its own."""
    if not isinstance(rubric, Rubric):
        bundled = isinstance(rubric, str) and rubric in bundled_rubrics()
        rubric = _load_bundled(rubric) if bundled else _load(_locate(rubric, Path()))
    return _with_params(rubric, params) if params else rubric


def parse_params(options: Sequence[str]) -> dict[str, Any]:
    """Read `name=[1, 2, 3]` options. The brackets are optional."""
    params = {}
    for option in options:
        name, equals, value = option.replace("−", "-").partition("=")
        try:
            if not equals:
                raise ValueError
            params[name.strip()] = [float(item) for item in value.strip().strip("[]()").split(",")]
        except ValueError:
            example = "scores=[2, -1, 1.5]"
            raise RubricError(
                f"--param: expected a name and a list of numbers, as in '{example}', got {option!r}"
            ) from None
    return params


@lru_cache
def _load_bundled(name: str) -> Rubric:
    return _load(bundled_rubrics()[name])


def _locate(name: str | Path, beside: Path) -> Path:
    if name in bundled_rubrics():
        return bundled_rubrics()[str(name)]
    if not (beside / name).is_file():
        raise RubricError(f"{name}: expected a rubric file or one of {', '.join(bundled_rubrics())}")
    return beside / name


def _load(path: Path) -> Rubric:
    try:
        rubric = Rubric.model_validate(_read(path, ()))
    except ValidationError as error:
        raise RubricError(f"{path}: {describe_invalid(error)}") from None
    for index, criterion in enumerate(rubric.criteria):
        field = f"criteria[{index}]"
        if criterion.check not in CHECKS:
            raise RubricError(f"{path}: {field}.check: expected one of {', '.join(CHECKS)}, got {criterion.check!r}")
        try:
            CHECKS[criterion.check].model_validate(criterion.settings)
        except ValidationError as error:
            raise RubricError(f"{path}: {describe_invalid(error, within=f'{field}.settings')}") from None
    return rubric


def _read(path: Path, heirs: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in heirs:
        raise RubricError(f"{path}: extends: expected another rubric, but this one ends up extending itself")
    try:
        text = decode(path.read_bytes())
        own = tomllib.loads(text)
    except OSError as error:
        raise RubricError(f"{path}: expected a readable TOML file: {error}") from None
    except tomllib.TOMLDecodeError as error:
        raise RubricError(f"{path}: expected a readable TOML file: {error}{_culprit(text, error)}") from None
    if not own:
        raise RubricError(f'{path}: expected a rubric, but it is empty. Start with: extends = "{DEFAULT_RUBRIC}"')
    own.setdefault("name", path.stem)
    if "extends" not in own:
        return own
    parent = _read(_locate(str(own.pop("extends")), path.parent), (*heirs, path.resolve()))
    return dict(_inherit(parent, own))


def _culprit(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name the character at fault if it is one that a word processor puts in, since it looks right on screen."""
    place = re.search(r"line (\d+), column (\d+)", str(error))
    character = place and text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    if not character or character.isascii():
        return ""
    return f". That is a {unicodedata.name(character, 'special character').lower()}; retype it in a plain text editor"


def _inherit(parent: Any, own: Any) -> Any:
    """Tables merge. A list replaces the parent's, but an entry with a known id starts from the parent's entry."""
    if isinstance(parent, dict) and isinstance(own, dict):
        return parent | {key: _inherit(parent.get(key), value) for key, value in own.items()}
    if isinstance(parent, list) and isinstance(own, list):
        known = {str(entry.get("id")): entry for entry in parent if isinstance(entry, dict)}
        return [_inherit(known.get(str(entry.get("id"))), entry) if isinstance(entry, dict) else entry for entry in own]
    return own


def _with_params(rubric: Rubric, params: Params) -> Rubric:
    for name in params:
        if name not in rubric.params:
            raise RubricError(f"{rubric.name}: params: expected one of {', '.join(rubric.params)}, got {name!r}")
    fields = {Rubric.model_fields[name].alias or name: value for name, value in rubric}
    try:
        return Rubric.model_validate(fields | {"params": {**rubric.params, **params}})
    except ValidationError as error:
        raise RubricError(f"{rubric.name}: {describe_invalid(error)}") from None
