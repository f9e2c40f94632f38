"""A device is stood in for by a `to_tensor` that copies."""

import gc
import pickle
from collections import Counter

import numpy as np
import pytest
import torch

from marine_agents.trainers import uploads
from training_helpers.toy import DISCRETE, VECTOR, image, play


@pytest.fixture
def sent(monkeypatch):
    arrays = []

    def copying(values, dtype=None):
        arrays.append(np.array(values, dtype))
        return torch.tensor(arrays[-1])

    monkeypatch.setattr(uploads, "to_tensor", copying)
    return arrays


def test_no_observation_of_a_run_is_sent_twice_and_none_is_kept_after_it(tmp_path, sent):
    hyper = {"batch_size": 32, "buffer_size": 64}
    play(tmp_path, [VECTOR, image(20)], DISCRETE, max_steps=256, time_horizon=1, hyperparameters=hyper)
    frames = Counter(array.tobytes() for array in sent if array.size == 32 * 3 * 20 * 20)
    assert len(frames) >= 256 / 32
    assert set(frames.values()) == {1}
    gc.collect()
    assert not uploads._copies


@pytest.mark.parametrize("on_device", [True, False])
def test_rows_are_found_whatever_memory_they_came_in(request, on_device):
    if on_device:
        request.getfixturevalue("sent")
    numbers = np.random.default_rng(0).random((5, 400, 2, 3), np.float32)
    batches = [
        numbers[0],
        pickle.loads(pickle.dumps(numbers[1])),
        np.asfortranarray(numbers[2]),
        numbers[3, ::2],
        numbers[4].view(np.uint8).copy().view(np.float32).reshape(-1, 2, 3),
    ]
    rows = [batch[index] for index in (7, 0, 199, 7) for batch in batches]
    np.testing.assert_array_equal(uploads.stacked(rows), np.stack(rows))
    for batch in batches:
        np.testing.assert_array_equal(uploads.uploaded(batch), batch)
