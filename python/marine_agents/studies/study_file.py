"""A study as its YAML file states it. docs/studies.md explains each key."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from marine_agents.errors import InputError
from marine_agents.resources import resource
from marine_agents.runs import RETURN_CURVE
from marine_agents.scenarios.cases import MAX_EPISODES
from marine_agents.scenarios.validation import Number, naming
from marine_agents.yaml_files import read_yaml

FORMAT_VERSION = 1
MAX_RUNS = 10_000
MAX_SEED = 2**31 - 1


def _distinct(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise ValueError("each may stand only once")
    return values


def _count_or_list(seeds: Any) -> Any:
    if isinstance(seeds, str) and seeds.isdecimal():
        seeds = int(seeds)
    if type(seeds) is not int:
        return seeds
    if not 1 <= seeds <= MAX_RUNS:
        raise ValueError(f"must be a count from 1 to {MAX_RUNS:,}, or a list of seeds")
    return list(range(1, seeds + 1))


def _safe_name(name: str) -> str:
    if not (name[:1].isalnum() and name[-1].isalnum() and all(each.isalnum() or each in "._-" for each in name)):
        raise ValueError(f"'{name}' names a folder, so use letters and digits, with '.', '_' or '-' between them")
    return name


Name = Annotated[str, StringConstraints(max_length=60), AfterValidator(_safe_name)]
Texts = Annotated[
    list[str],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1, max_length=24),
    AfterValidator(_distinct),
]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Changes = Annotated[dict[str, Any], BeforeValidator(lambda value: {} if value is None else value)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Evaluate(_Part):
    scenarios: Texts
    episodes: Annotated[int, Field(ge=1, le=MAX_EPISODES)] | None = None
    seed: Seed = 0


class Milestone(_Part):
    """The step at which a curve first rises above a level or, with `stays`, does so for good."""

    curve: str
    above: Number
    stays: bool = False


class Study(_Part):
    version: int = FORMAT_VERSION
    title: str | None = None
    config: str
    seeds: Annotated[list[Seed], BeforeValidator(_count_or_list), Field(min_length=1), AfterValidator(_distinct)]
    settings: Changes = Field(default_factory=dict)
    variants: Annotated[dict[Name, Changes], Field(min_length=1)]
    conditions: dict[Name, Changes] = Field(default_factory=dict)
    evaluate: Evaluate
    curves: Texts = Field(default_factory=lambda: [RETURN_CURVE])
    milestones: dict[Name, Milestone] = Field(default_factory=dict)
    figures: Texts | None = None


def find_study(name: str) -> Path:
    """A file, or the name of a shipped study."""
    shipped = {path.stem: path for path in sorted(resource("studies").glob("*.yaml"))}
    if Path(name).is_file():
        return Path(name)
    if (word := name.lower().replace("_", "-")) in shipped:
        return shipped[word]
    raise InputError(f"{name}: no such study file. The shipped studies are {', '.join(shipped)}.")


def read_study(path: Path) -> Study:
    content = read_yaml(path)
    with naming(path):
        refuse_other_version(content)
        study = Study.model_validate(content)
        if len(study.seeds) * len(study.variants) * max(1, len(study.conditions)) > MAX_RUNS:
            raise ValueError(f"past the limit of {MAX_RUNS:,} runs. Use fewer seeds or variants")
    return study


def refuse_other_version(content: Any) -> None:
    if isinstance(content, dict) and (version := content.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise ValueError(f"has version {version}, and this reads {FORMAT_VERSION}. Upgrade marine-agents")
