"""The base of our trainers: they decide for a batch of agents and learn from Segments, whichever host calls."""

import abc
import math
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import numpy as np
import torch
from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers
from mlagents.trainers.policy.torch_policy import TorchPolicy
from mlagents.trainers.settings import RewardSignalType, TrainerSettings
from mlagents.trainers.stats import StatsReporter
from mlagents.trainers.torch_entities.action_log_probs import LogProbsTuple
from mlagents.trainers.trajectory import Trajectory
from mlagents_envs.base_env import ActionTuple, BehaviorSpec, DecisionSteps
from mlagents_envs.side_channel.stats_side_channel import StatsAggregationMethod
from torch import Tensor

from marine_agents.errors import InputError
from marine_agents.runs import RETURN_CURVE
from marine_agents.trainers.saver import diverged
from marine_agents.trainers.saving_trainer import SavingTrainer
from marine_agents.trainers.segments import Decision, Segments
from marine_agents.trainers.trajectories import allowed, as_segments
from marine_agents.trainers.uploads import uploaded


class SegmentTrainer(SavingTrainer):
    """List it before the ML-Agents trainer that is extended: `class Ours(SegmentTrainer, PPOTrainer)`.

    A subclass writes `create_actor`, `create_optimizer`, `decide` and `learn`. The checkpoint holds the actor, torch's
    global generator and whatever the optimizer's `get_modules()` names. A run resumes exactly if that is all its state.
    """

    reward_signals: ClassVar[tuple[RewardSignalType, ...]] = (RewardSignalType.EXTRINSIC,)
    lanes = 1
    """How many threads may call `decide` at once, each for its own agents."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.check_settings(self.trainer_settings)
        self._trajectories: list[Trajectory] = []
        self._gathered_steps = 0
        self._summary_step, self._summary_time = 0, time.perf_counter()

    @classmethod
    def check_settings(cls, settings: TrainerSettings) -> None:
        """Raises InputError, before any work, for what this trainer cannot do."""
        unsupported = {
            "network_settings.memory": settings.network_settings.memory,
            "self_play": settings.self_play,
            "behavioral_cloning": settings.behavioral_cloning,
            "threaded": settings.threaded,
            **{f"reward_signals.{kind.value}": kind not in cls.reward_signals for kind in settings.reward_signals},
        }
        for name, used in unsupported.items():
            if used:
                raise InputError(f"{name} is not supported by trainer_type {settings.trainer_type}. Remove it.")
        if RewardSignalType.EXTRINSIC not in settings.reward_signals:
            raise InputError("reward_signals.extrinsic is missing. Add it; a strength of 0 turns it off.")

    @abc.abstractmethod
    def create_actor(self, spec: BehaviorSpec) -> torch.nn.Module:
        """The network that is exported, with the `forward` and `memory_size` of ML-Agents' SimpleActor."""

    @abc.abstractmethod
    def decide(self, observations: list[Tensor], masks: Tensor, generator: torch.Generator | None) -> Decision:
        """Called without gradients, with arguments shaped as in Segments. All chance comes from `generator`."""

    @abc.abstractmethod
    def learn(self, segments: Segments) -> Mapping[str, float]:
        """Returns statistics, of which any that is not finite stops the run. `get_step` already counts the segments.
        The caller reuses their memory, so copy what must be kept."""

    @property
    def steps_to_gather(self) -> int:
        """How many steps to gather before `learn` is called."""
        return 1

    def rollout_ticks(self, agents: int) -> int:
        """How often the embedded loop steps its agents before it calls `learn`."""
        return self.trainer_settings.time_horizon

    @property
    def should_still_train(self) -> bool:
        return self.is_training and self.get_step < self.get_max_steps

    def create_policy(self, parsed_behavior_id: BehaviorIdentifiers, behavior_spec: BehaviorSpec) -> TorchPolicy:
        """All teams of a behavior share one policy."""
        if self.policies:
            return self.policy
        actor = self.create_actor(behavior_spec)
        return _Policy(self.seed, behavior_spec, self.trainer_settings, actor, self.decide)

    def add_policy(self, parsed_behavior_id: BehaviorIdentifiers, policy: TorchPolicy) -> None:
        if not self.policies:
            self.policy: TorchPolicy = policy
            self.optimizer = self.create_optimizer()
            self.model_saver.register(policy)
            self.model_saver.register(self.optimizer)
            self.model_saver.initialize_or_load()
            self._step = self._summary_step = policy.get_current_step()
            self._summary_time = time.perf_counter()
        self.policies[parsed_behavior_id.behavior_id] = policy
        self.save_if_due()

    def take_in(self, segments: Segments) -> None:
        self._step += len(segments)
        self.policy.set_step(self._step)
        if self.is_training:
            for name, value in self.learn(segments).items():
                if not math.isfinite(value):
                    raise diverged(name, self._step)
                self.stats_reporter.add_stat(name, value)

    def report_returns(self, returns: list[float]) -> None:
        """Of the episodes that have just ended."""
        self.reward_buffer.extendleft(returns)
        self.report(RETURN_CURVE, returns, StatsAggregationMethod.HISTOGRAM)
        strength = self.trainer_settings.reward_signals[RewardSignalType.EXTRINSIC].strength
        self.report("Policy/Extrinsic Reward", (strength * value for value in returns))

    def report(
        self, name: str, values: Iterable[float], aggregation: StatsAggregationMethod = StatsAggregationMethod.AVERAGE
    ) -> None:
        """`add_stat` for many values at once."""
        StatsReporter.stats_dict[self.brain_name][name].extend(values)
        StatsReporter.stats_aggregation[self.brain_name][name] = aggregation

    def summarise_if_due(self) -> None:
        steps = self._step - self._summary_step
        if self._step // self.summary_freq > self._summary_step // self.summary_freq or (
            steps and self.is_training and not self.should_still_train
        ):
            now = time.perf_counter()
            self.stats_reporter.set_stat("Speed/Steps per Second", steps / (now - self._summary_time))
            if (returns := self.stats_reporter.get_stats_summaries(RETURN_CURVE)).num > 1:
                self.stats_reporter.set_stat(f"{RETURN_CURVE} Variance", float(np.var(returns.full_dist, ddof=1)))
            self._summary_step, self._summary_time = self._step, now
            self._write_summary(self._step)

    def advance(self) -> None:
        """ML-Agents calls this after each step of a Unity environment."""
        for queue in self.trajectory_queues:
            for _ in range(queue.qsize()):
                self._process_trajectory(queue.get_nowait())
        if self._gathered_steps >= self.steps_to_gather:
            trajectories, self._trajectories, self._gathered_steps = self._trajectories, [], 0
            # With several behaviors, one that has finished goes on acting for the others.
            if self.should_still_train or not self.is_training:
                with self.changing():
                    self.take_in(as_segments(trajectories, self.policy.behavior_spec.action_spec))
                self.summarise_if_due()
                self.save_if_due()

    def _process_trajectory(self, trajectory: Trajectory) -> None:
        self._trajectories.append(trajectory)
        self._gathered_steps += len(trajectory.steps)
        returns = self.collected_rewards["environment"]
        returns[trajectory.agent_id] += sum(float(step.reward) for step in trajectory.steps)
        if trajectory.done_reached:
            self.report_returns([returns.pop(trajectory.agent_id)])


