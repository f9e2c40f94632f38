"""Evaluates a pilot on the surface."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np
from numpy.typing import NDArray

from marine_agents.evaluation.results import Episode, Frames, Layout, Outcome
from marine_agents.evaluation.runner import Finished, run_episodes, start_case, world_settings
from marine_agents.evaluation.scoring import score_tracks
from marine_agents.evaluation.summary import Evaluation
from marine_agents.pilots import Pilot
from marine_agents.scenarios.cases import GENERATOR_SETTINGS, Case, refuse_idle_changes
from marine_agents.sim import Worlds
from marine_agents.sim.surface import voyage


def evaluate(
    pilot: Pilot, scenario: str, cases: Sequence[Case], changes: Mapping[str, float] | None = None
) -> Evaluation:
    """Runs and scores the cases. `scenario` is their name in reports, and `changes` are to the world's settings."""
    settings = world_settings(pilot, cases, changes or {})
    refuse_idle_changes(scenario, cases, changes or {})
    if any(case.scenario for case in cases):
        settings = {name: value for name, value in settings.items() if name not in GENERATOR_SETTINGS}
    episodes = run_episodes(pilot, cases, settings, partial(_episode, settings))
    return Evaluation(pilot.name, scenario, settings, episodes)


def _episode(settings: Mapping[str, float], finished: Finished) -> Episode:
    case, sailed = finished.case, voyage(finished.worlds, finished.index)
    names = tuple(name or (f"ship {ship}" if ship else "own ship") for ship, name in enumerate(sailed.ship_names))
    layout = Layout(sailed.safe_distance_m, names, sailed.lengths_m, sailed.route, sailed.reefs, sailed.shore)
    profile, restricted = int(settings["colregs_profile"]), bool(settings["restricted_visibility"])
    outcome = cast(Outcome, sailed.outcome)
    episode = score_tracks(case.name, sailed.time_s.copy(), sailed.ships, layout, outcome, profile, restricted)
    route_m = np.hypot(*np.diff(sailed.route, axis=0).T).sum()
    left_m = np.hypot(*(sailed.route[-1] - sailed.ships[-1, 0, :2]))
    shielded = settings["shield"] and finished.worlds.spec.discrete_actions
    return replace(
        episode,
        # Generated episodes come by the thousand, and lie near the origin, where half the bytes lose nothing of note.
        ships=sailed.ships.astype(np.float64 if case.scenario else np.float32),
        seed=case.seed,
        vessel=sailed.vessel,
        path_ratio=float((episode.distance_sailed_m + left_m) / route_m),
        rudder_use=float(np.abs(sailed.rudder_share[1:]).mean()),
        ordered_course_deg=sailed.ordered_course_deg.copy(),
        shield_acted=finished.overruled if shielded else None,
        shield_masked=finished.masked if shielded else None,
        chart_frames=partial(_chart_frames, case, settings, finished.actions),
    )


def _chart_frames(case: Case, settings: Mapping[str, float], actions: NDArray[np.float32]) -> Frames:
    """A seed and the actions name an episode exactly, so no pilot is needed to see it again."""
    with Worlds("Usv", 1, settings, auto_reset=False) as worlds:
        start_case(worlds, 0, case)
        frames = [worlds.chart[0].copy()]
        for action in actions:
            worlds.step(action)
            frames.append((worlds.final_chart if worlds.ending[0] else worlds.chart)[0].copy())
    return np.stack(frames)
