"""Joins a configuration, a command's options and what a resumed run remembers into one checked plan."""

import dataclasses
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mlagents.trainers.settings import RunOptions

from marine_agents.errors import InputError
from marine_agents.runs import RunFolder, RunRecord
from marine_agents.training.claim import earlier_record, settings_of
from marine_agents.training.config import Config, build_options, naming, read_config
from marine_agents.training.schema import MAX_SEED, MAX_STEPS
from marine_agents.training.world_settings import BEHAVIORS, check_world_settings, world_behavior

if TYPE_CHECKING:
    from marine_agents.scenarios import ScenarioOptions


@dataclass(frozen=True)
class Plan:
    folder: RunFolder
    options: RunOptions
    record: RunRecord
    scenarios: list[str]


@dataclass(frozen=True)
class Request:
    """The arguments of `train`, which documents them."""

    config: Config
    run_id: str | None
    results_dir: str | Path | None
    seed: int | None
    max_steps: int | None
    resume: bool
    force: bool
    initialize_from: str | None
    parameters: Mapping[str, float] | None
    scenario: str | None
    scenario_options: "ScenarioOptions | None"
    editor: bool
    env: str | Path | None
    num_envs: int | None

    @property
    def embedded(self) -> bool:
        return not self.editor and self.env is None

    def plan(self) -> Plan:
        self._check_arguments()
        contents = read_config(self.config)
        run = self._run_settings(contents.get("checkpoint_settings", {}))
        folder = RunFolder.named(Path(run["results_dir"]), run["run_id"])
        earlier = earlier_record(folder) if run["resume"] else None
        parameters = {**(earlier.parameters if earlier else {}), **(self.parameters or {})}
        scenario = self._scenario_choice(earlier)
        contents["checkpoint_settings"] = run
        contents["env_settings"] = self._env_settings(contents.get("env_settings", {}), earlier)
        if self.max_steps is not None:
            for trainer in contents.get("behaviors", {}).values():
                trainer["max_steps"] = self.max_steps
        with naming(self.config):
            behavior = self._check_support(build_options(contents))
        suite_parameters, scenarios = self._load_scenarios(scenario, behavior)
        contents["environment_parameters"] = {
            **contents.get("environment_parameters", {}),
            **parameters,
            **suite_parameters,
        }
        with naming("--set"):
            options = build_options(contents)
            if behavior:
                check_world_settings(behavior, options)
        _find_initial_weights(options, folder, earlier)
        host = "embedded" if self.embedded else "unity"
        given = read_config({"environment_parameters": parameters})["environment_parameters"]
        record = RunRecord(host, options.env_settings.seed, settings_of(options), given, scenario)
        return Plan(folder, options, record, scenarios)

    def _check_arguments(self) -> None:
        if self.resume and (self.force or self.initialize_from):
            raise InputError("--resume goes on with a run as it is. Leave out --force and --initialize-from.")
        if self.initialize_from and len((earlier := Path(self.initialize_from)).parts) > 1:
            raise InputError(f"--initialize-from takes the id of a run in the results folder, such as {earlier.name}.")
        if self.editor and self.env is not None:
            raise InputError("Give --editor or --env, not both.")
        if self.num_envs is not None and self.env is None:
            raise InputError("--num-envs counts the players of --env. The number of worlds is env_settings.num_areas.")
        if self.seed is not None and not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"--seed must be from 0 to {MAX_SEED:,}, not {self.seed}.")
        if self.max_steps is not None and not 1 <= self.max_steps <= MAX_STEPS:
            raise InputError(f"--max-steps must be from 1 to {MAX_STEPS:,}, not {self.max_steps}.")

    def _run_settings(self, configured: dict[str, Any]) -> dict[str, Any]:
        """A file cannot ask for --force: a run's own configuration.yaml would then erase that run."""
        name = "run" if isinstance(self.config, Mapping) else Path(self.config).stem
        if configured.get("inference"):
            raise InputError("checkpoint_settings.inference: `marine train` only trains. Use `marine evaluate`.")
        return {
            "run_id": configured.get("run_id", name) if self.run_id is None else self.run_id,
            "results_dir": str(self.results_dir or configured.get("results_dir", "results")),
            "resume": self.resume,
            "initialize_from": None if self.resume else self.initialize_from or configured.get("initialize_from"),
        }

    def _env_settings(self, configured: dict[str, Any], earlier: RunRecord | None) -> dict[str, Any]:
        seed = configured.get("seed", -1) if self.seed is None else self.seed
        if earlier:
            if self.seed not in (None, earlier.seed):
                raise InputError(f"This run has seed {earlier.seed}, not {self.seed}. Leave out --seed to resume it.")
            seed = earlier.seed
        players = configured.get("num_envs", 1) if self.num_envs is None else self.num_envs
        return {
            **configured,
            "seed": secrets.randbelow(1_000_000) if seed < 0 else seed,
            "env_path": None if self.env is None else str(self.env),
            "num_envs": 1 if self.env is None else players,
        }

    def _check_support(self, options: RunOptions) -> str | None:
        """Returns the behavior, if it is one of ours."""
        behavior = world_behavior(options)
        if not options.behaviors or (self.embedded and not behavior):
            found = ", ".join(options.behaviors) or "none"
            raise InputError(f"behaviors must hold one of {' and '.join(BEHAVIORS)}, but it has {found}.")
        for name, settings in options.behaviors.items():
            for key in ("threaded", "self_play"):
                if getattr(settings, key):
                    raise InputError(f"behaviors.{name}.{key} is not supported by `marine train`. Remove it.")
        if behavior:
            check_world_settings(behavior, options)
        return behavior

    def _scenario_choice(self, earlier: RunRecord | None) -> dict[str, Any]:
        given = dataclasses.asdict(self.scenario_options) if self.scenario_options else {}
        options = {name: value for name, value in given.items() if value is not None}
        if self.scenario is None:
            if options:
                raise InputError("--safe-distance, --vessel, --shore and the AIS options need --scenario.")
            return earlier.scenario if earlier else {}
        if "shore" in options:
            options["shore"] = str(Path(options["shore"]).resolve())
        from marine_agents.scenarios.cases import suite_named

        return {"source": suite_named(self.scenario) or str(Path(self.scenario).resolve()), **options}

    def _load_scenarios(self, choice: dict[str, Any], behavior: str | None) -> tuple[dict[str, float], list[str]]:
        """A generated suite is world settings; anything else is scenario texts."""
        if not choice:
            return {}, []
        from marine_agents.scenarios import ScenarioOptions
        from marine_agents.scenarios.cases import load_cases, refuse_idle_changes

        options: dict[str, Any] = {name: Path(value) if name == "shore" else value for name, value in choice.items()}
        source = options.pop("source")
        cases = load_cases(self.scenario or source, ScenarioOptions(**options))
        if cases[0].behavior != behavior:
            raise InputError(f"--scenario {source} is for the behavior {cases[0].behavior}, which this config lacks.")
        refuse_idle_changes(self.scenario or source, cases, self.parameters or {})
        scenarios = [case.scenario.to_text() for case in cases if case.scenario]
        if scenarios and not self.embedded:
            raise InputError("Scenario files cannot be sent to Unity. Load them in the scene, or train embedded.")
        return cases[0].parameters, scenarios


def _find_initial_weights(options: RunOptions, folder: RunFolder, earlier: RunRecord | None) -> None:
    """As in ML-Agents, a bare file name in `init_path` chooses among the checkpoints of --initialize-from."""
    run = options.checkpoint_settings
    for behavior, settings in options.behaviors.items():
        if earlier:  # needed again only if the run was killed before its first checkpoint
            settings.init_path = earlier.settings.get("behaviors", {}).get(behavior, {}).get("init_path")
        if run.resume:
            continue
        if run.initialize_from:
            latest = RunFolder.named(Path(run.results_dir), run.initialize_from).checkpoint(behavior)
            chosen = Path(settings.init_path or latest.name)
            settings.init_path = str(latest.with_name(chosen.name) if len(chosen.parts) == 1 else chosen)
        if settings.init_path and folder.path.resolve() in Path(settings.init_path).resolve().parents:
            raise InputError(f"A run cannot be initialized from its own {settings.init_path}. Give it a new run id.")
