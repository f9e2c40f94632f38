"""Targets that have no peer."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figures import Budget, Figure, verdict
from benchmarks.trial import CORES, OURS, Trial
from marine_agents.sim import Worlds, host
from marine_agents.training import read_config
from tests.stand_in.launch import MARINE, running

MEMORY_STEPS = 1_000_000
FLAT_GROWTH = 1.03


def sim(_: Budget) -> Iterator[Figure]:
    """The Sim on one core: `crowded` with its chart, under random allowed orders, without the shield and with it."""
    yield _sim_rate("The Sim and its chart, one core", {"shield": 0, "shield_weight": 0})
    yield _sim_rate("The Sim, its chart and the shield, one core", {})


def _sim_rate(work: str, parameters: dict[str, float]) -> Figure:
    with Worlds("Usv", 128, parameters, threads=1) as worlds:
        preferences = np.random.default_rng(0).random((3000, *worlds.mask.shape), np.float32)
        seconds, quiet_steps_bytes = 0.0, []
        for preference in preferences:
            actions = (preference + worlds.mask).argmax(1)
            allocated = host.ask("allocated_bytes")
            asking = host.ask("allocated_bytes") - allocated
            started = time.perf_counter()
            worlds.step(actions)
            seconds += time.perf_counter() - started
            if not worlds.ending.any():
                quiet_steps_bytes.append(host.ask("allocated_bytes") - allocated - 2 * asking)
        rate, allocation = len(preferences) * worlds.count / seconds, statistics.median(quiet_steps_bytes)
    measured = f"{rate:,.0f} steps/s; {allocation:.0f} bytes allocated in a step that ends no episode"
    outcome = verdict(rate >= 100_000 and allocation == 0, "100,000 steps/s, no allocation")
    return Figure(work, measured, outcome, {"steps_per_s": rate, "bytes": allocation})


def start(_: Budget) -> Iterator[Figure]:
    """`marine --help`, and the wait for the first training step."""
    Worlds("Usv", 1).close()  # The Sim is compiled once, not at every start.
    for work, measure, target_s in (("marine --help", _help_s, 0.3), ("The first training step", _first_step_s, 5)):
        seconds = statistics.median(measure() for _ in range(3))
        yield Figure(work, f"{seconds:.2f} s", verdict(seconds <= target_s, f"{target_s} s"), {"seconds": seconds})


def memory(budget: Budget) -> Iterator[Figure]:
    """Resident memory over a million steps. The first third fills the buffers."""
    for name in ("usv_pond", "auv_aerdpg"):
        config = read_config(name)
        next(iter(config["behaviors"].values()))["max_steps"] = MEMORY_STEPS
        marks = Trial(OURS, config, 3 * budget.cap_s, CORES).run().marks
        third = len(marks) // 3
        middle, last = (
            max(mark.memory_mib for mark in part) for part in (marks[third : 2 * third], marks[2 * third :])
        )
        measured = (
            f"at most {middle:,.0f} MiB in the middle third of {marks[-1].steps:,} steps, {last:,.0f} in the last"
        )
        outcome = verdict(last <= middle * FLAT_GROWTH, "flat")
        yield Figure(f"Memory, {name}", measured, outcome, {"middle_mib": middle, "last_mib": last})


def _help_s() -> float:
    started = time.perf_counter()
    subprocess.run([*MARINE, "--help"], check=True, capture_output=True)
    return time.perf_counter() - started


def _first_step_s() -> float:
    """The untrained model is exported just before the first step."""
    with tempfile.TemporaryDirectory() as folder:
        model, output = Path(folder, "usv_pond", "Usv", "Usv-0.onnx"), Path(folder, "output.txt")
        started = time.perf_counter()
        with running([*MARINE, "train", "usv_pond", "--results-dir", folder], output) as process:
            while not model.exists():
                if process.poll() is not None:
                    raise RuntimeError(output.read_text())
                time.sleep(0.01)
            return time.perf_counter() - started
