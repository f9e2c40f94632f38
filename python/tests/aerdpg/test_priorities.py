import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from marine_agents.trainers.aerdpg.priorities import Draw, Priorities
from marine_agents.trainers.aerdpg.sum_tree import SumTree

ERRORS = np.array([0.0, 0.01, -0.02, 0.1, -0.5, 1.0, 4.0])
Q = (np.abs(ERRORS) + 1e-6) ** 0.6


def filled(share, errors=ERRORS, capacity=20):
    priorities = Priorities(capacity, alpha=0.6, fixed_share=share, seed=0)
    slots = np.arange(len(errors))
    priorities.add(slots)
    ones = np.ones((1, len(errors)))
    priorities.update(Draw(slots[None], ones, ones), errors[None])
    return priorities


def assert_frequencies(draw, expected):
    counts = np.bincount(draw.slots.ravel(), minlength=len(expected))
    deviation = np.sqrt(draw.slots.size * expected * (1 - expected))
    assert np.all(np.abs(counts - draw.slots.size * expected) < 4 * deviation + 1)


@given(st.integers(1, 300), st.integers(0, 2**32))
def test_the_tree_finds_what_a_running_sum_finds(capacity, seed):
    random, tree, weights = np.random.default_rng(seed), SumTree(capacity), np.zeros(capacity)
    for count in (capacity, 1, 5):
        leaves, values = random.integers(capacity, size=count), random.integers(1, 9, count).astype(float)
        tree.set(leaves, values)
        weights[leaves] = values
    masses = np.arange(0, weights.sum(), 0.5)
    assert tree.total == weights.sum()
    assert np.array_equal(tree.find(masses), np.searchsorted(weights.cumsum(), masses, side="right"))


@pytest.mark.parametrize("share", [0.3, 0.8, None])
def test_frequencies_and_weights_follow_the_rule(share):
    priorities = filled(share)
    chance = (1 - priorities.share) / len(Q) + priorities.share * Q / Q.sum()
    draw = priorities.draw(200, 1000, beta=0.7)
    assert_frequencies(draw, chance)
    weights = (len(Q) * chance[draw.slots]) ** -0.7
    assert np.allclose(draw.weights, weights / weights.mean(axis=1, keepdims=True))


def test_lambda_0_is_uniform_replay():
    draw = filled(0.0).draw(200, 1000, beta=1.0)
    assert_frequencies(draw, np.full(len(Q), 1 / len(Q)))
    assert np.all(draw.weights == 1)


def test_lambda_1_is_prioritised_replay():
    draw = filled(1.0).draw(200, 1000, beta=1.0)
    assert_frequencies(draw, Q / Q.sum())
    undone = draw.weights * Q[draw.slots]
    assert np.allclose(undone, undone[:, :1])


def test_a_new_sample_gets_the_largest_priority_so_far():
    priorities = filled(1.0)
    priorities.add(np.array([len(Q)]))
    with_new = np.append(Q, Q.max())
    assert_frequencies(priorities.draw(100, 1000, beta=1.0), with_new / with_new.sum())


@pytest.mark.parametrize(
    "errors",
    [np.ones(100), np.random.default_rng(0).exponential(size=100), np.append(np.zeros(99), 1.0)],
    ids=["equal", "spread", "one outlier"],
)
def test_lambda_measures_the_buffer_and_not_the_biased_sample(errors):
    priorities = filled(None, errors, capacity=100)
    for _ in range(100):
        draw = priorities.draw(16, 128, beta=0.4)
        priorities.update(draw, errors[draw.slots])
    expected = min(1 - errors.mean() ** 2 / np.square(errors).mean(), 0.9)
    assert priorities.share == pytest.approx(expected, abs=0.01)
