"""Lets `mlagents-learn` sleep while it waits for its players. It would spin, on a core that they need."""

import multiprocessing
import queue
from multiprocessing.queues import Queue
from typing import Any

from mlagents.trainers import subprocess_env_manager

_LONGEST_SLEEP_S = 0.1


class _StepQueue(Queue):  # type: ignore[type-arg]
    """The manager polls until this is empty, and again at once if it got nothing. Only those later polls wait."""

    _was_empty = False

    def __init__(self) -> None:
        super().__init__(ctx=multiprocessing.get_context())

    def get_nowait(self) -> Any:
        try:
            response = self.get(block=self._was_empty, timeout=_LONGEST_SLEEP_S)
        except queue.Empty:
            self._was_empty = True
            raise
        self._was_empty = False
        return response


def wait_without_spinning() -> None:
    """Call in the trainer, before it starts its workers."""
    subprocess_env_manager.Queue = _StepQueue
