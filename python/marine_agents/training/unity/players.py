"""The editor, or several built players, as the environment manager that ML-Agents' training loop drives.

It takes the place of ML-Agents' own, which forks (fatal once .NET is loaded), spins on a core while it waits,
and listens on every interface.
"""

from contextlib import ExitStack

from mlagents.trainers.action_info import ActionInfo
from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers
from mlagents.trainers.env_manager import EnvironmentStep, EnvManager
from mlagents.trainers.settings import ParameterRandomizationSettings, RunOptions
from mlagents_envs.base_env import BehaviorSpec

from marine_agents.errors import Fault, InputError
from marine_agents.training.unity.editor_port import EDITOR_PORT, editor_port_trouble
from marine_agents.training.unity.player import Player
from marine_agents.training.unity.process import find_player

MAX_PLAYERS = 256

Samplers = dict[str, ParameterRandomizationSettings]


def check_host(options: RunOptions) -> None:
    """Call before the run folder is touched."""
    settings = options.env_settings
    if settings.env_path is None:
        if trouble := editor_port_trouble():
            raise Fault(trouble)
        return
    find_player(settings.env_path)
    if not 1 <= settings.num_envs <= MAX_PLAYERS:
        raise InputError(f"--num-envs is {settings.num_envs}. Give 1 to {MAX_PLAYERS}.")


class Players(EnvManager):
    """Connects on entering its `with` block. No player outlives that block."""

    def __init__(self, options: RunOptions, seed: int) -> None:
        super().__init__()
        self._options = options
        self._seed = seed
        self._players: list[Player] = []
        self._latest: list[EnvironmentStep] = []

    def __enter__(self) -> "Players":
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            for index in range(self._options.env_settings.num_envs):
                self._players.append(Player(self._options, index))
            if self._options.env_settings.env_path is None:
                print(f"Listening on localhost:{EDITOR_PORT}. Press Play in the Unity editor.", flush=True)
            for index, player in enumerate(self._players):
                player.greet(self._seed + index)
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        players, self._players = self._players, []
        for player in players:
            player.disconnect()
        for player in players:
            player.wait_until_gone()

    @property
    def training_behaviors(self) -> dict[str, BehaviorSpec]:
        return {name: spec for player in self._players for name, spec in player.specs.items()}

    def set_env_parameters(self, config: Samplers | None = None) -> None:
        for player in self._players:
            for name, sampler in (config or {}).items():
                sampler.apply(name, player.parameters)

    def _reset_env(self, config: Samplers | None = None) -> list[EnvironmentStep]:
        self.set_env_parameters(config)
        for player in self._players:
            player.send_reset()
        return self._gather([{} for _ in self._players])

    def _step(self) -> list[EnvironmentStep]:
        decisions = []
        for player, latest in zip(self._players, self._latest, strict=True):
            steps = latest.current_all_step_result
            decisions.append({name: self.policies[name].get_action(steps[name][0], latest.worker_id) for name in steps})
            player.send_actions(decisions[-1])
        return self._gather(decisions)

    def _gather(self, decisions: list[dict[str, ActionInfo]]) -> list[EnvironmentStep]:
        self._latest = [
            EnvironmentStep(player.receive_steps(), index, decisions[index], player.statistics.get_and_reset_stats())
            for index, player in enumerate(self._players)
        ]
        for name in self.training_behaviors.keys() - self.policies.keys():
            self._check_behavior(BehaviorIdentifiers.from_name_behavior_id(name).brain_name)
        return self._latest

    def _check_behavior(self, name: str) -> None:
        if name not in self._options.behaviors:
            configured = ", ".join(self._options.behaviors)
            raise InputError(
                f"The scene's behavior is '{name}', but the config's `behaviors` has {configured}. "
                "Use the config and the scene of the same vehicle."
            )
