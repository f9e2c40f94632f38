import pytest
import torch
from mlagents_envs.base_env import ActionSpec, BehaviorSpec

from marine_agents.errors import InputError
from marine_agents.trainers.segments import Segments
from training_helpers.toy import VECTOR, image, unsaved_trainer

STEPS = 64


def pond(folder, sensors=(VECTOR,), strength=1.0, **hyper):
    small = {"hidden_units": 32}
    return unsaved_trainer(
        folder,
        BehaviorSpec(list(sensors), ActionSpec(0, (2,))),
        hyperparameters={"batch_size": STEPS, "buffer_size": STEPS, "rnd_warmup_steps": STEPS, **hyper},
        network_settings=small,
        reward_signals={
            "extrinsic": {},
            "rnd": {"learning_rate": 0.01, "strength": strength, "network_settings": small},
        },
    )


def steps_between(before, after):
    last = torch.ones(len(before), dtype=torch.bool)
    zeros = torch.zeros(len(before), 1)
    masks = last[:, None].expand(-1, 2)
    following = len(before) + torch.arange(len(before))
    return Segments(
        [torch.cat([before, after])], following, last, last, zeros[:, 0], masks, zeros[:, :0], zeros.long(), zeros - 0.7
    )


def novelty(trainer, states):
    """The raw error: the reward's scale moves with every call."""
    rnd, rows = trainer.networks.rnd, torch.arange(len(states))
    with torch.no_grad():
        return rnd.loss([states], rows, rnd.target(rnd._inputs([states], rows))[0]).item()


@pytest.mark.parametrize("sensor", [VECTOR, image(20, channels=1)], ids=["vector", "image"])
def test_the_reward_falls_on_visited_states_and_stays_high_on_new_ones(tmp_path, sensor):
    trainer = pond(tmp_path, [sensor])
    visited = torch.rand(4, *sensor.shape).repeat_interleave(STEPS // 4, 0)
    new = torch.rand(STEPS, *sensor.shape)
    trainer.take_in(steps_between(visited, visited))
    before = novelty(trainer, visited), novelty(trainer, new)
    for _ in range(25):
        trainer.take_in(steps_between(visited, visited))
    assert novelty(trainer, visited) < 0.02 * before[0]
    assert novelty(trainer, new) > 0.2 * before[1]
    # The reward is for where a step leads, not for where it starts.
    rewards, _ = trainer.networks.rnd.rewards(steps_between(torch.cat([visited, new]), torch.cat([new, visited])))
    assert rewards[:STEPS].mean() > 20 * rewards[STEPS:].mean()


def test_warm_up_fills_the_normaliser_and_trains_nothing(tmp_path):
    trainer = pond(tmp_path)
    before = [weight.clone() for weight in trainer.networks.parameters()]
    states = 100 + torch.randn(STEPS, 3)
    trainer.take_in(steps_between(states, states))
    assert all(map(torch.equal, before, trainer.networks.parameters()))
    assert trainer.networks.rnd.normalisers[0].running_mean.tolist() == pytest.approx([100] * 3, rel=0.03)
    trainer.take_in(steps_between(states, states))
    assert not all(map(torch.equal, before, trainer.networks.parameters()))


def test_rewards_are_scaled_by_the_deviation_of_their_returns(tmp_path):
    rnd = pond(tmp_path, strength=2.0).networks.rnd
    states = torch.randn(4096, 3)
    rewards, _ = rnd.rewards(steps_between(states, states))
    assert (rewards / (1 - 0.99)).std().item() == pytest.approx(2.0, rel=0.02)


def test_a_missing_sensor_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="rnd_input is image"):
        pond(tmp_path, rnd_input="image")
