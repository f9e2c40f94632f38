"""What the page's replay needs, as JSON. Positions are x and y in safe distances from the scene's centre."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from marine_agents.evaluation import Encounter, Episode
from marine_agents.evaluation.results import Floats
from marine_agents.report import wording
from marine_agents.report.page import data_url
from marine_agents.report.scene import Scene, Voyage
from marine_agents.report.sketch import HULL

MAX_CHART_BYTES = 4_000_000
_MAX_CHARTS = 200
_MAX_STRIP_PIXELS = 16_383  # the tallest WebP image
_LAND_RESOLUTION = 2_000


def replay_data(scenes: Sequence[Scene]) -> dict[str, Any]:
    cases = [_case(scene) for scene in scenes]
    spent = 0
    for pilot in range(len(scenes[0].voyages)):
        for scene, case in zip(scenes, cases, strict=True):
            if spent < MAX_CHART_BYTES and (chart := _chart(scene.voyages[pilot].episode)):
                case["voyages"][pilot]["chart"] = chart
                spent += len(chart["strip"])
    return {"hull": (HULL * (1, -1)).tolist(), "cases": cases}


def _place(scene: Scene, positions: Floats) -> Floats:
    return ((positions[:, :2] - scene.centre)[:, ::-1] * (1, -1) / scene.layout.safe_distance_m).round(3)


def _case(scene: Scene) -> dict[str, Any]:
    unit = wording.length_unit(scene.span_m)
    safe_distance_m = scene.layout.safe_distance_m
    return {
        "name": scene.name,
        "span": scene.span_m / safe_distance_m,
        "unit": {"symbol": unit.symbol, "size": unit.size / safe_distance_m},
        "safeDistance": wording.distance(safe_distance_m),
        "shipNames": {track.ship: scene.layout.ship_names[track.ship] for v in scene.voyages for track in v.tracks},
        "route": _place(scene, scene.layout.route).tolist(),
        "land": [
            {"outline": _place(scene, patch.outline).tolist(), "isLand": patch.is_land}
            for patch in scene.land(_LAND_RESOLUTION)
        ],
        "voyages": [_voyage(scene, voyage) for voyage in scene.voyages],
    }


def _voyage(scene: Scene, voyage: Voyage) -> dict[str, Any]:
    episode = voyage.episode
    return {
        "colour": voyage.colour,
        "duration": round(episode.duration_s, 3),
        "result": wording.result(episode),
        "failed": wording.failed(episode),
        "hadChart": episode.chart_frames is not None,
        "tracks": [
            {
                "ship": track.ship,
                "fixes": np.column_stack(
                    [track.time_s.round(3), _place(scene, track.poses), track.poses[:, 2].round()]
                ).tolist(),
            }
            for track in voyage.tracks
        ],
        "encounters": [_encounter(voyage, each) for each in sorted(episode.encounters, key=lambda e: e.entry_time_s)],
    }


def _encounter(voyage: Voyage, encounter: Encounter) -> dict[str, Any]:
    def when(time_s: float | None) -> str:
        return "-" if time_s is None else wording.clock(voyage.since_start(time_s))

    turn = encounter.largest_turn_deg
    return {
        "ship": encounter.ship,
        "type": encounter.type,
        "compliant": encounter.compliant,
        "entry": round(voyage.since_start(encounter.entry_time_s), 3),
        "closest": round(voyage.since_start(encounter.closest_time_s), 3),
        "end": round(voyage.since_start(encounter.end_time_s), 3),
        "cells": [
            f"{encounter.type}: {wording.TYPE_NAMES[encounter.type]}",
            wording.verdict(encounter),
            when(encounter.entry_time_s),
            when(encounter.release_time_s),
            when(encounter.first_action_time_s),
            f"{abs(turn):.0f}° to {'starboard' if turn > 0 else 'port'}" if abs(turn) >= 0.5 else "none",
            f"{wording.distance(encounter.closest_distance_m)} to {encounter.side}, {when(encounter.closest_time_s)}",
            " · ".join(f"{rule}:\N{NO-BREAK SPACE}{score:.2f}" for rule, score in encounter.rule_scores.items()),
        ],
    }


def _chart(episode: Episode) -> dict[str, Any] | None:
    """The UAV's charts, one under another in one image."""
    if episode.chart_frames is None:
        return None
    frames = episode.chart_frames()
    count = min(len(frames), _MAX_CHARTS, _MAX_STRIP_PIXELS // frames.shape[1])
    kept = np.linspace(0, len(frames) - 1, count).round().astype(int)
    strip = io.BytesIO()
    Image.fromarray(np.vstack(list(frames[kept]))).save(strip, "WEBP", lossless=True, quality=25, method=2)
    times_s = episode.time_s[kept] - episode.time_s[0]
    return {"strip": data_url(strip.getvalue(), "image/webp"), "times": times_s.round(3).tolist()}
