"""Small and large work through each interface: time and memory should grow no faster than the work."""

import dataclasses
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.cases import CASES, Case
from benchmarks.figures import Budget, Figure, verdict
from benchmarks.rates import rates
from benchmarks.trial import SB3
from marine_agents.files import MEBIBYTE

NOISE = 1.5
ENCODERS = ("simple", "nature_cnn", "resnet", "match3", "fully_connected")


def scaling(_: Budget) -> Iterator[Figure]:
    """The Sim, Gymnasium, evaluation, scoring, reports, export and each reader, small and large."""
    for name, case in CASES.items():
        process = subprocess.run([sys.executable, "-m", __name__, name], capture_output=True, text=True)
        if process.returncode:
            yield Figure(name, f"failed: {process.stderr.strip().splitlines()[-1:]}", verdict(False, "runs"))
            continue
        small, large = found = json.loads(process.stdout.splitlines()[-1])
        growth = max(large[key] / small[key] for key in ("seconds", "peak_mib")) / (case.sizes[1] / case.sizes[0])
        sizes = [f"{run['size']:,} {case.unit}: {run['seconds']:.3f} s, {run['peak_mib']:,.0f} MiB" for run in found]
        yield Figure(name, "; ".join(sizes), verdict(growth <= NOISE, "no worse than linear"), {"runs": found})


def training(budget: Budget) -> Iterator[Figure]:
    """POND's steps/s with each encoder, with 1 and 1,024 worlds, and with 100 Obships, beside the fastest peer."""
    from marine_agents.training import read_config

    brief = dataclasses.replace(budget, rate_s=budget.rate_s / 3, rounds=1)
    variations = [("network_settings", "vis_encode_type", encoder) for encoder in ENCODERS]
    changes: list[tuple[str, str, object]] = [*variations, ("environment_parameters", "obship_count", 100)]
    for block, name, value in [*changes, ("env_settings", "num_areas", 1), ("env_settings", "num_areas", 1024)]:
        config = read_config("usv_pond")
        settings = config["behaviors"]["Usv"]
        # Short rounds, or the slowest encoder alone would take minutes.
        settings["hyperparameters"]["buffer_size"] = 1024
        (settings if block in settings else config).setdefault(block, {})[name] = value
        yield from rates(f"POND, {name} {value}", config, {SB3: 2}, brief)


def _measure(case: Case, size: int) -> dict[str, float]:
    process, finished = psutil.Process(), threading.Event()
    resident: list[int] = []

    def watch() -> None:
        while not finished.wait(0.02):
            resident.append(process.memory_info().rss)

    with tempfile.TemporaryDirectory() as folder:
        work = case.prepare(Path(folder), size)
        threading.Thread(target=watch, daemon=True).start()
        started = time.perf_counter()
        work()
        seconds = time.perf_counter() - started
    finished.set()
    return {"size": size, "seconds": seconds, "peak_mib": max([*resident, process.memory_info().rss]) / MEBIBYTE}


if __name__ == "__main__":
    _case = CASES[sys.argv[1]]
    _measure(_case, _case.sizes[0])  # pays for the imports
    print(json.dumps([_measure(_case, size) for size in _case.sizes]))
