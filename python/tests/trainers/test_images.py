import copy

import pytest
import torch
from mlagents.trainers.settings import EncoderType, NetworkSettings
from mlagents.trainers.torch_entities.networks import NetworkBody

from marine_agents.trainers import convolution
from marine_agents.trainers.images import Precision, speed_up_images
from marine_agents.trainers.segments import as_float
from training_helpers.toy import image

SHAPES = {
    "simple": (3, 24, 30),
    "nature_cnn": (3, 44, 48),
    "resnet": (1, 15, 16),
    "match3": (17, 5, 6),
    "fully_connected": (2, 3, 4),
}


@pytest.mark.parametrize("encoder", SHAPES)
@pytest.mark.parametrize(
    ("precision", "tolerance", "large"),
    [(Precision.FLOAT32, 1e-4, False), (Precision.BFLOAT16, 0.1, False), (Precision.BFLOAT16, 0.1, True)],
)
def test_the_fast_path_computes_what_the_stock_encoder_does(monkeypatch, encoder, precision, tolerance, large):
    if large:
        monkeypatch.setattr(convolution, "_MOST_PATCH_BYTES", 0)
    torch.manual_seed(0)
    sensor = image(1)._replace(shape=SHAPES[encoder])
    stock = NetworkBody([sensor], NetworkSettings(hidden_units=16, vis_encode_type=EncoderType(encoder)))
    fast = copy.deepcopy(stock)
    speed_up_images(fast, [sensor], precision)
    frames = torch.randint(256, (8, *sensor.shape[1:], sensor.shape[0]), dtype=torch.uint8)
    expected = output_and_gradients(stock, as_float(frames))
    for given in (frames, as_float(frames).contiguous()):
        for found, wanted in zip(output_and_gradients(fast, given), expected, strict=True):
            assert (found - wanted).norm() < tolerance * wanted.norm()


def output_and_gradients(body, images):
    output = body([images])[0]
    return [output, *torch.autograd.grad(output.square().sum(), list(body.parameters()))]


def test_bfloat16_is_chosen_only_where_the_processor_has_it_and_the_batch_repays_it(monkeypatch):
    for native, charts, dtype in [(True, 8, torch.bfloat16), (False, 8, torch.float32), (True, 1, torch.float32)]:
        monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda native=native: native)
        assert Precision.AUTO.dtype(charts * 44 * 44) == dtype
