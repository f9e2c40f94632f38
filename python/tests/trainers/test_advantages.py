import pytest
import torch
from mlagents_envs.base_env import ActionSpec, BehaviorSpec

from marine_agents.trainers.pond.optimizer import generalised_advantages
from marine_agents.trainers.segments import Segments
from training_helpers.toy import VECTOR, unsaved_trainer

SPEC = BehaviorSpec([VECTOR], ActionSpec(0, (2,)))
VALUES = torch.tensor([1.0, 2.0, 3.0, 4.0, 10.0, 20.0])


def two_agents():
    """Interleaved. The first takes steps 0 and 2 and terminates; the second takes 1 and 3 and times out."""
    return Segments(
        observations=[torch.zeros(6, 3)],
        following=torch.tensor([2, 3, 4, 5]),
        last=torch.tensor([False, False, True, True]),
        terminated=torch.tensor([False, False, True, False]),
        rewards=torch.tensor([1.0, 0.0, 2.0, 1.0]),
        masks=torch.ones(4, 2, dtype=torch.bool),
        continuous=torch.zeros(4, 0),
        discrete=torch.zeros(4, 1, dtype=torch.long),
    )


def test_a_time_out_is_bootstrapped_and_an_ending_is_not():
    segments = two_agents()
    # Errors: 1 + 1.5 - 1 = 1.5, 0 + 2 - 2 = 0, 2 - 3 = -1, 1 + 10 - 4 = 7. Each carries 0.5 * 0.8 of the next.
    advantages = generalised_advantages(segments, segments.rewards, VALUES, 0.5, 0.8, episodic=True)
    assert advantages.tolist() == pytest.approx([1.1, 2.8, -1, 7])


def test_equation_12_weights_the_two_streams(tmp_path, monkeypatch):
    signals = {"extrinsic": {"gamma": 0.5}, "rnd": {"gamma": 0.25}}
    trainer = unsaved_trainer(tmp_path, SPEC, hyperparameters={"lambd": 0.8}, reward_signals=signals)
    monkeypatch.setattr(trainer.networks, "values", lambda _: torch.stack([VALUES, torch.full((6,), 4.0)], 1))
    monkeypatch.setattr(trainer.networks.rnd, "rewards", lambda _: (torch.tensor([3.0, 4.0, 5.0, 2.0]), None))
    targets, _ = trainer.optimizer.targets(two_agents(), step=0)
    # Intrinsic errors look past the ending: reward + 1 - 4 = 0, 1, 2, -1. Each carries 0.25 * 0.8 of the next.
    extrinsic, intrinsic = torch.tensor([1.1, 2.8, -1, 7]), torch.tensor([0.4, 0.8, 2, -1])
    combined = 1.5 * extrinsic + 0.8 * intrinsic
    torch.testing.assert_close(targets.advantages, (combined - combined.mean()) / combined.std(correction=0))
    torch.testing.assert_close(targets.returns, torch.stack([extrinsic + VALUES[:4], intrinsic + 4], 1))


@pytest.mark.parametrize("length", [1, 2, 7, 100])
def test_discounted_sums_match_the_plain_recurrence(length):
    terms, last = torch.randn(length, generator=torch.Generator().manual_seed(0)), torch.arange(length) % 37 == 5
    last[-1] = True
    expected, total = [], 0.0
    for term, ends in zip(terms.tolist()[::-1], last.tolist()[::-1], strict=True):
        total = term + (0 if ends else 0.9 * total)
        expected.insert(0, total)
    segments = Segments([], torch.arange(1, length + 1), last, last, terms, None, None, None)
    assert segments.discounted_sums(terms, 0.9).tolist() == pytest.approx(expected, abs=1e-5)
