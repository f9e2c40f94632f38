"""The hand-written update, against autograd and torch's own Adam."""

import numpy as np
import pytest
import torch
from mlagents.trainers.settings import NetworkSettings
from mlagents_envs.base_env import ActionSpec, BehaviorSpec, DimensionProperty, ObservationSpec, ObservationType

from marine_agents.errors import InputError
from marine_agents.trainers.aerdpg.actor import Actor
from marine_agents.trainers.aerdpg.optimizer import AerdpgOptimizer
from marine_agents.trainers.aerdpg.replay import Replay, Transitions
from marine_agents.trainers.aerdpg.settings import AerdpgSettings, ReplayType
from marine_agents.trainers.segments import Segments

MIRROR = {"mirror_observations": [1, 3], "mirror_actions": [1]}


def spec_of(*shapes):
    sensors = [
        ObservationSpec(shape, (DimensionProperty.UNSPECIFIED,) * len(shape), ObservationType.DEFAULT, "")
        for shape in shapes
    ]
    return BehaviorSpec(sensors, ActionSpec(2, ()))


def random_transitions(shapes, count):
    before, after = ([torch.rand(count, *shape) for shape in shapes] for _ in range(2))
    return Transitions(before, after, torch.rand(count, 2), torch.randn(count, 1), torch.rand(count, 1))


def make_optimizer(shapes=((4,),), **changes):
    torch.manual_seed(0)
    settings = AerdpgSettings(**{"batch_size": 32, "buffer_size": 64, "steps_per_update": 1, **changes})
    spec = spec_of(*shapes)
    replay = Replay(spec, settings, seed=0)
    replay.add(random_transitions(shapes, 64))
    return AerdpgOptimizer(Actor(spec, NetworkSettings(hidden_units=16), settings), replay, settings)


def with_autograd(mlp):
    layers = []
    for weight, bias in mlp.layers:
        layer = torch.nn.Linear(*reversed(weight.shape))
        layer.load_state_dict({"weight": weight, "bias": bias})
        layers += [layer, torch.nn.ReLU()]
    return torch.nn.Sequential(*layers[:-1])


@pytest.mark.parametrize("mirror", [{}, MIRROR], ids=["plain", "mirrored"])
def test_updates_equal_textbook_ddpg(mirror):
    changes = {"replay": ReplayType.PRIORITIZED, "updates_per_draw": 1, "actor_update_interval": 1, "tau": 0.1}
    ours, twin = (make_optimizer(**changes, **mirror, observation_scale=2.0) for _ in range(2))
    networks = (ours.learning_actor, ours.actor.network, ours.critic, ours.target_critic)
    actor, target_actor, critic, target_critic = references = [with_autograd(network) for network in networks]
    actor_adam, critic_adam = torch.optim.Adam(actor.parameters(), 5e-4), torch.optim.Adam(critic.parameters(), 1e-3)

    def act(network, state):
        mirrored = network(state * torch.tensor([1, -1, 1, -1])) * torch.tensor([1, -1]) if mirror else 0
        return torch.tanh(network(state) + mirrored)

    def descend(adam, loss):
        adam.zero_grad()
        loss.backward()
        adam.step()

    for _ in range(6):
        draw = twin.replay.priorities.draw(1, 32, beta=0.4)
        (state,), (later,), action, returns, discounts = twin.replay.gather(draw.slots)
        state, later = 2 * state, 2 * later
        target = returns + discounts * target_critic(torch.cat([later, act(target_actor, later)], 1))
        error = critic(torch.cat([state, action], 1)) - target.detach()
        descend(critic_adam, (torch.tensor(draw.weights.T) * error**2).mean() / 2)
        descend(actor_adam, -critic(torch.cat([state, act(actor, state)], 1)).mean())
        twin.replay.priorities.update(draw, error.detach().numpy().T)
        for follower, leader in ((target_actor, actor), (target_critic, critic)):
            for weight, aim in zip(follower.parameters(), leader.parameters(), strict=True):
                weight.data.lerp_(aim.data, 0.1)

    ours.update(6, progress=0.0)
    for network, reference in zip(networks, references, strict=True):
        assert torch.allclose(network.flat, torch.nn.utils.parameters_to_vector(reference.parameters()), atol=2e-5)


