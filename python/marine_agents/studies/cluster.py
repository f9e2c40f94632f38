"""A Dask client, of the user's scheduler or of a private one on this machine."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import dask
import psutil
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster
from distributed.comm.addressing import get_address_host_port

from marine_agents.errors import Fault, InputError

_LOOPBACK = "127.0.0.1"
_MEMORY_FOR_A_RUN = 2 << 30
_CONNECT_SECONDS = 10


@contextmanager
def connect(address: str | None, workers: int | None) -> Iterator[Client]:
    # It would log a traceback for a lost scheduler, which the sweep reports in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        target = stack.enter_context(_local_cluster(workers)) if address is None else address
        try:
            client = Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise Fault(f"No Dask scheduler answers at {address}. Start one, or leave out --scheduler.") from None
        yield stack.enter_context(client)


def check_cluster(address: str | None, workers: int | None) -> None:
    if address is None:
        return
    if workers is not None:
        raise InputError("--workers sizes the local cluster. With --scheduler, start the workers there.")
    try:
        host, port = get_address_host_port(address)
    except ValueError:
        host, port = "", 0
    if not host or not 0 < port < 65_536:
        raise InputError(f"--scheduler: '{address}' is not an address such as tcp://127.0.0.1:8786.")


@contextmanager
def _local_cluster(workers: int | None) -> Iterator[LocalCluster]:
    """Threads suffice, since each only waits for its run's process."""
    room = max(1, psutil.virtual_memory().available // _MEMORY_FOR_A_RUN)
    # Dask listens for HTTP even with no dashboard. With no routes it serves nothing.
    settings = {
        "distributed.scheduler.http.routes": [],
        "distributed.worker.http.routes": [],
        "distributed.worker.profile.enabled": False,
    }
    with (
        dask.config.set(settings),
        LocalCluster(
            n_workers=1,
            threads_per_worker=workers or min(CPU_COUNT, room),
            processes=False,
            host=_LOOPBACK,
            security=True,  # throwaway TLS keys: whoever can reach a scheduler can run code on its workers
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
            memory_limit=None,
            silence_logs=logging.ERROR,
        ) as cluster,
    ):
        yield cluster
