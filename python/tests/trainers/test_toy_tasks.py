"""POND in ML-Agents' own loop, on an environment that is not ours."""

import numpy as np
import pytest

from training_helpers import carried_by
from training_helpers.toy import CONTINUOUS, DISCRETE, ENTITIES, GOAL, HYBRID, VECTOR, image, play

TASKS = {
    "two branches from a goal": ([GOAL, VECTOR], DISCRETE, False),
    "continuous": ([VECTOR], CONTINUOUS, True),
    "hybrid from an image": ([image(20, channels=1), VECTOR], HYBRID, True),
    "entities": ([ENTITIES, VECTOR], DISCRETE, True),
}


@pytest.mark.parametrize("task", TASKS)
def test_a_delayed_reward_is_learnt(tmp_path, task):
    sensors, actions, shared = TASKS[task]
    returns = play(
        tmp_path,
        sensors,
        actions,
        max_steps=4096,
        hyperparameters={
            "batch_size": 128,
            "buffer_size": 128,
            "learning_rate": 0.003,
            "shared_critic": shared,
            "rnd_warmup_steps": 128,
        },
        network_settings={"hidden_units": 32, "num_layers": 1, "normalize": True},
        reward_signals={"extrinsic": {}, "rnd": {"strength": 0.01, "network_settings": {"hidden_units": 8}}},
    )
    assert np.mean(returns[:2]) < 0.7
    assert np.mean(returns[-4:]) > 0.85
    assert carried_by(tmp_path / "toy/Toy.onnx") is None