class _Policy(TorchPolicy):
    """Answers a Unity environment through the trainer's `decide`."""

    def __init__(
        self,
        seed: int,
        spec: BehaviorSpec,
        settings: TrainerSettings,
        actor: torch.nn.Module,
        decide: Callable[[list[Tensor], Tensor, None], Decision],
    ) -> None:
        super().__init__(seed, spec, settings.network_settings, lambda **_: actor, {})
        self._decide = decide

    def evaluate(self, decision_requests: DecisionSteps, global_agent_ids: list[str]) -> dict[str, Any]:
        blocked = [uploaded(branch) for branch in decision_requests.action_mask or []]
        masks = allowed(blocked, len(decision_requests), self.behavior_spec.action_spec)
        with torch.no_grad():
            decision = self._decide([uploaded(sensor) for sensor in decision_requests.obs], masks, None)
        continuous, discrete, applied = (actions.cpu().numpy() for actions in decision[:3])
        if np.isnan(applied).any():
            raise diverged("An action", self.get_current_step())
        log_probs = np.zeros((len(masks), 0)) if decision.log_probs is None else decision.log_probs.cpu().numpy()
        return {
            "action": ActionTuple(continuous, discrete),
            "env_action": ActionTuple(applied, discrete),
            "log_probs": LogProbsTuple(*np.split(log_probs, [continuous.shape[1]], axis=1)),
        }
