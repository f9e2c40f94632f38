"""Hand-made scenarios in cells: the safe distance is 3 cells of 100 m, and a decision takes 20 s."""

import numpy as np

from marine_agents.sim import Worlds
from marine_agents.sim.surface import situation, voyage

CELL_M, SPEED_MPS, DECISION_S = 100.0, 5.0, 20.0
CONTINUOUS = {"order_set": 2, "max_order_deg": 180}

# North, east, course and speed of a ship that meets own ship 36 cells along its route.
MEETING = {
    "HO": (72, 0, 180, 1.0),
    "CR-GW": (36, 36, 270, 1.0),
    "CR-SO": (36, -36, 90, 1.0),
    "OT-GW": (18, 0, 0, 0.5),
    "OT-SO": (-18, 0, 0, 1.5),
}


def scenario(*ships, reefs=(), goal=(80, 0), vessel="viknes", ship_length_m=100, extra=""):
    lines = [
        "marine-scenario 1",
        f"safe_distance {3 * CELL_M}",
        f"vessel {vessel}",
        f"own 0 0 0 {SPEED_MPS} 100",
        f"waypoint {goal[0] * CELL_M} {goal[1] * CELL_M}",
        extra,
    ]
    for north, east, course, speed in ships:
        start = np.array([north, east]) * CELL_M
        end = start + np.array([np.cos(np.radians(course)), np.sin(np.radians(course))]) * speed * CELL_M
        lines += [
            f"ship {ship_length_m} continues",
            f"fix 0 {start[0]} {start[1]}",
            f"fix {DECISION_S} {end[0]} {end[1]}",
        ]
    lines += [f"reef {north * CELL_M} {east * CELL_M} {radius * CELL_M}" for north, east, radius in reefs]
    return "\n".join(lines)


def one_world(text=None, seed=0, **parameters):
    worlds = Worlds("Usv", 1, parameters, auto_reset=False, record=True)
    worlds.start(0, seed, text)
    return worlds


def sail(text, course_at=lambda decision: None, **parameters):
    """Steers `course_at(decision)`, or for the goal where that is None. Returns the voyage, rewards and statistics."""
    worlds = one_world(text, **CONTINUOUS, **parameters)
    rewards = []
    while not worlds.ending[0]:
        course = course_at(len(rewards))
        if course is None:
            worlds.step(worlds.heuristic())
        else:
            worlds.step([((course - situation(worlds, 0).course_deg + 180) % 360 - 180) / 180])
        rewards.append(float(worlds.reward[0]))
    return (
        voyage(worlds, 0),
        np.array(rewards),
        dict(zip(worlds.spec.statistic_names, worlds.statistics[0], strict=True)),
    )


def finished_episodes(worlds, steps, act=Worlds.heuristic):
    """Each statistic's values over the episodes that end within some steps."""
    rows = []
    for _ in range(steps):
        worlds.step(act(worlds))
        rows.append(worlds.statistics[worlds.ending > 0])
    return dict(zip(worlds.spec.statistic_names, np.concatenate(rows).T, strict=True))