def test_targets_are_copied_at_the_interval():
    optimizer = make_optimizer(target_copy_interval=10)
    first = optimizer.target_critic.flat.clone()
    optimizer.update(9, 0.0)
    assert torch.equal(optimizer.target_critic.flat, first)
    optimizer.update(1, 0.0)
    assert torch.equal(optimizer.target_critic.flat, optimizer.critic.flat)
    assert torch.equal(optimizer.actor.network.flat, optimizer.learning_actor.flat)


def test_fractions_of_an_update_are_carried_over():
    optimizer = make_optimizer(steps_per_update=4)
    for _ in range(10):
        optimizer.update(3, 0.0)
    assert optimizer.critic_adam.steps == 7


def test_the_critic_learns_to_read_an_image():
    shapes = [(1, 20, 20), (3,)]
    optimizer = make_optimizer(shapes, learning_rate=3e-3, replay=ReplayType.UNIFORM)
    transitions = random_transitions(shapes, 64)
    transitions.observations[0].mul_(transitions.returns.sigmoid()[:, :, None, None])
    optimizer.replay.add(transitions._replace(discounts=torch.zeros(64, 1)))
    before = [weight.clone() for weight in optimizer.actor.encoder.parameters()]
    optimizer.update(120, 0.0)
    assert optimizer.update(5, 0.0)["Losses/Value Loss"] < 0.2 * transitions.returns.var()
    assert not any(map(torch.equal, before, optimizer.actor.encoder.parameters()))


def test_a_mirrored_state_gets_the_mirrored_action():
    actor, state = make_optimizer(**MIRROR).actor, torch.randn(5, 4)
    assert torch.allclose(actor([state * torch.tensor([1, -1, 1, -1])])[2], actor([state])[2] * torch.tensor([1, -1]))


def test_returns_stop_at_an_end_and_only_a_time_out_bootstraps():
    # Two agents, interleaved. The first times out after 3 steps; the second is terminated after 2.
    segments = Segments(
        observations=[torch.arange(7.0)[:, None]],
        following=torch.tensor([2, 3, 4, 6, 5]),
        last=torch.tensor([False, False, False, True, True]),
        terminated=torch.tensor([False, False, False, True, False]),
        rewards=torch.tensor([1.0, 10.0, 2.0, 20.0, 4.0]),
        masks=torch.empty(5, 0),
        continuous=torch.zeros(5, 2),
        discrete=torch.empty(5, 0),
    )
    found = Transitions.from_segments(segments, steps=2, gamma=0.5, strength=2.0)
    assert found.returns.ravel().tolist() == [4, 40, 8, 40, 8]
    assert found.discounts.ravel().tolist() == [0.25, 0, 0.25, 0, 0.5]
    assert found.later[0].ravel().tolist() == [4, 6, 5, 6, 5]


@pytest.mark.parametrize("counts", [(3, 4), (8, 5), (25,)])
def test_the_buffer_keeps_the_newest(counts):
    replay, seen = Replay(spec_of((4,)), AerdpgSettings(buffer_size=10), seed=0), []
    for count in counts:
        transitions = random_transitions([(4,)], count)
        replay.add(transitions)
        seen += transitions.returns.ravel().tolist()
    assert sorted(replay.gather(np.arange(len(replay))).returns.ravel().tolist()) == sorted(seen[-10:])


def test_a_buffer_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="buffer_size 100,000,000 needs"):
        Replay(spec_of((3, 512, 512)), AerdpgSettings(buffer_size=100_000_000), seed=0)
