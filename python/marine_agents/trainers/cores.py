"""Puts a second core to work. torch's own threads gain little on networks this small, so whole jobs are split."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
import torch

from marine_agents.machine import usable_cores

LANES = 2
"""Work is split the same way on one core as on two, so that both give one result."""
MAX_THREADS_IN_LANE = 4

Job = TypeVar("Job")
Result = TypeVar("Result")


class _Cores:
    def __init__(self) -> None:
        self.count = 1
        self._helper: ThreadPoolExecutor | None = None

    def use(self, count: int | None = None) -> None:
        """Without a count, uses those that this process may run on."""
        self.count = count = count or usable_cores()
        torch.set_num_threads(min(max(count // LANES, 1), MAX_THREADS_IN_LANE))
        self._helper = ThreadPoolExecutor(LANES - 1) if count > 1 else None
        _keep_freed_memory()

    def map(self, work: Callable[[Job], Result], jobs: Sequence[Job], together: bool = True) -> list[Result]:
        if self._helper is None or len(jobs) == 1 or not together:
            return [work(job) for job in jobs]
        others = [self._helper.submit(work, job) for job in jobs[1:]]
        try:
            first = work(jobs[0])
        finally:
            results = [other.result() for other in others]
        return [first, *results]


def _keep_freed_memory() -> None:
    """glibc returns large freed blocks to the system, so each minibatch would fault its megabytes in again.
    Once it has seen a block of this size freed, it keeps smaller ones. Other allocators are unaffected."""
    np.empty(31 << 20, np.uint8)


cores = _Cores()
