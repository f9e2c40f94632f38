"""Gives any ML-Agents trainer our checkpoints."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mlagents.trainers.settings import TrainerSettings
from mlagents.trainers.trainer.rl_trainer import RLTrainer

from marine_agents.trainers.interrupts import interrupts
from marine_agents.trainers.saver import Saver
from marine_agents.trainers.settings import CHECKPOINT_SECONDS


class SavingTrainer(RLTrainer):
    model_saver: Saver

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._saved_at = time.monotonic()
        self._numbered_step: int | None = None
        self._consistent = True

    @staticmethod
    def create_model_saver(trainer_settings: TrainerSettings, model_path: str, load: bool) -> Saver:
        return Saver(trainer_settings, model_path, load)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Interrupts wait for this block. If it fails, what it leaves is never saved over a good checkpoint."""
        with interrupts.deferred():
            earlier, self._consistent = self._consistent, False
            yield
            self._consistent = earlier

    def advance(self) -> None:
        with self.changing():
            super().advance()
        self.save_if_due()

    def save_if_due(self) -> None:
        """Saves at the start too, so that a failing export or a full disk shows at once."""
        interval = self.trainer_settings.checkpoint_interval
        seconds = getattr(self.trainer_settings.hyperparameters, "checkpoint_seconds", CHECKPOINT_SECONDS)
        if self._numbered_step is None or self.get_step // interval > self._numbered_step // interval:
            self.save_model()
        elif time.monotonic() - self._saved_at >= seconds and self.get_step:
            with self.changing():
                self.model_saver.save_latest(self.get_step)
                self._saved_at = time.monotonic()

    def save_model(self) -> None:
        if self.policies and self.is_training and self._consistent and self._numbered_step != self.get_step:
            self._checkpoint()

    def _checkpoint(self) -> None:
        with self.changing():
            self.model_saver.save_checkpoint(self.brain_name, self.get_step)
            self._saved_at, self._numbered_step = time.monotonic(), self.get_step

    def _maybe_save_model(self, step_after_process: int) -> None:
        """ML-Agents saves in the middle of taking in experience. `save_if_due` does it between updates."""
