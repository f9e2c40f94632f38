"""Notices pictures that carry nothing, on which training would go on and fail in silence."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BLANK_STEPS = 20
FROZEN_STEPS = 100


class FrameWatch:
    """Follows one visual sensor of one behavior."""

    def __init__(self) -> None:
        self._last: NDArray[Any] = np.empty(0, np.float32)
        self._blank_steps = 0
        self._frozen_steps = 0
        self._ended_while_frozen = False

    def trouble(self, frames: NDArray[Any], episode_ended: bool) -> str | None:
        """`frames` is [agent, channel, row, column], or has its channels last if it is of bytes."""
        frames = np.moveaxis(frames, 3, 1) if frames.dtype == np.uint8 else frames
        self._ended_while_frozen |= episode_ended
        if len(frames) == 0:
            return None
        blank = all((frame == frame[:, :1, :1]).all() for frame in frames)
        self._blank_steps = self._blank_steps + 1 if blank else 0
        if frames.shape == self._last.shape and all(map(np.array_equal, frames, self._last)):
            self._frozen_steps += 1
        else:
            self._frozen_steps, self._ended_while_frozen = 0, False
        self._last = frames
        if self._blank_steps >= BLANK_STEPS:
            return f"have been blank, a single colour, for {self._blank_steps} steps"
        # Open water can look the same for long, but not through the end of a voyage.
        if self._frozen_steps >= FROZEN_STEPS and self._ended_while_frozen:
            return f"have been frozen for {self._frozen_steps} steps, though an episode ended"
        return None
