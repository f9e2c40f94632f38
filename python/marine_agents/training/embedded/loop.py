"""The embedded loop: roll out, learn, follow the curriculum, report, save."""

from contextlib import ExitStack
from typing import Any

import numpy as np
from mlagents.torch_utils import default_device
from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers
from mlagents.trainers.environment_parameter_manager import EnvironmentParameterManager
from numpy.typing import NDArray

from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.training.embedded.collector import Collector
from marine_agents.training.embedded.lane import Lane
from marine_agents.training.embedded.task import Task
from marine_agents.training.progress import Progress
from marine_agents.training.world_settings import current_parameters


class EmbeddedLoop:
    def __init__(self, task: Task, trainer: SegmentTrainer, lessons: EnvironmentParameterManager) -> None:
        self._task, self._trainer, self._lessons = task, trainer, lessons
        self._lanes: list[Lane] = []
        self._episodes_restored = False

    def run(self, progress: Progress) -> None:
        trainer, task = self._trainer, self._task
        identifiers = BehaviorIdentifiers.from_name_behavior_id(task.behavior_id)
        policy = trainer.create_policy(identifiers, task.spec)
        with ExitStack() as open_worlds:
            for index, share in enumerate(np.array_split(range(task.count), min(trainer.lanes, task.count))):
                worlds = open_worlds.enter_context(task.worlds(len(share), self._seed(index)))
                self._lanes.append(Lane(worlds, self._seed(index)))
            trainer.model_saver.extras["Embedded"] = self
            trainer.add_policy(identifiers, policy)
            if trainer.get_step and not self._episodes_restored:
                for index, lane in enumerate(self._lanes):
                    lane.restart(self._seed(index))
            collector = Collector(self._lanes, trainer)
            progress.start(trainer.get_step)
            try:
                while trainer.should_still_train and not progress.enough:
                    with trainer.changing():
                        segments, episodes = collector.collect()
                        trainer.take_in(segments)
                        self._report(episodes)
                        self._follow_curriculum()
                    trainer.summarise_if_due()
                    trainer.save_if_due()
                    progress.advance_to(trainer.get_step)
            finally:
                trainer.save_model()

    def state_dict(self) -> dict[str, Any]:
        return {
            "fingerprint": self._fingerprint(),
            "lanes": [lane.state_dict() for lane in self._lanes],
            "returns": list(self._trainer.reward_buffer),
            "smoothed_returns": {name: float(value) for name, value in self._lessons._smoothed_values.items()},
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._trainer.reward_buffer.extendleft(reversed(state["returns"]))
        self._lessons._smoothed_values.update(state["smoothed_returns"])
        if state["fingerprint"] == self._fingerprint():
            for lane, saved in zip(self._lanes, state["lanes"], strict=True):
                lane.load_state_dict(saved)
            self._episodes_restored = True

    def _fingerprint(self) -> str:
        return f"{self._task.fingerprint()} {len(self._lanes)} {default_device().type}"

    def _seed(self, lane: int) -> int:
        """Depends on the step, so that a run whose episodes cannot be restored does not meet its first ones again."""
        return int(np.random.SeedSequence([self._trainer.seed, self._trainer.get_step, lane]).generate_state(1)[0])

    def _report(self, episodes: list[NDArray[np.float64]]) -> None:
        if not episodes:
            return
        returns, *columns = np.concatenate(episodes).T
        self._trainer.report_returns(returns.tolist())
        names = ("Environment/Episode Length", *self._lanes[0].worlds.spec.statistic_names)
        for name, values in zip(names, columns, strict=True):
            self._trainer.report(name, values[~np.isnan(values)].tolist())

    def _follow_curriculum(self) -> None:
        trainer, behavior = self._trainer, self._task.behavior
        updated, must_restart = self._lessons.update_lessons(
            {behavior: trainer.get_step}, {behavior: trainer.get_max_steps}, {behavior: list(trainer.reward_buffer)}
        )
        for name, lesson in self._lessons.get_current_lesson_number().items():
            trainer.stats_reporter.set_stat(f"Environment/Lesson Number/{name}", lesson)
        if updated:
            trainer.reward_buffer.clear()
            for lane in self._lanes:
                lane.worlds.set_parameters(current_parameters(self._task.options))
                if must_restart:
                    lane.restart()
