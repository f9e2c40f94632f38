"""Our trainers and stock ML-Agents' PPO + rnd, on the embedded Sim or under `mlagents-learn` with the stand-in."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import attr
import numpy as np
import torch
import yaml
from mlagents.torch_utils import default_device
from mlagents.trainers import learn as mlagents_learn
from mlagents.trainers.ppo.optimizer_torch import PPOSettings
from mlagents.trainers.trainer.on_policy_trainer import OnPolicyTrainer
from numpy.typing import NDArray

from benchmarks.trial import STOCK, Clock, Trial
from marine_agents.sim import Worlds
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.training import train
from marine_agents.training.progress import Progress
from tests.stand_in.launch import build_player, free_ports


def learn(trial: Trial, clock: Clock, folder: Path) -> None:
    def mark(trainer: Any) -> None:
        if stock:
            torch.set_num_threads(trial.threads)
        clock.mark(trainer.get_step, [partial(_act, trainer.policy.actor)])

    stock = trial.learner == STOCK
    config = {**trial.config, "behaviors": {trial.behavior: _as_ppo(trial.settings)}} if stock else trial.config
    _follow(OnPolicyTrainer, "_update_policy", mark)
    _follow(SegmentTrainer, "take_in", mark)
    _follow(Progress, "start", lambda _: clock.start())
    if not trial.through_player:
        train(config, results_dir=folder, seed=trial.seed, threads=trial.threads, quiet=True)
        return
    path = folder / "config.yaml"
    path.write_text(yaml.safe_dump(config))
    arguments = [path, "--results-dir", folder, "--seed", trial.seed, "--no-graphics", "--base-port", free_ports(1)]
    sys.argv[1:] = map(str, [*arguments, "--env", build_player(folder, trial.behavior)])
    mlagents_learn.main()


def _as_ppo(pond: dict[str, Any]) -> dict[str, Any]:
    known = attr.fields_dict(PPOSettings)
    hyperparameters = {name: value for name, value in pond["hyperparameters"].items() if name in known}
    return {**pond, "trainer_type": "ppo", "hyperparameters": hyperparameters}


def _follow(kind: type, method: str, then: Callable[[Any], None]) -> None:
    original = getattr(kind, method)

    def followed(self: Any, *arguments: Any) -> Any:
        result = original(self, *arguments)
        then(self)
        return result

    setattr(kind, method, followed)


@torch.no_grad()
def _act(actor: torch.nn.Module, worlds: Worlds) -> NDArray[Any]:
    """The last output of the exported graph is the deterministic action."""
    sensors = [worlds.chart.transpose(0, 3, 1, 2) / np.float32(255)] if worlds.spec.chart_pixels else []
    *observations, masks = (
        torch.as_tensor(array, dtype=torch.float32, device=default_device())
        for array in (*sensors, worlds.vector, worlds.mask)
    )
    return actor(observations, masks)[-1].cpu().numpy()
