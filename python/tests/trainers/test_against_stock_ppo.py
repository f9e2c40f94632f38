"""With RND off, POND takes the step that ML-Agents' PPO takes."""

import numpy as np
import pytest
import torch
from mlagents.trainers.buffer import AgentBuffer, BufferKey, RewardSignalUtil
from mlagents.trainers.trajectory import ObsUtil
from mlagents_envs.base_env import ActionSpec, BehaviorSpec

from marine_agents.trainers.adam import Adam
from marine_agents.trainers.pond.optimizer import Targets
from marine_agents.trainers.segments import Segments
from training_helpers.toy import VECTOR, image, unsaved_trainer

STEPS = 80  # enough for two lanes


@pytest.mark.parametrize("shared", [True, False])
def test_losses_and_gradients_equal_stock_ppo(tmp_path, shared):
    spec = BehaviorSpec([image(36), VECTOR], ActionSpec(2, (3, 4)))
    hyper, network = (
        {"shared_critic": shared, "beta": 0.1, "batch_size": STEPS},
        {"hidden_units": 16, "vis_encode_type": "nature_cnn"},
    )
    stock = unsaved_trainer(tmp_path, spec, trainer_type="ppo", hyperparameters=hyper, network_settings=network)
    pond = unsaved_trainer(tmp_path, spec, hyperparameters={**hyper, "precision": "float32"}, network_settings=network)
    pairs = [(pond.networks.actor, stock.policy.actor), (pond.networks.critic, stock.optimizer.critic)]
    for ours, theirs in pairs:
        ours.load_state_dict(theirs.state_dict())
    observations = [torch.rand(STEPS, *sensor.shape) for sensor in spec.observation_specs]
    masks = (torch.arange(7) != 1).expand(STEPS, -1)
    with torch.no_grad():
        decision = pond.decide(observations, masks, None)
    log_probs = decision.log_probs + 0.3 * torch.randn(STEPS, 4)  # so that some ratios are clipped
    targets = Targets(
        torch.randn(STEPS), torch.randn(STEPS, 1), None, epsilon=torch.tensor(0.2), beta=torch.tensor(0.1)
    )
    segments = Segments(observations, None, None, None, targets.advantages, masks, *decision[:2], log_probs)

    measured = []
    shares = pond.optimizer.gradients(segments, targets, torch.arange(STEPS), measured)
    expected = stock.optimizer.update(as_stock_buffer(segments, targets), STEPS)

    assert len(shares) == 2
    policy_loss, value_loss, _, log_ratios = (torch.stack(values) for values in zip(*measured, strict=True))
    assert 0.1 < ((log_ratios.exp() - 1).abs() > 0.2).float().mean() < 0.9
    assert abs(policy_loss.mean().item()) == pytest.approx(expected["Losses/Policy Loss"], abs=1e-5)
    assert value_loss.mean().item() == pytest.approx(expected["Losses/Value Loss"], abs=1e-5)
    stock_weights = [weight for weight in stock.optimizer.optimizer.param_groups[0]["params"] if weight.requires_grad]
    for weight, *gradients in zip(stock_weights, *shares, strict=True):
        torch.testing.assert_close(sum(gradients), weight.grad, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("momentum", [0.9, 0.6])
def test_adam_equals_torchs_whatever_the_layout(momentum):
    ours, theirs = (
        torch.ones(2, 3, 4, 4).to(memory_format=layout).requires_grad_()
        for layout in (torch.channels_last, torch.contiguous_format)
    )
    adam, stock = Adam([ours], momentum), torch.optim.Adam([theirs], lr=0.1, betas=(momentum, 0.999))
    for goal in torch.randn(3, 96):
        adam.step(adam.gradients((ours.flatten() - goal).square().sum()), 0.1)
        stock.zero_grad()
        (theirs.flatten() - goal).square().sum().backward()
        stock.step()
    torch.testing.assert_close(ours, theirs)


def test_orthogonal_init_reaches_both_trunks_and_leaves_the_heads_as_stock_has_them(tmp_path):
    spec = BehaviorSpec([image(20), VECTOR], ActionSpec(0, (3,)))
    stock, orthogonal = (
        unsaved_trainer(tmp_path, spec, hyperparameters={"orthogonal_init": on}).networks for on in (False, True)
    )
    for (name, weight), before in zip(orthogonal.named_parameters(), stock.parameters(), strict=True):
        if "network_body" not in name:
            assert torch.equal(weight, before)
        elif name.endswith("weight"):
            stretches = torch.linalg.svdvals(weight.flatten(1))
            torch.testing.assert_close(stretches, torch.full_like(stretches, 2**0.5))


def as_stock_buffer(segments, targets):
    fields = {
        **{ObsUtil.get_name_at(index): sensor for index, sensor in enumerate(segments.observations)},
        BufferKey.ACTION_MASK: segments.masks.float(),
        BufferKey.CONTINUOUS_ACTION: segments.continuous,
        BufferKey.DISCRETE_ACTION: segments.discrete,
        BufferKey.CONTINUOUS_LOG_PROBS: segments.log_probs[:, :2],
        BufferKey.DISCRETE_LOG_PROBS: segments.log_probs[:, 2:],
        BufferKey.ADVANTAGES: targets.advantages,
        BufferKey.MASKS: torch.ones(STEPS),
        # In ML-Agents 1.1.0 these two are one key, which turns its value clipping off.
        RewardSignalUtil.value_estimates_key("extrinsic"): targets.returns[:, 0],
        RewardSignalUtil.returns_key("extrinsic"): targets.returns[:, 0],
    }
    buffer = AgentBuffer()
    for key, values in fields.items():
        buffer[key].set(list(np.asarray(values)))
    return buffer
