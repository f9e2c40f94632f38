"""Small configurations, and ways to look into a run."""

import onnx
import torch
import yaml

from marine_agents.runs import METADATA_KEY, ModelSettings
from marine_agents.trainers.checkpoint import Checkpoint


def tiny_pond(**behavior):
    """An update takes 64 steps, and the first 64 are warm-up."""
    small = {"hidden_units": 16, "num_layers": 1}
    settings = {
        "trainer_type": "pond",
        "max_steps": 256,
        "summary_freq": 64,
        "time_horizon": 5,
        "hyperparameters": {
            "batch_size": 32,
            "buffer_size": 64,
            "num_epoch": 1,
            "shared_critic": True,
            "rnd_warmup_steps": 64,
        },
        "network_settings": {**small, "vis_encode_type": "nature_cnn", "normalize": True},
        "reward_signals": {"extrinsic": {"gamma": 0.9}, "rnd": {"network_settings": dict(small)}},
    }
    return {
        "behaviors": {"Usv": {**settings, **behavior}},
        "env_settings": {"num_areas": 4, "seed": 1},
        "environment_parameters": {"chart_pixels": 36, "shield": 0, "uav_noise_cells": 0.2},
    }


def tiny_aerdpg():
    settings = {
        "trainer_type": "aerdpg",
        "max_steps": 256,
        "summary_freq": 64,
        "time_horizon": 16,
        "hyperparameters": {"batch_size": 16, "buffer_size": 128, "buffer_init_steps": 32, "steps_per_update": 16},
        "network_settings": {"hidden_units": 8, "num_layers": 1},
    }
    return {"behaviors": {"Auv": settings}, "env_settings": {"num_areas": 4, "seed": 1}}


def curriculum(*values, measure="progress", threshold=0.3):
    lessons = [{"name": f"lesson {value}", "value": value} for value in values]
    for lesson in lessons[:-1]:
        lesson["completion_criteria"] = {"behavior": "Usv", "measure": measure, "threshold": threshold}
    return {"curriculum": lessons}


def written(path, config):
    path.write_text(yaml.safe_dump(config))
    return path


def checkpoint_of(run):
    return Checkpoint.read(next(run.glob("*/checkpoint.pt")))


def same_weights(run, other):
    first, second = (checkpoint_of(each).states["Policy"] for each in (run, other))
    return all(torch.equal(first[name], second[name]) for name in first)


def carried_by(model):
    metadata = {entry.key: entry.value for entry in onnx.load(model).metadata_props}
    return ModelSettings.from_text(metadata[METADATA_KEY]) if metadata else None


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}
