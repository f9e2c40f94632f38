"""Each interface that users call, as work of a chosen size. A case prepares its input and returns the timed part."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import yaml
from numpy.typing import NDArray

from marine_agents.cli.main import main
from marine_agents.sim import Worlds

Work = Callable[[], object]
SIM_TICKS = 200


class Case(NamedTuple):
    prepare: Callable[[Path, int], Work]
    unit: str
    sizes: tuple[int, int]


def _marine(*arguments: object) -> None:
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as stop:
        if stop.code:
            raise


def _sail(worlds: Worlds) -> None:
    for _ in range(SIM_TICKS):
        worlds.step(worlds.mask.argmax(1))


def _worlds(_: Path, count: int) -> Work:
    return partial(_sail, Worlds("Usv", count))


def _obships(_: Path, count: int) -> Work:
    return partial(_sail, Worlds("Usv", 64, {"obship_count": count}))


def _gymnasium(vectorised: bool, _: Path, size: int) -> Work:
    import gymnasium

    name = "marine_agents.sim.gym:marine/Usv-v0"
    env: Any = gymnasium.make_vec(name, size) if vectorised else gymnasium.make(name)

    def run() -> None:
        _, info = env.reset(seed=0)
        for _ in range(SIM_TICKS if vectorised else size):
            *_, terminated, truncated, info = env.step(info["action_mask"].argmax(-1))
            if not vectorised and (terminated or truncated):
                _, info = env.reset()

    return run


def _evaluate(pilot: str, suite: str, output: str, folder: Path, episodes: int) -> Work:
    file = folder / {"--json": "scores.json", "--report": "report.html", "--tracks": "tracks.csv"}[output]
    return partial(_marine, "evaluate", pilot, "--scenario", suite, "--episodes", episodes, output, file)


def _score(folder: Path, episodes: int) -> Work:
    _evaluate("straight", "crowded", "--tracks", folder, episodes)()
    return partial(_marine, "score", folder / "tracks.csv", "--safe-distance", 30)


def _export(folder: Path, weights_in_layer: int) -> Work:
    from marine_agents.training import read_config, train

    config = read_config("auv_aerdpg")
    config["behaviors"]["Auv"]["network_settings"]["hidden_units"] = round(weights_in_layer**0.5)
    config["behaviors"]["Auv"]["hyperparameters"]["steps_per_update"] = 1000
    return partial(_marine, "export", train(config, results_dir=folder, max_steps=3200, quiet=True).folder)


def _read(path: Path, text: str, *options: object) -> Work:
    path.write_text(text)
    return partial(_marine, "scenario", path, *options, "--out", path.with_name("converted.txt"))


def _yaml(folder: Path, ships: int) -> Work:
    own = {"north_m": 0, "east_m": 0, "speed_kn": 10, "goal": {"north_m": 10_000, "east_m": 0}}
    targets = [{"north_m": 20 * n, "east_m": 3000, "course_deg": 270, "speed_kn": 8} for n in range(ships)]
    return _read(folder / "scenario.yaml", yaml.safe_dump({"own": own, "ships": targets}))


def _dnv(folder: Path, ships: int) -> Work:
    def ship(*places: tuple[float, float]) -> dict[str, Any]:
        return {"waypoints": [{"position": {"lat": lat, "lon": lon}, "leg": {"sog": 10}} for lat, lon in places]}

    targets = [ship((58 + n / 5000, 10.1), (58 + n / 5000, 9.9)) for n in range(ships)]
    return _read(folder / "situation.json", json.dumps({"ownShip": ship((58, 10), (58.1, 10)), "targetShips": targets}))


def _text(folder: Path, fixes: int) -> Work:
    head = "marine-scenario 1\nname long\nsafe_distance 500\nown 0 0 0 5 50\nwaypoint 9000 0\nship 50 leaves other\n"
    return _read(folder / "scenario.txt", head + "".join(f"fix {n} {n % 1000} 3000\n" for n in range(fixes)))


def _coast(turn: NDArray[np.float64]) -> NDArray[np.float64]:
    """A fractal of dimension 1.25, as Britain's west coast is."""
    waves = 2.0 ** np.arange(np.log2(len(turn) / 4))[:, None]
    return (np.sin(turn * waves + waves) / waves**0.75).sum(0)


