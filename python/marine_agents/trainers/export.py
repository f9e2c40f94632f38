"""Writes a policy as the ONNX model that Unity runs."""

import warnings
from pathlib import Path

import torch
from mlagents.trainers.policy.torch_policy import TorchPolicy
from mlagents.trainers.torch_entities import model_serialization

from marine_agents.errors import Fault
from marine_agents.files import replacing
from marine_agents.runs import METADATA_KEY, ModelSettings


def export_policy(policy: TorchPolicy, path: Path, settings: ModelSettings | None) -> None:
    model_serialization.logger.disabled = True  # it would name the temporary file
    try:
        # Tracing samples actions, and a run must not depend on when it was exported.
        with replacing(path) as partial, torch.random.fork_rng(devices=[]), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            model_serialization.ModelSerializer(policy).export_policy_model(str(partial.with_suffix("")))
            if settings:
                stamp_model(partial, settings)
    except Exception as error:
        raise Fault(
            f"Could not export {path}: {error}. The checkpoint is whole; `marine export` tries again from it."
        ) from error
    finally:
        model_serialization.logger.disabled = False
    model_serialization.logger.info(f"Exported {path}")


def stamp_model(path: Path, settings: ModelSettings) -> None:
    import onnx

    model = onnx.load(str(path), load_external_data=False)
    onnx.helper.set_model_props(model, {METADATA_KEY: settings.to_text()})
    with replacing(path) as partial:
        partial.write_bytes(model.SerializeToString())
