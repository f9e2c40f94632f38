"""The process of one run. It reads job.json in its working folder, and leaves run/ and result.json there."""

import math
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from marine_agents.errors import Fault, InputError
from marine_agents.studies.jobs import SCRATCH_PREFIX, Job, RunResult, Trial

# Intervals are over episodes, not seeds. The two tallies omit their zeros, which would then read as missing.
_LEFT_OUT = ("intervals", "outcomes", "failed_clauses")


def run(job: Job, folder: Path) -> RunResult:
    from marine_agents.training import train

    started = time.process_time()
    trained = train(job.config, run_id=folder.name, results_dir=folder.parent, seed=job.seed, threads=1)
    if trained.stopped_by is not None:
        raise Fault(f"Training was stopped by {trained.stopped_by.name} at step {trained.steps:,}.")
    curves: dict[str, list[tuple[int, float]]] = {}
    for summary in trained.history:
        for name, value in summary.statistics.items():
            if math.isfinite(value):
                curves.setdefault(name, []).append((summary.step, value))
    figures: dict[str, float | None] = {
        "steps": trained.steps,
        "training_cpu_s": round(time.process_time() - started, 1),
    }
    for trial in job.trials:
        figures |= _flattened(_summary(trial, trained.model), trial.name)
    return RunResult(fingerprint=job.fingerprint, figures=figures, curves=curves)


def _summary(trial: Trial, model: Path) -> dict[str, Any]:
    """As `marine evaluate --json` writes it."""
    from marine_agents.evaluation import outputs, surface, underwater
    from marine_agents.pilots import load_pilot

    arguments = load_pilot(model, trial.behavior), trial.name, trial.cases(), trial.parameters
    if trial.behavior == "Usv":
        return outputs.summary_json(surface.evaluate(*arguments).summary)
    return underwater.evaluate(*arguments).to_json()["summary"]


def _flattened(summary: dict[str, Any], prefix: str) -> dict[str, float | None]:
    figures: dict[str, float | None] = {}
    for name, value in summary.items():
        if name not in _LEFT_OUT:
            figures |= _flattened(value, f"{prefix}.{name}") if isinstance(value, dict) else {f"{prefix}.{name}": value}
    return figures


def _end_with_worker(scratch: Path) -> None:
    """The worker holds our input open, so its end, however it comes, reads as the end of the input."""
    os.read(sys.stdin.fileno(), 1)
    # Another process clears up, since this one's training writes files until it has gone.
    clear = "import shutil, sys; shutil.rmtree(sys.argv[1], ignore_errors=True)"
    subprocess.Popen([sys.executable, "-c", clear, scratch], cwd=scratch.parent)
    os._exit(1)


def main() -> None:
    scratch = Path.cwd()
    job = Job.model_validate_json((scratch / "job.json").read_bytes())
    if scratch.name.startswith(SCRATCH_PREFIX):
        threading.Thread(target=_end_with_worker, args=[scratch], daemon=True).start()
    try:
        result = run(job, scratch / "run")
    except (InputError, Fault) as error:
        sys.exit(str(error))
    (scratch / "result.json").write_text(result.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
