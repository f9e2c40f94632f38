"""Turns what ML-Agents gathers from a Unity environment into Segments."""

from collections.abc import Sequence

import numpy as np
import torch
from mlagents.torch_utils import default_device
from mlagents.trainers.trajectory import Trajectory
from mlagents_envs.base_env import ActionSpec
from torch import Tensor

from marine_agents.trainers.segments import Segments, to_tensor
from marine_agents.trainers.uploads import stacked


def as_segments(trajectories: Sequence[Trajectory], actions: ActionSpec) -> Segments:
    steps = [step for trajectory in trajectories for step in trajectory.steps]
    ends = np.cumsum([len(trajectory.steps) for trajectory in trajectories]) - 1
    following = np.arange(1, len(steps) + 1)
    following[ends] = len(steps) + np.arange(len(trajectories))
    rows = [step.obs for step in steps] + [trajectory.next_obs for trajectory in trajectories]
    none_blocked = [np.zeros(size, bool) for size in actions.discrete_branches]
    branches = zip(*(step.action_mask or none_blocked for step in steps), strict=True)
    log_probs = [np.append(step.action_probs.continuous, step.action_probs.discrete) for step in steps]
    return Segments(
        observations=[stacked(sensor) for sensor in zip(*rows, strict=True)],
        following=to_tensor(following, np.int64),
        last=to_tensor(following >= len(steps)),
        terminated=to_tensor([step.done and not step.interrupted for step in steps], bool),
        rewards=to_tensor([step.reward + step.group_reward for step in steps], np.float32),
        masks=allowed([stacked(branch) for branch in branches], len(steps), actions),
        continuous=to_tensor([step.action.continuous for step in steps], np.float32),
        discrete=to_tensor([step.action.discrete for step in steps], np.int64),
        log_probs=to_tensor(log_probs, np.float32),
    )


def allowed(blocked: list[Tensor], agents: int, actions: ActionSpec) -> Tensor:
    """Our masks from ML-Agents', which has one for each branch or none at all."""
    if blocked:
        return ~torch.cat(blocked, 1)
    return torch.ones((agents, sum(actions.discrete_branches)), dtype=torch.bool, device=default_device())
