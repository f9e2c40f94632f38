"""Turns a study into jobs, and checks every one of them before any is run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from marine_agents.scenarios import load_cases
from marine_agents.scenarios.cases import suite_named
from marine_agents.scenarios.validation import Number, naming
from marine_agents.sim import check_parameters
from marine_agents.studies.jobs import Job, Trial
from marine_agents.studies.study_file import Study
from marine_agents.yaml_files import read_yaml

_EVALUATION_KEY = "evaluation_parameters"
_BESIDE_BEHAVIORS = ("environment_parameters", "env_settings", "torch_settings", _EVALUATION_KEY)


@dataclass(frozen=True)
class Arm:
    """One variant under one condition."""

    name: str
    variant: str
    condition: str


def arms(study: Study) -> Iterator[Arm]:
    for condition in study.conditions or [""]:
        for variant in study.variants:
            yield Arm(f"{variant}-{condition}" if condition else variant, variant, condition)


def plan(study: Study, path: Path) -> list[Job]:
    """Seed by seed, so that a sweep that is stopped early has some of every variant."""
    with naming(path):
        [(repeated, count)] = Counter(arm.name.casefold() for arm in arms(study)).most_common(1)
        if count > 1:
            raise ValueError(f"two variants are both named {repeated}, whatever the case. Rename one")
        trials = [_trial(study, source, path.parent) for source in study.evaluate.scenarios]
        if len({trial.name for trial in trials}) < len(trials):
            raise ValueError("evaluate.scenarios: two have the same name. Rename a file")
    templates = [_job(study, arm, trials, path) for arm in arms(study)]
    return [template.model_copy(update={"seed": seed}) for seed in study.seeds for template in templates]


def _trial(study: Study, source: str, folder: Path) -> Trial:
    with naming("evaluate.scenarios"):
        place = suite_named(source) or folder / source
        cases = load_cases(place, episodes=study.evaluate.episodes, seed=study.evaluate.seed)
    distinct = {id(case.scenario): case.scenario for case in cases if case.scenario}
    return Trial(
        name=Path(place).stem,
        behavior=cases[0].behavior,
        suite_parameters=cases[0].parameters,
        parameters={},
        scenarios=[scenario.to_text() for scenario in distinct.values()],
        seeds=(cases[0].seed, cases[0].seed + len(cases)),
    )


def _job(study: Study, arm: Arm, trials: list[Trial], path: Path) -> Job:
    from marine_agents.training.config import check_config, find_config

    layers = [study.settings, study.conditions.get(arm.condition, {}), study.variants[arm.variant]]
    with naming(f"{path}, variant {arm.name}"):
        name = str(next((layer["config"] for layer in reversed(layers) if "config" in layer), study.config))
        config = read_yaml(find_config(path.parent / name if (path.parent / name).is_file() else name))
        behavior = trials[0].behavior
        behaviors = config.get("behaviors") if isinstance(config, dict) else None
        if not isinstance(behaviors, dict) or [{trial.behavior} for trial in trials] != [{*behaviors}] * len(trials):
            raise ValueError(f"config: {name} must train the one behavior that all of evaluate.scenarios are for")
        for layer in layers:
            changes = {key: value for key, value in layer.items() if key != "config"}
            beside = {key: changes.pop(key) for key in _BESIDE_BEHAVIORS if key in changes}
            config = merged(config, {"behaviors": {behavior: changes}, **beside})
        with naming(_EVALUATION_KEY):
            parameters = TypeAdapter(dict[str, Number]).validate_python(config.pop(_EVALUATION_KEY, {}))
            check_parameters(behavior, parameters)
        check_config(config)
    tried = [trial.model_copy(update={"parameters": parameters}) for trial in trials]
    return Job(variant=arm.name, seed=0, config=config, trials=tried)


def merged(base: Any, changes: Any, parent: str = "") -> Any:
    """Mappings merge key by key, and a null removes its key. Anything else, and a world setting, is replaced whole."""
    if not isinstance(changes, dict):
        return changes
    result = dict(base) if isinstance(base, dict) else {}
    for key, value in changes.items():
        if value is not None:
            result[key] = value if parent == "environment_parameters" else merged(result.get(key), value, key)
        elif key in result:
            del result[key]
        else:  # a misspelling here would leave two variants the same
            raise ValueError(f"{key} is null, but the config has no {key} there to remove. Correct it or leave it out")
    return result
