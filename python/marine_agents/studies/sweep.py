"""Sends jobs to a cluster, and stores each result as it arrives."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError

from distributed import Client, Future
from distributed import TimeoutError as DaskTimeout
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from marine_agents.errors import Fault
from marine_agents.studies.jobs import Delivery, Job
from marine_agents.studies.store import Store
from marine_agents.studies.worker import LOG_NAME, run_job

_POLL_SECONDS = 0.25


def run_jobs(client: Client, jobs: Sequence[Job], store: Store, finished_before: int) -> list[Job]:
    """Returns those that failed. Dask itself gives a lost worker's jobs to another."""
    total = finished_before + len(jobs)
    pending = {
        client.submit(run_job, job.model_dump_json(), pure=False, priority=-order): job
        for order, job in enumerate(jobs)
    }
    failed: list[Job] = []
    console = Console(markup=False, highlight=False, soft_wrap=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=total, completed=finished_before)
        last_capacity = None
        while pending:
            if (capacity := _capacity(client)) != last_capacity:
                console.print(f"Room for {capacity} at a time." if capacity else "Waiting for a worker.")
                last_capacity = capacity
            progress.update(bar, description=f"{min(capacity, len(pending))} running, {len(failed)} failed")
            time.sleep(_POLL_SECONDS)
            for future in [future for future in pending if future.done()]:
                if (delivery := _collect(future)) is None:
                    continue
                job = pending.pop(future)
                store.keep(job, delivery)
                future.release()  # or Dask would run it again when its worker is lost
                progress.advance(bar)
                console.print(f"[{total - len(pending)}/{total}] {job.label}: {_ending(job, delivery, store)}")
                if delivery.result is None:
                    failed.append(job)
    return failed


def _capacity(client: Client) -> int:
    try:
        return sum(client.nthreads().values())
    except (OSError, RuntimeError, CancelledError):
        raise _lost() from None


def _collect(future: "Future[Delivery]") -> Delivery | None:
    """None when the result was lost with its worker, and is being made again."""
    try:
        return future.result(timeout=1)
    except DaskTimeout:
        return None
    except CancelledError:
        raise _lost() from None
    except Exception as error:  # whatever a worker raised, or the death of several workers under this job
        return Delivery(result=None, files={LOG_NAME: f"{type(error).__name__}: {error}\n".encode()})


def _lost() -> Fault:
    return Fault("The scheduler is gone. Finished runs are kept: the same command goes on from them.")


def _ending(job: Job, delivery: Delivery, store: Store) -> str:
    if delivery.result is not None:
        return "finished"
    last_line = delivery.files[LOG_NAME].decode(errors="replace").strip().rpartition("\n")[2]
    return f"FAILED: {last_line[:300]} See {store.run_folder(job.variant, job.seed) / LOG_NAME}"
