"""The Sim as Gymnasium environments. Importing this module registers `marine/Usv-v0` and `marine/Auv-v0`."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from marine_agents.sim.gym_worlds import GymWorlds, Info, Observation
from marine_agents.sim.settings import Parameter
from marine_agents.sim.worlds import Ending


class _WorldEnv(gymnasium.Env[Observation, Any]):
    behavior: ClassVar[str]

    def __init__(
        self, scenarios: str | Sequence[str] = (), render_mode: str | None = None, **settings: Parameter
    ) -> None:
        self._worlds = GymWorlds(self.behavior, 1, settings, scenarios)
        self.observation_space, self.action_space = self._worlds.spaces()
        self.render_mode = render_mode
        self._running = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._worlds.begin(0, self.np_random, options or {})
        self._running = True
        return self._worlds.observation(0), self._worlds.info(0)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._running:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset() first.")
        worlds = self._worlds
        worlds.step(action)
        ending = int(worlds.ending[0])
        self._running = ending == Ending.RUNNING
        terminated, truncated = ending == Ending.TERMINATED, ending == Ending.TRUNCATED
        return worlds.observation(0), float(worlds.reward[0]), terminated, truncated, worlds.info(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each allowed action, under the name that sb3-contrib's MaskablePPO calls."""
        return self._worlds.mask[0].copy()

    def heuristic(self) -> Any:
        """The action of the Sim's own pilot."""
        return self._worlds.heuristic()[0]

    def set_parameters(self, **settings: Parameter) -> None:
        """Changes settings from the next episode, as for a curriculum."""
        self._worlds.set_parameters(settings)

    def render(self) -> Any:
        return self._worlds.chart[0].copy() if self.render_mode and self._worlds.spec.chart_pixels else None

    def close(self) -> None:
        self._worlds.close()


class UsvEnv(_WorldEnv):
    """A surface vessel at fixed speed crosses water with Obships and reefs, and sees it through a UAV.

    A cell is a third of the safe distance, and own ship makes one cell a step. Starboard is positive.

    Observation, a dictionary:
        chart   uint8 [44, 44, 3] (`chart_pixels`): RGB, course up, 40 cells wide (`view_cells`). Own ship and its
                waypoint are blue, Obships and reefs orange, edges yellow, and the water to keep out of green.
        vector  float32 [11], each within -1..1:
                0, 1   cosine and sine of the waypoint's bearing from the course
                2      distance to the waypoint, in 50 cells
                3      cross-track error, in 20 cells
                4      ordered course less the course, in 60 degrees
                5      rate of turn, in 40 degrees a step
                6, 7   the vessel's greatest turn, in 40 degrees a step, and its lag, in 3 steps
                8      speed over the ground as a share of speed through the water, less 1
                9, 10  north and east within the area

    Action, a course order that the autopilot carries out, by `order_set`:
        1 (default)  Discrete(10): hold, steer for the waypoint, +15, -15, +30, -30, +60, -60, +120, -120 degrees
        0            Discrete(5): hold, +7.5, -7.5, +15, -15 degrees
        2            Box(-1, 1, [1]): a turn of that share of `max_order_deg`

    Reward: the sum of terms for arrival or failure, progress, time, COLREGs, heading, cross-track error, helm,
    risk and the shield. Each has a setting `NAME_weight`, and its episode's total is the statistic `Reward/Name`.

    Endings: terminated on arrival, collision, grounding or leaving the area; truncated at twice the time that the
    route would take.

    Info: `action_mask`, int8, 1 for each discrete order that the shield allows. At least one always is. The mask is
    for the agent to apply: an order outside it is carried out too. At an episode's end, `statistics` by name, among
    them `Outcome/Arrived` and `Colregs/Broken`.

    Arguments: any world setting, as a number or a sampler; `scenarios`, one or more texts in the scenario format,
    of which each episode draws one. Options of `reset`: `scenario`, a text for this episode; `episode_seed`, which
    names an episode as `marine evaluate` does.
    """

    behavior = "Usv"
    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012


class AuvEnv(_WorldEnv):
    """A REMUS 100 follows a moving target, in steps of 0.1 s. All triples are surge, sway and heave.

    Observation, float32 [9 + 6 `history_steps`]:
        0-2  measured position error, target less vehicle, in m
        3-5  the same for velocity, in m/s
        6-8  own velocity over the ground less cruise, in m/s
        then for each past step, newest first: the ordered and the measured change of velocity, in m/s

    Action, Box(-1, 1, [3]): thrust as a share of 20, 50 and 50 N.

    Reward, with e the true error after the step and a the action, summed over the axes:
        -(reward_error |e| + reward_precision ln(1 + |e| / reward_precision_m) + reward_effort a^2)

    Endings: truncated after `episode_s` (30 s); never terminated.

    Info: at an episode's end, `statistics` with `Tracking/Mean Error` and `Tracking/Final Error`, in m.

    Arguments: any world setting, as a number or a sampler. Option of `reset`: `episode_seed`, which names an
    episode as `marine evaluate` does.
    """

    behavior = "Auv"


for _name in ("Usv", "Auv"):
    gymnasium.register(
        f"marine/{_name}-v0",
        entry_point=f"{__name__}:{_name}Env",
        vector_entry_point=f"marine_agents.sim.gym_vector:{_name}VectorEnv",
    )