def _comb(turn: NDArray[np.float64]) -> NDArray[np.float64]:
    """The worst case for finding crossings: ever more inlets, each 400 m long."""
    return np.sin(turn * (len(turn) // 50))


def _geojson(shape: Callable[[NDArray[np.float64]], NDArray[np.float64]], folder: Path, points: int) -> Work:
    turn = np.linspace(0, 2 * np.pi, points)
    radius = 0.03 + 0.002 * shape(turn)
    ring = np.column_stack([10.1 + radius * np.cos(turn), 58.05 + radius * np.sin(turn)]).tolist()
    shore = folder / "shore.geojson"
    shore.write_text(json.dumps({"type": "Polygon", "coordinates": [[*ring[:-1], ring[0]]]}))
    own = {"lat": 58, "lon": 10, "speed_kn": 10, "goal": {"lat": 58.1, "lon": 10}}
    return _read(folder / "scenario.yaml", yaml.safe_dump({"own": own}), "--shore", shore)


def _ais(folder: Path, rows: int) -> Work:
    """Vessels cross a sea that grows with their number, and report each minute for 100 minutes."""
    vessels, random = rows // 100, np.random.default_rng(0)
    vessel, minute = np.tile(np.arange(vessels), 100), np.repeat(np.arange(100), vessels)
    start, course = random.random((2, vessels)) * 0.05 * vessels**0.5, random.random(vessels) * 2 * np.pi
    run_deg = minute * 10 / 3600
    columns = {
        "MMSI": 366_000_000 + vessel,
        "BaseDateTime": (np.datetime64("2020-06-30T00:00:00") + minute * np.timedelta64(60, "s")).astype(str),
        "LAT": start[0, vessel] + run_deg * np.cos(course[vessel]),
        "LON": start[1, vessel] + run_deg * np.sin(course[vessel]),
        "SOG": 10.0,
        "COG": np.degrees(course[vessel]),
    }
    pd.DataFrame(columns).round(5).to_csv(folder / "ais.csv", index=False)
    return partial(_marine, "passes", folder / "ais.csv")


CASES = {
    f"The Sim, {SIM_TICKS} steps": Case(_worlds, "worlds", (1, 1024)),
    f"The Sim, 64 worlds, {SIM_TICKS} steps": Case(_obships, "Obships", (10, 100)),
    "Gymnasium, single": Case(partial(_gymnasium, False), "steps", (2000, 20_000)),
    f"Gymnasium, vectorised, {SIM_TICKS} steps": Case(partial(_gymnasium, True), "worlds", (8, 1024)),
    "evaluate pretrained": Case(partial(_evaluate, "pretrained", "crowded", "--json"), "episodes", (100, 1000)),
    "evaluate vo": Case(partial(_evaluate, "vo", "crowded", "--json"), "episodes", (30, 300)),
    "evaluate pd": Case(partial(_evaluate, "pd", "auv-track", "--json"), "episodes", (100, 1000)),
    "evaluate --report": Case(partial(_evaluate, "straight", "crowded", "--report"), "episodes", (30, 1000)),
    "score": Case(_score, "episodes", (100, 1000)),
    "export": Case(_export, "weights in a layer", (64**2, 1024**2)),
    "Read YAML": Case(_yaml, "ships", (100, 1000)),
    "Read DNV JSON": Case(_dnv, "ships", (100, 1000)),
    "Read scenario text": Case(_text, "fixes", (10_000, 300_000)),
    "Read GeoJSON, a coast": Case(partial(_geojson, _coast), "points", (10_000, 300_000)),
    "Read GeoJSON, a comb": Case(partial(_geojson, _comb), "points", (10_000, 300_000)),
    "Search AIS": Case(_ais, "rows", (100_000, 1_000_000)),
}
