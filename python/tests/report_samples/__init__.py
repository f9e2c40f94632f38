"""Constructed episodes for the tests of pictures: own ship sails north round ships on collision courses."""

from dataclasses import replace

import numpy as np

from marine_agents.evaluation import Encounter, Episode, Evaluation, Layout

SAFE_DISTANCE_M = 926.0
HALF_ROUTE_M = 11_112.0
DURATION_S = 3_600.0
_TYPES = {180: "HO", 270: "CR-GW", 90: "CR-SO", 315: "CR-GW"}


def episode(name="case", headings=(180, 270), swerve_m=2_000.0, times=73, outcome="arrived", **changes):
    time_s = np.linspace(0, DURATION_S, times)
    along = np.linspace(-HALF_ROUTE_M, HALF_ROUTE_M, times)
    east = swerve_m * np.cos(along / HALF_ROUTE_M * np.pi / 2) ** 2
    speed = np.full(times, 2 * HALF_ROUTE_M / DURATION_S)
    tracks = [(along, east, np.degrees(np.arctan2(np.gradient(east), np.gradient(along))) % 360, speed)]
    for heading in headings:
        angle = np.radians(heading)
        tracks.append((along * np.cos(angle), along * np.sin(angle), np.full(times, heading), speed))
    ships = np.array(tracks).transpose(2, 0, 1)
    ranges = np.linalg.norm(ships[:, 1:, :2] - ships[:, :1, :2], axis=2)
    built = Episode(
        name=name,
        layout=Layout(
            SAFE_DISTANCE_M,
            ("own", *(f"target {heading}" for heading in headings)),
            route=np.array([(-HALF_ROUTE_M, 0.0), (HALF_ROUTE_M, 0.0)]),
        ),
        time_s=time_s,
        ships=ships,
        encounters=tuple(
            _encounter(index + 1, _TYPES[heading], time_s[ranges[:, index].argmin()], ranges[:, index].min())
            for index, heading in enumerate(headings)
            if heading in _TYPES
        ),
        min_distance_m=float(ranges.min()) if headings else None,
        distance_sailed_m=2 * HALF_ROUTE_M,
        outcome=outcome,
        chart_frames=lambda: charts(times),
    )
    return replace(built, **changes)


def log(**changes):
    """What `marine score` gives: no goal, outcome or chart, with clock times and UTM positions."""
    sailed = episode(outcome=None, chart_frames=None, **changes)
    start_s = 1.7e9
    encounters = tuple(
        replace(
            each,
            entry_time_s=start_s,
            first_action_time_s=None,
            closest_time_s=each.closest_time_s + start_s,
            end_time_s=each.end_time_s + start_s,
        )
        for each in sailed.encounters
    )
    return replace(
        sailed,
        layout=Layout(SAFE_DISTANCE_M, sailed.layout.ship_names),
        time_s=sailed.time_s + start_s,
        ships=sailed.ships + np.array([7_030_000, 570_000, 0, 0]),
        encounters=encounters,
    )


def charts(times):
    """Dark at the start and bright red at the end."""
    frames = np.zeros((times, 44, 44, 3), dtype=np.uint8)
    frames[..., 0] = np.linspace(0, 255, times)[:, None, None]
    return frames


def evaluation(*episodes, pilot="pilot"):
    return Evaluation(pilot, "constructed", {"chart_pixels": 44}, episodes)


def _encounter(ship, kind, closest_time_s, closest_distance_m):
    kept = bool(closest_distance_m >= SAFE_DISTANCE_M)
    return Encounter(
        ship=ship,
        type=kind,
        compliant=kept,
        failed_clauses=() if kept else ("safe_distance",),
        entry_distance_m=2 * HALF_ROUTE_M,
        excused=False,
        open_at_end=False,
        entry_time_s=0.0,
        release_time_s=None,
        first_action_time_s=300.0,
        end_time_s=float(closest_time_s) + 300,
        closest_time_s=float(closest_time_s),
        closest_distance_m=float(closest_distance_m),
        alpha_deg=-90.0,
        beta_deg=-90.0,
        side="port",
        largest_turn_deg=16.0,
        early_and_substantial=False,
        safety=1.0,
        rule_scores={8: 0.5, 16: 0.75},
    )
