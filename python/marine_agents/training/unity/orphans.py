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
    multiprocessing.util.register_after_fork(_follow_trainer, _prepare_worker)


def _prepare_worker(_: object) -> None:
    threading.Thread(target=_follow_trainer, daemon=True).start()
    # The trainer gives a worker 10 s to close, and a worker gives its hung player longer than that.
    multiprocessing.util.Finalize(None, _kill_players, exitpriority=0)


def _kill_players() -> None:
    for player in psutil.Process().children():
        kill_with_descendants(player)


def _follow_trainer() -> None:
    if trainer := multiprocessing.parent_process():
        trainer.join()
        kill_with_descendants(psutil.Process())
