"""Episodes of a generated suite, written down as fixed scenarios."""

from typing import cast

from marine_agents.errors import InputError
from marine_agents.scenarios.cases import Case
from marine_agents.scenarios.model import OwnShip, Scenario, Ship, Vessel
from marine_agents.scenarios.routes import steady_fixes
from marine_agents.sim import Worlds
from marine_agents.sim.surface import CELLS_PER_SAFE_DISTANCE, Voyage, voyage


def fixed_scenarios(cases: list[Case]) -> list[Scenario]:
    """One for each case of a suite. The format has no map edge, so a generated map's gives way to open water."""
    if cases[0].scenario is not None:
        return [case.scenario.changed(name=case.name) for case in cases if case.scenario]
    if cases[0].behavior != "Usv":
        raise InputError("An underwater suite is a set of world settings, and has no scenario to write.")
    scenarios = []
    with Worlds("Usv", 1, cases[0].parameters, auto_reset=False, record=True) as worlds:
        for case in cases:
            worlds.start(0, case.seed)
            scenarios.append(_at_start(voyage(worlds, 0), case.name))
    return scenarios


def _at_start(drawn: Voyage, name: str) -> Scenario:
    (north_m, east_m, course_deg, _), *others = drawn.ships[0].tolist()
    own_length_m, *lengths_m = drawn.lengths_m.tolist()
    speed_mps = drawn.safe_distance_m / CELLS_PER_SAFE_DISTANCE / drawn.decision_s
    return Scenario(
        name=name,
        safe_distance_m=drawn.safe_distance_m,
        vessel=cast(Vessel, drawn.vessel),
        own=OwnShip(north_m=north_m, east_m=east_m, heading_deg=course_deg, speed_mps=speed_mps, length_m=own_length_m),
        route=drawn.route[1:].tolist(),
        current_mps=drawn.current_mps.tolist(),
        ships=[
            Ship(name=f"target {number}", length_m=length_m, fixes=steady_fixes((north, east), course, speed))
            for number, ((north, east, course, speed), length_m) in enumerate(zip(others, lengths_m, strict=True), 1)
        ],
        reefs=drawn.reefs.tolist(),
    )
