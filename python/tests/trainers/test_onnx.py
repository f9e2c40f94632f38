"""The exported model against torch, and against what Unity's loader checks."""

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from mlagents_envs.base_env import ActionSpec, BehaviorSpec

from marine_agents.runs import ModelSettings
from marine_agents.trainers.export import export_policy
from training_helpers import carried_by
from training_helpers.toy import VECTOR, image, unsaved_trainer

BATCH = 64
UNITY_OPERATORS = {
    *("Add", "ArgMax", "Clip", "Concat", "Constant", "Conv", "Div", "Exp", "Gemm", "Identity", "LeakyRelu", "Log"),
    *("MaxPool", "Mul", "Multinomial", "RandomNormalLike", "Relu", "Reshape", "Sigmoid", "Slice", "Softmax", "Sub"),
}


@pytest.mark.parametrize("encoder", ["simple", "nature_cnn", "resnet"])
def test_the_model_matches_torch_and_unitys_contract(tmp_path, encoder):
    spec = BehaviorSpec([image(36), VECTOR], ActionSpec(2, (3, 4)))
    network = {"hidden_units": 16, "vis_encode_type": encoder, "normalize": True, "deterministic": True}
    trainer = unsaved_trainer(tmp_path, spec, network_settings=network, hyperparameters={"precision": "float32"})
    frames, vectors = torch.randint(256, (BATCH, 36, 36, 3), dtype=torch.uint8), 5 + torch.randn(BATCH, 3)
    masks = torch.rand(BATCH, 7) < 0.6
    masks[:, [0, 3]] = True
    trainer.networks.observe([frames, vectors])
    path, settings = tmp_path / "Toy.onnx", ModelSettings("Toy", {"shield": 1})
    export_policy(trainer.policy, path, settings)

    model = onnx.load(path)
    onnx.checker.check_model(model)
    assert [opset.version for opset in model.opset_import] == [9]
    assert {node.op_type for node in model.graph.node} <= UNITY_OPERATORS
    assert carried_by(path) == settings
    session = onnxruntime.InferenceSession(path)
    assert [(given.name, given.type, given.shape) for given in session.get_inputs()] == [
        ("obs_0", "tensor(float)", ["batch", 3, 36, 36]),
        ("obs_1", "tensor(float)", ["batch", 3]),
        ("action_masks", "tensor(float)", ["batch", 7]),
    ]
    inputs = {"obs_0": frames.permute(0, 3, 1, 2) / 255, "obs_1": vectors, "action_masks": masks.float()}
    results = session.run(None, {name: value.numpy() for name, value in inputs.items()})
    outputs = dict(zip([output.name for output in session.get_outputs()], results, strict=True))
    constants = {
        "version_number": [3],
        "memory_size": [0],
        "continuous_action_output_shape": [2],
        "discrete_action_output_shape": [[3, 4]],
    }
    for name, value in constants.items():
        assert (outputs[name].dtype, outputs[name].tolist()) == (np.float32, value)
    with torch.no_grad():
        decision = trainer.decide([frames, vectors], masks, None)
    np.testing.assert_array_equal(outputs["deterministic_discrete_actions"], decision.discrete)
    np.testing.assert_allclose(outputs["deterministic_continuous_actions"], decision.applied, atol=1e-5)
    assert np.take_along_axis(masks.numpy(), outputs["discrete_actions"] + [0, 3], 1).all()
    assert outputs["continuous_actions"].shape == (BATCH, 2)


def test_actions_are_sampled_by_their_probabilities(tmp_path):
    trainer = unsaved_trainer(tmp_path, BehaviorSpec([VECTOR], ActionSpec(0, (4,))))
    with torch.no_grad():
        head = trainer.networks.actor.action_model._discrete_distribution.branches[0]
        head.weight.zero_()
        head.bias.copy_(torch.tensor([1.0, 3.0, 1000.0, 6.0]).log())
        masks = torch.tensor([True, True, False, True]).expand(20_000, -1)
        chosen = trainer.decide([torch.zeros(20_000, 3)], masks, None).discrete
    shares = (chosen[:, 0].bincount() / len(chosen)).tolist()
    assert shares == pytest.approx([0.1, 0.3, 0, 0.6], abs=0.01)
    assert shares[2] == 0
