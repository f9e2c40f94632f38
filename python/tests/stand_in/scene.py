"""The areas of a scene, as the agent messages that Unity would send for them."""

import struct
import zlib
from typing import Any

import numpy as np
from mlagents_envs.base_env import DimensionProperty
from mlagents_envs.communicator_objects.observation_pb2 import PNG
from mlagents_envs.communicator_objects.unity_output_pb2 import UnityOutputProto
from numpy.typing import NDArray

from marine_agents.sim import Ending, Worlds

from .side_channels import Statistics

_PLAIN = DimensionProperty.NONE.value
_SPATIAL = DimensionProperty.TRANSLATIONAL_EQUIVARIANCE.value


class Scene:
    def __init__(self, worlds: Worlds, statistics: Statistics, raw_frames: bool) -> None:
        self.worlds = worlds
        self._statistics = statistics
        self._raw_frames = raw_frames
        self._name = f"{worlds.behavior}?team=0"
        self._announced = False

    def output(self) -> UnityOutputProto:
        """An agent whose episode has ended is sent twice: done, and then at the start of its next."""
        worlds, output = self.worlds, UnityOutputProto()
        agents = output.rl_output.agentInfos[self._name].value
        for index in np.flatnonzero(worlds.ending):
            interrupted = bool(worlds.ending[index] == Ending.TRUNCATED)
            agent = agents.add(id=index, reward=worlds.reward[index], done=True, max_step_reached=interrupted)
            self._observe(agent, worlds.final_chart[index], worlds.final_vector[index])
            for name, value in zip(worlds.spec.statistic_names, worlds.statistics[index], strict=True):
                if not np.isnan(value):
                    self._statistics.add(name, value)
        rewards, blocked = np.where(worlds.ending, 0, worlds.reward).tolist(), (~worlds.mask).tolist()
        for index in range(worlds.count):
            agent = agents.add(id=index, reward=rewards[index], action_mask=blocked[index])
            self._observe(agent, worlds.chart[index], worlds.vector[index])
        if not self._announced:
            self._announced = True
            branches = [worlds.spec.discrete_actions] if worlds.spec.discrete_actions else []
            actions = {
                "num_continuous_actions": worlds.spec.continuous_actions,
                "num_discrete_actions": len(branches),
                "discrete_branch_sizes": branches,
            }
            brains = output.rl_initialization_output.brain_parameters
            brains.add(brain_name=self._name, is_training=True, action_spec=actions)
        return output

    def act(self, rl_input: Any) -> None:
        actions = rl_input.agent_actions[self._name].value
        self.worlds.step([action.discrete_actions[:] or action.continuous_actions[:] for action in actions])

    def _observe(self, agent: Any, chart: NDArray[np.uint8], vector: NDArray[np.float32]) -> None:
        if chart.size:
            shape, dimensions = (3, *chart.shape[:2]), (_PLAIN, _SPATIAL, _SPATIAL)
            frame = agent.observations.add(name="Chart", shape=shape, dimension_properties=dimensions)
            if self._raw_frames:
                frame.float_data.data.extend((chart.transpose(2, 0, 1).ravel() / 255).tolist())
            else:
                frame.compression_type, frame.compressed_data = PNG, _png(chart)
        state = agent.observations.add(name="State", shape=vector.shape, dimension_properties=[_PLAIN])
        state.float_data.data.extend(vector.tolist())


def _png(chart: NDArray[np.uint8]) -> bytes:
    """8-bit RGB. Pillow's encoder would cost more than all else here, and hide the trainer's speed."""
    rows = np.zeros((len(chart), 1 + chart[0].size), np.uint8)
    rows[:, 1:] = chart.reshape(len(chart), -1)
    header = struct.pack(">IIBBBBB", chart.shape[1], chart.shape[0], 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 1), b"IEND")
    packed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)
