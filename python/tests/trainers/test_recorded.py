import math

import pytest
import torch
from mlagents.trainers.torch_entities.encoders import Normalizer

from marine_agents.trainers import recorded
from marine_agents.trainers.recorded import PLAIN_CALLS, Recorded
from training_helpers.toy import CONTINUOUS, DISCRETE, ENTITIES, GOAL, HYBRID, VECTOR, image, play

CALLS = PLAIN_CALLS + 3


def test_a_replay_follows_new_arguments_weights_and_buffers_without_python():
    network = torch.nn.Sequential(Normalizer(3), torch.nn.Linear(3, 1))

    def loss_and_gradient(rows, table):
        loss = network(table[rows]).square().sum() / len(rows)
        return [loss.detach(), *torch.autograd.grad(loss, network[1].weight)]

    calls = []
    replayed = Recorded(lambda *arguments: calls.append(1) or loss_and_gradient(*arguments), network)
    for count in (4, 7):
        for size in range(10, 10 + CALLS):
            arguments = torch.randperm(size)[:count], 5 + torch.randn(size, 3)
            torch.testing.assert_close(replayed(*arguments), loss_and_gradient(*arguments), rtol=0, atol=0)
            network[0].update(arguments[1])
            network[1].reset_parameters()
    assert len(calls) == 2 * (PLAIN_CALLS + 1)


def test_another_type_or_layout_is_not_given_to_the_same_replay():
    def flattened(frames):
        return [(frames / 255 if frames.dtype == torch.uint8 else frames).reshape(-1)]

    replayed, frames = Recorded(flattened, torch.nn.Module()), torch.arange(9).view(3, 3)
    for given in [frames.byte(), frames.float(), frames.float().T]:
        for _ in range(CALLS):
            assert torch.equal(replayed(given)[0], flattened(given)[0])


def test_a_replay_draws_from_the_generator_of_its_call():
    def noise(like, generator):
        return [torch.empty_like(like).uniform_(generator=generator)]

    replayed, like = Recorded(noise, torch.nn.Module()), torch.zeros(4)
    for seed in range(CALLS):
        ours, theirs = (torch.Generator().manual_seed(seed) for _ in range(2))
        assert torch.equal(replayed(like, generator=ours)[0], noise(like, theirs)[0])


def test_a_choice_made_from_a_value_is_refused():
    replayed = Recorded(lambda values: [values if values.sum() > 0 else -values], torch.nn.Module())
    with pytest.raises(TypeError, match="cannot follow"):
        for _ in range(CALLS):
            replayed(torch.ones(2))


@pytest.mark.parametrize(
    ("sensors", "actions", "network", "hyper"),
    [
        ([image(36), VECTOR], DISCRETE, {"vis_encode_type": "nature_cnn"}, {"precision": "bfloat16"}),
        ([image(20)], HYBRID, {"vis_encode_type": "simple"}, {"precision": "float32", "shared_critic": True}),
        ([image(20)], CONTINUOUS, {"vis_encode_type": "resnet"}, {"precision": "bfloat16"}),
        ([image(20), VECTOR], DISCRETE, {"vis_encode_type": "match3", "deterministic": True}, {"rnd_input": "all"}),
        ([image(20)], DISCRETE, {"vis_encode_type": "fully_connected"}, {}),
        ([VECTOR, ENTITIES, GOAL], HYBRID, {}, {"max_gradient_norm": 0.1}),
        ([ENTITIES], CONTINUOUS, {}, {}),
    ],
    ids=["nature_cnn", "simple", "resnet", "match3", "fully_connected", "goal", "entities"],
)
def test_replays_train_the_same_weights_to_the_bit(tmp_path, monkeypatch, sensors, actions, network, hyper):
    def trained(folder):
        torch.manual_seed(0)
        play(
            folder,
            sensors,
            actions,
            max_steps=256,
            hyperparameters={"batch_size": 16, "buffer_size": 64, "num_epoch": 1, "rnd_warmup_steps": 0, **hyper},
            network_settings={"hidden_units": 8, "normalize": True, **network},
            reward_signals={"extrinsic": {}, "rnd": {"network_settings": {"hidden_units": 8}}},
        )
        checkpoint = torch.load(folder / "toy/Toy/checkpoint.pt")
        return [checkpoint[part] for part in ("Policy", "Optimizer:critic", "Module:rnd")]

    replayed = trained(tmp_path / "replayed")
    monkeypatch.setattr(recorded, "PLAIN_CALLS", math.inf)
    torch.testing.assert_close(replayed, trained(tmp_path / "plain"), rtol=0, atol=0)
