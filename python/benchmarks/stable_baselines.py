"""Stable-Baselines3's PPO and DDPG, and SBX's DDPG, with the networks, minibatches and epochs of our configs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.noise import NormalActionNoise, VectorizedActionNoise
from stable_baselines3.common.utils import LinearSchedule

from benchmarks.goals import Pilot
from benchmarks.trial import SBX, Clock, Trial
from benchmarks.vec_env import WorldsVecEnv
from marine_agents.sim import Worlds

UPDATES_IN_A_RUN = 16  # SBX compiles a run of updates into one call


def learn(trial: Trial, clock: Clock, _: Path) -> None:
    torch.set_num_threads(trial.threads)
    torch.distributions.Distribution.set_default_validate_args(False)
    model, pilots = _ppo(trial) if trial.behavior == "Usv" else _ddpg(trial)
    clock.start()
    model.learn(trial.settings["max_steps"], _Marks(clock, pilots), log_interval=None)


class _Marks(BaseCallback):
    def __init__(self, clock: Clock, pilots: Sequence[Pilot]) -> None:
        super().__init__()
        self._clock, self._pilots = clock, pilots

    def _on_rollout_start(self) -> None:
        if self.model.num_timesteps:
            self._clock.mark(self.model.num_timesteps, self._pilots)

    def _on_step(self) -> bool:
        return True


def _ppo(trial: Trial) -> tuple[Any, list[Pilot]]:
    """It has neither RND nor masks to pay for."""
    from benchmarks.trunk import Trunk

    def pilot(worlds: Worlds) -> Any:
        return model.predict({"chart": worlds.chart, "vector": worlds.vector}, deterministic=True)[0]

    hyper, env = trial.settings["hyperparameters"], WorldsVecEnv(trial.behavior, trial.config, trial.seed)
    model = stable_baselines3.PPO(
        "MultiInputPolicy",
        env,
        learning_rate=LinearSchedule(hyper["learning_rate"], 0, 1),
        n_steps=hyper["buffer_size"] // env.num_envs,
        batch_size=hyper["batch_size"],
        n_epochs=hyper["num_epoch"],
        gamma=trial.settings["reward_signals"]["extrinsic"]["gamma"],
        gae_lambda=hyper["lambd"],
        clip_range=hyper["epsilon"],
        ent_coef=hyper["beta"],
        seed=trial.seed,
        policy_kwargs={
            "features_extractor_class": Trunk,
            "features_extractor_kwargs": {"network": trial.settings["network_settings"]},
            "share_features_extractor": hyper["shared_critic"],
            "net_arch": [],
            "optimizer_kwargs": {"betas": (hyper.get("momentum", 0.9), 0.999), "eps": 1e-5, "fused": True},
        },
    )
    return model, [pilot]


def _ddpg(trial: Trial) -> tuple[Any, list[Pilot]]:
    """TD3 with one critic and no target noise is DDPG that, like ours, moves its actor at every second update.

    Both its actor and its target actor are tried against the goal.
    """
    hyper, network = trial.settings["hyperparameters"], trial.settings["network_settings"]
    scale = hyper["observation_scale"]
    env = WorldsVecEnv(trial.behavior, trial.config, trial.seed, scale)
    policy = {"net_arch": [network["hidden_units"]] * network["num_layers"], "n_critics": 1}
    shared = {
        "buffer_size": hyper["buffer_size"],
        "batch_size": hyper["batch_size"],
        "learning_starts": 1000,
        "train_freq": max(1, round(UPDATES_IN_A_RUN * hyper["steps_per_update"] / env.num_envs)),
        "gradient_steps": UPDATES_IN_A_RUN,
        "gamma": trial.settings["reward_signals"]["extrinsic"]["gamma"],
        "n_steps": hyper["return_steps"],
        "tau": hyper["tau"],
        "target_noise_clip": 0.0,
        "action_noise": _BatchNoise(env, hyper["noise_start"]),
        "seed": trial.seed,
    }
    if trial.learner == SBX:
        import sbx

        rates = {"learning_rate": hyper["actor_learning_rate"], "qf_learning_rate": hyper["learning_rate"]}
        jitted = sbx.TD3("MlpPolicy", env, policy_kwargs=policy, **rates, **shared)

        def jitted_pilot(weights: str, worlds: Worlds) -> Any:
            state = jitted.policy.actor_state
            return np.asarray(state.apply_fn(getattr(state, weights), worlds.vector * scale))

        return jitted, [partial(jitted_pilot, weights) for weights in ("params", "target_params")]

    @torch.no_grad()
    def pilot(actor: torch.nn.Module, worlds: Worlds) -> Any:
        return actor(torch.as_tensor(worlds.vector * scale, device=model.device)).cpu().numpy()

    policy["optimizer_kwargs"] = {"fused": True}
    model = stable_baselines3.TD3("MlpPolicy", env, hyper["learning_rate"], policy_kwargs=policy, **shared)
    return model, [partial(pilot, actor) for actor in (model.actor, model.actor_target)]


class _BatchNoise(VectorizedActionNoise):
    """One draw for all worlds. The library's own loops over them."""

    def __init__(self, env: WorldsVecEnv, deviation: float) -> None:
        shape = (env.num_envs, *(env.action_space.shape or ()))
        self._noise = NormalActionNoise(np.zeros(shape), np.full(shape, deviation))

    def __call__(self) -> Any:
        return self._noise()

    def reset(self, indices: Any = None) -> None:
        """It keeps no state."""
