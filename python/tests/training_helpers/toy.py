"""An ML-Agents environment that has nothing to do with ships."""

import numpy as np
import torch
from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers
from mlagents.trainers.simple_env_manager import SimpleEnvManager
from mlagents.trainers.stats import StatsReporter
from mlagents_envs.base_env import (
    ActionSpec,
    BaseEnv,
    BehaviorSpec,
    DecisionSteps,
    ObservationSpec,
    ObservationType,
    TerminalSteps,
)
from mlagents_envs.base_env import DimensionProperty as Dimension

from marine_agents.training.config import build_options
from marine_agents.training.controller import Controller, Trainers
from marine_agents.training.progress import Progress

NAME = "Toy?team=0"
AGENTS = 32
_SPATIAL = Dimension.TRANSLATIONAL_EQUIVARIANCE
VECTOR = ObservationSpec((3,), (Dimension.NONE,), ObservationType.DEFAULT, "vector")
GOAL = VECTOR._replace(observation_type=ObservationType.GOAL_SIGNAL)
ENTITIES = ObservationSpec((2, 3), (Dimension.VARIABLE_SIZE, Dimension.NONE), ObservationType.DEFAULT, "entities")
DISCRETE, CONTINUOUS, HYBRID = ActionSpec(0, (3, 4)), ActionSpec(2, ()), ActionSpec(1, (3,))


def image(side, channels=3):
    return ObservationSpec(
        (channels, side, side), (Dimension.NONE, _SPATIAL, _SPATIAL), ObservationType.DEFAULT, "image"
    )


class Cue(BaseEnv):
    """The first sensor shows a cue of 0 or 1, which every action must echo. The reward, from 0 to 1, comes a step
    later. The last action of each branch is blocked."""

    def __init__(self, spec):
        self.spec, self.returns = spec, []
        self._random = np.random.default_rng(0)
        self._earned, self._tick = np.zeros(AGENTS, np.float32), 0

    @property
    def behavior_specs(self):
        return {NAME: self.spec}

    def get_steps(self, behavior_name):
        cue = self._cue if self._tick % 2 == 0 else np.full(AGENTS, 0.5)
        seen = [self._random.random((AGENTS, *sensor.shape), np.float32) for sensor in self.spec.observation_specs]
        first, second = np.array_split(seen[0].T, 2)
        first[:], second[:] = 0.1 + 0.8 * cue, 0.9 - 0.8 * cue
        blocked = [
            np.tile(np.arange(size) == size - 1, (AGENTS, 1)) for size in self.spec.action_spec.discrete_branches
        ]
        agents, zeros = np.arange(AGENTS), np.zeros(AGENTS, np.float32)
        decisions = DecisionSteps(seen, zeros, agents, blocked or None, zeros, zeros)
        if self._tick % 2 or not self._tick:
            return decisions, TerminalSteps.empty(self.spec)
        self.returns.append(self._earned.mean())
        return decisions, TerminalSteps(seen, self._earned, zeros.astype(bool), agents, zeros, zeros)

    def set_actions(self, behavior_name, action):
        assert (action.discrete < np.subtract(self.spec.action_spec.discrete_branches, 1)).all()
        assert (np.abs(action.continuous) <= 1).all()
        if self._tick % 2 == 0:
            cue = self._cue[:, None]
            echoes = np.hstack([action.discrete == cue, (action.continuous > 0) == cue])
            self._earned = echoes.mean(1, dtype=np.float32)

    def step(self):
        self._tick += 1
        if self._tick % 2 == 0:
            self.reset()

    def reset(self):
        self._cue = self._random.integers(2, size=AGENTS)

    def set_action_for_agent(self, behavior_name, agent_id, action):
        raise NotImplementedError

    def close(self):
        pass


def trainers_for(folder, settings):
    StatsReporter.stats_dict.clear()
    run = {"results_dir": str(folder), "run_id": "toy"}
    config = {
        "behaviors": {"Toy": {"trainer_type": "pond", **settings}},
        "checkpoint_settings": run,
        "env_settings": {"seed": 0},
    }
    return Trainers(build_options(config))


def unsaved_trainer(folder, spec, **settings):
    torch.manual_seed(0)
    trainer = trainers_for(folder, settings).generate("Toy")
    trainer.policy = trainer.create_policy(BehaviorIdentifiers.from_name_behavior_id(NAME), spec)
    trainer.optimizer = trainer.create_optimizer()
    return trainer


def play(folder, sensors, actions, **settings):
    """Trains through ML-Agents' own loop, and returns the mean return of each round of episodes."""
    toy = Cue(BehaviorSpec(sensors, actions))
    Controller(trainers_for(folder, settings), Progress(1, True, None)).start_learning(SimpleEnvManager(toy, None))
    return toy.returns
