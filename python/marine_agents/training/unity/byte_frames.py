"""Keeps colour frames as bytes. ML-Agents makes floats of them, four times as much to pipe, stack and read."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from mlagents.trainers.settings import RunOptions
from mlagents_envs import rpc_utils
from mlagents_envs.base_env import ObservationSpec
from mlagents_envs.communicator_objects.observation_pb2 import PNG
from numpy.typing import NDArray
from PIL import Image

from marine_agents.training.config import is_ours

_as_floats = rpc_utils._process_maybe_compressed_observation


@contextmanager
def frames_as_bytes(options: RunOptions) -> Iterator[None]:
    """Only if every trainer is ours, since ML-Agents' own read nothing but floats."""
    if all(map(is_ours, [*options.behaviors.values(), *filter(None, [options.default_settings])])):
        rpc_utils._process_maybe_compressed_observation = _as_bytes
    try:
        yield
    finally:
        rpc_utils._process_maybe_compressed_observation = _as_floats


def _as_bytes(index: int, sensor: ObservationSpec, agents: Collection[Any]) -> NDArray[Any]:
    """[agent, row, column, channel]. Whatever is not one RGB picture of the sensor's size is left to ML-Agents."""
    channels, height, width = sensor.shape
    frames = np.empty((len(agents), height, width, channels), np.uint8)
    for frame, agent in zip(frames, agents, strict=True):
        sent = agent.observations[index]
        plain = channels == 3 and sent.compression_type == PNG and sent.compressed_channel_mapping in ([], [0, 1, 2])
        picture = Image.open(io.BytesIO(sent.compressed_data), formats=["PNG"]) if plain else None
        if not picture or (picture.mode, picture.size) != ("RGB", (width, height)):
            return _as_floats(index, sensor, agents)
        frame.data.cast("B")[:] = picture.tobytes()
    return frames
