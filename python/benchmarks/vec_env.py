"""Our Gymnasium vector environment as Stable-Baselines3's VecEnv, which is faster than its own DummyVecEnv."""

from collections.abc import Mapping
from typing import Any

import gymnasium
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

import marine_agents.sim.gym  # noqa: F401
from marine_agents.sim import Gaussian, MultiRange, Parameter, Uniform


class WorldsVecEnv(VecEnv):
    def __init__(self, behavior: str, config: Mapping[str, Any], seed: int, scale: float = 1) -> None:
        """`scale` multiplies a vector observation, as aerdpg's `observation_scale` does."""
        parameters = config.get("environment_parameters", {})
        settings: dict[str, Any] = {name: _parameter(value) for name, value in parameters.items()}
        count = config["env_settings"]["num_areas"]
        self._envs = gymnasium.make_vec(f"marine/{behavior}-v0", count, autoreset_mode="SameStep", **settings)
        self._first_seed, self._scale = seed * count, scale
        super().__init__(count, self._envs.single_observation_space, self._envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self._envs.reset(seed=self._first_seed)
        return self._scaled(observations)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in ended.nonzero()[0]:
            final = self._scaled(info["final_obs"][index])
            infos[index] = {"terminal_observation": final, "TimeLimit.truncated": truncated[index]}
        return self._scaled(observations), rewards, ended, infos

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        raise NotImplementedError

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self._envs.close()

    def _scaled(self, observations: Any) -> Any:
        return observations if isinstance(observations, dict) else observations * self._scale


def _parameter(value: Any) -> Parameter:
    if not isinstance(value, Mapping):
        return float(value)
    if "curriculum" in value:
        raise ValueError("Stable-Baselines3 has no curriculum, so it cannot be compared on this config.")
    given = value["sampler_parameters"]
    match value["sampler_type"]:
        case "uniform":
            return Uniform(given["min_value"], given["max_value"])
        case "gaussian":
            return Gaussian(given["mean"], given["st_dev"])
        case "constant":
            return float(given["value"])
    return MultiRange(given["intervals"])
