"""The task that a Dask worker runs."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from distributed import get_worker

from marine_agents.studies.jobs import SCRATCH_PREFIX, Delivery, RunResult

COMMAND = (sys.executable, "-m", "marine_agents.studies.one_run")
LOG_NAME = "log.txt"
_MAX_LOG_BYTES = 200_000
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def run_job(job_json: str) -> Delivery:
    """Each run has a fresh process: ML-Agents keeps global state, and a crash must not take the worker with it."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "job.json").write_text(job_json, encoding="utf-8")
        with (
            (folder / LOG_NAME).open("wb") as log,
            subprocess.Popen(
                COMMAND, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log, env={**os.environ, **_ONE_THREAD}
            ) as process,
        ):
            while process.poll() is None and _is_wanted():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.5)
            process.kill()
        said = (folder / LOG_NAME).read_bytes()[-_MAX_LOG_BYTES:]
        if process.returncode != 0:
            ending = f"The run's process was ended by signal {-process.returncode}.\n" * (process.returncode < 0)
            return Delivery(result=None, files={LOG_NAME: said + ending.encode()})
        kept = [*folder.glob("run/*.onnx"), folder / "run" / "configuration.yaml"]
        return Delivery(
            result=RunResult.model_validate_json((folder / "result.json").read_bytes()),
            files={LOG_NAME: said, **{path.name: path.read_bytes() for path in kept}},
        )


def _is_wanted() -> bool:
    """Dask cannot interrupt a task, so one whose sweep has stopped must notice that itself."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is not None and task.state != "cancelled" and worker.status.name not in ("closing", "closed")
