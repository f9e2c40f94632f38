"""Ends the workers and players of `mlagents-learn` when it is killed.

A forked worker inherits both ends of its pipe, so it never sees the trainer go. It and its player would keep their
port, and the run could not be resumed. Where workers are spawned (Windows, macOS), they see the pipe close.
"""

import multiprocessing
import multiprocessing.util
import threading

import psutil

from marine_agents.training.unity.keeper import kill_with_descendants


def end_workers_with_trainer() -> None:
    """Call in the trainer, before it starts its workers."""
    multiprocessing.util.register_after_fork(_follow_trainer, _start_thread)


def _start_thread(_: object) -> None:
    threading.Thread(target=_follow_trainer, daemon=True).start()


def _follow_trainer() -> None:
    if trainer := multiprocessing.parent_process():
        trainer.join()
        kill_with_descendants(psutil.Process())
