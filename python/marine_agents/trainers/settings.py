"""How our trainers declare their hyperparameters."""

from typing import Any

import attr

RANGE = "range"
STRUCTURAL = "structural"
CHECKPOINT_SECONDS = 60.0


def bounded(default: float, minimum: float, maximum: float, structural: bool = False) -> Any:
    """A number whose range is checked with the configuration. A structural one cannot change when a run resumes."""
    return attr.ib(default=default, metadata={RANGE: (minimum, maximum), STRUCTURAL: structural})


def structural(default: Any) -> Any:
    """A choice that shapes what a checkpoint holds, and so cannot change when a run resumes."""
    return attr.ib(default=default, metadata={STRUCTURAL: True})


def checkpoint_seconds() -> Any:
    """The longest time between checkpoints, whatever `checkpoint_interval` says."""
    return bounded(CHECKPOINT_SECONDS, 0, 1e9)
