"""From a suite's name, a file or a folder to the episodes to run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.scenarios import underwater
from marine_agents.scenarios.model import Scenario
from marine_agents.scenarios.options import ScenarioOptions
from marine_agents.scenarios.sources import read_path, refuse_ais_choices, refuse_shore
from marine_agents.scenarios.suites import PUBLISHED
from marine_agents.scenarios.validation import naming
from marine_agents.sim.surface import VESSELS

DEFAULT_EPISODES = 100
MAX_EPISODES = 100_000  # every episode's tracks stay in memory
MAX_SEED = 2**32 - 1
_EPISODES_TO_A_SEED = 1_000_000

# A scenario takes the place of these.
GENERATOR_SETTINGS = (
    "layout", "vessel", "safe_distance_m", "voyage_share", "obship_count", "collision_share", "reef_count",
    "encounter_ships", "encounter_type", "slowest_obship", "fastest_obship", "current_share",
)  # fmt: skip

# The Sim draws these itself, from a behavior's settings and a seed.
GENERATED: dict[str, tuple[str, dict[str, float]]] = {
    "crowded": ("Usv", {"layout": 0}),
    "paper": ("Usv", {"layout": 1}),
    "encounters": ("Usv", {"layout": 2}),
    **{name: ("Auv", parameters) for name, parameters in underwater.SUITES.items()},
}
SUITE_NAMES = (*PUBLISHED, *GENERATED)


@dataclass(frozen=True)
class Case:
    """One episode. Without a scenario, the Sim draws the world from the parameters and the seed."""

    name: str
    behavior: str
    parameters: dict[str, float]
    scenario: Scenario | None
    seed: int


def load_cases(
    source: str | Path, options: ScenarioOptions | None = None, *, episodes: int | None = None, seed: int = 0
) -> list[Case]:
    """The episodes of a suite, a file or a folder, each with a name and a seed of its own.

    Scenarios run once each, unless `episodes` is given: then they are taken in turn until there are that many.
    """
    options = options or ScenarioOptions()
    if episodes is not None and not 1 <= episodes <= MAX_EPISODES:
        raise InputError(f"--episodes must be from 1 to {MAX_EPISODES:,}, not {episodes}.")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"--seed must be from 0 to {MAX_SEED:,}, not {seed}.")
    first_seed = seed * _EPISODES_TO_A_SEED  # so that two seeds share no episode
    suite = suite_named(source)
    if suite in GENERATED:
        behavior, parameters = _generated(suite, options)
        return [
            Case(f"{suite}-{index + 1:04}", behavior, dict(parameters), None, first_seed + index)
            for index in range(episodes or DEFAULT_EPISODES)
        ]
    scenarios = load_scenarios(source, options)
    cases = []
    for index in range(episodes or len(scenarios)):
        lap, position = divmod(index, len(scenarios))
        scenario = scenarios[position]
        name = f"{scenario.name} ({lap + 1})" if lap else scenario.name
        cases.append(Case(name, "Usv", {}, scenario, first_seed + index))
    return cases


def load_scenarios(source: str | Path, options: ScenarioOptions | None = None) -> list[Scenario]:
    """The scenarios of a published suite, a file or a folder."""
    options = options or ScenarioOptions()
    suite = suite_named(source)
    if suite in GENERATED:
        raise InputError(f"{suite} is drawn anew for each episode, and has no fixed scenarios.")
    if suite in PUBLISHED:
        refuse_ais_choices(suite, options)
        refuse_shore(suite, options)
        with naming(suite):
            return [scenario.changed(**options.overrides) for scenario in PUBLISHED[suite]()]
    if not str(source) or not Path(source).exists():
        close = get_close_matches(str(source).lower(), SUITE_NAMES, 1)
        hint = f"Did you mean {close[0]}?" if close else f"The suites are {', '.join(SUITE_NAMES)}."
        raise InputError(f"{source}: no such suite, file or folder. {hint}")
    return read_path(Path(source), options)


def refuse_idle_changes(source: str, cases: Sequence[Case], names: Iterable[str]) -> None:
    """Refuses a change to a setting that the surface cases decide for themselves."""
    for name in names:
        if name in GENERATOR_SETTINGS and any(case.scenario for case in cases):
            raise InputError(f"{name} shapes generated suites only, and {source} has its own. Leave it out.")
        if any(case.behavior == "Usv" and name in case.parameters for case in cases):
            raise InputError(f"{name}: {source}, or another option, sets this already. Leave it out.")


def suite_named(source: str | Path) -> str:
    """The suite that `source` names, or "". A Path, or ./imazu, is never a suite."""
    name = source.lower().replace("_", "-") if isinstance(source, str) else ""
    return name if name in SUITE_NAMES else ""


def _generated(suite: str, options: ScenarioOptions) -> tuple[str, dict[str, float]]:
    refuse_ais_choices(suite, options)
    refuse_shore(suite, options)
    behavior, parameters = GENERATED[suite]
    chosen = options.overrides
    if chosen and behavior != "Usv":
        raise InputError(f"{suite} is an underwater suite. Leave out --safe-distance and --vessel.")
    if "vessel" in chosen:
        chosen["vessel"] = VESSELS.index(chosen["vessel"])
    return behavior, {**parameters, **chosen}
