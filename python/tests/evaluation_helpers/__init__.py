"""Constructed tracks, and a small policy that needs no training."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from marine_agents.evaluation import Layout
from marine_agents.evaluation.scoring import score_tracks
from marine_agents.runs import METADATA_KEY, ModelSettings
from marine_agents.sim import Worlds, carried_settings

SAFE_M = 500.0
TIME_S = np.arange(0, 1810, 10.0)


def track(north_m, east_m, speed_mps, courses):
    """A ship that takes each course at once, at the time under which it stands."""
    course_deg = np.array([courses[max(start for start in courses if start <= time)] for time in TIME_S], float)
    steps = speed_mps * np.diff(TIME_S) * np.exp(1j * np.radians(course_deg[:-1]))
    positions = complex(north_m, east_m) + np.append(0, np.cumsum(steps))
    return np.column_stack([positions.real, positions.imag, course_deg % 360, np.full(len(TIME_S), speed_mps)])


# Each would hit a ship that leaves the origin northward at 5 m/s.
TARGETS = {
    "HO": track(8000, 0, 5, {0: 180}),
    "CR-GW": track(4000, 4000, 5, {0: 270}),
    "CR-SO": track(4000, -4000, 5, {0: 90}),
    "OT-GW": track(2000, 0, 2, {0: 0}),
    "OT-SO": track(-3000, 0, 8, {0: 0}),
}


def meeting(turns, *kinds):
    return np.stack([track(0, 0, 5, {0: 0, **turns}), *(TARGETS[kind] for kind in kinds)], axis=1)


def scored(ships, time_s=TIME_S, safe_m=SAFE_M, outcome=None, restricted=False, **layout):
    names = tuple(map(str, range(ships.shape[1])))
    return score_tracks("test", time_s, ships, Layout(safe_m, names, **layout), outcome, 0, restricted)


def write_policy(path, parameters=None, stamp=None):
    """A linear policy with random weights on the chart and the vector, which prefers to make for the goal."""
    settings = carried_settings("Usv", parameters or {})
    with Worlds("Usv", 1, settings) as worlds:
        side, width, orders = worlds.spec.chart_pixels, worlds.spec.vector_size, worlds.spec.discrete_actions
    rng = np.random.default_rng(0)
    on_chart = rng.normal(0, 0.08, (3 * side * side, orders))
    constants = {
        "on_chart": on_chart - on_chart.mean(axis=0),
        "on_vector": rng.normal(0, 0.1, (width, orders)),
        "bias": np.eye(orders)[1] * 1.5,
        "large": np.array(1e3),
    }
    nodes = [
        helper.make_node("Flatten", ["obs_0"], ["pixels"]),
        helper.make_node("MatMul", ["pixels", "on_chart"], ["seen"]),
        helper.make_node("MatMul", ["obs_1", "on_vector"], ["felt"]),
        helper.make_node("Mul", ["action_masks", "large"], ["allowed"]),
        helper.make_node("Sum", ["seen", "felt", "bias", "allowed"], ["logits"]),
        helper.make_node("ArgMax", ["logits"], ["deterministic_discrete_actions"], axis=1),
    ]
    shapes = {"obs_0": [3, side, side], "obs_1": [width], "action_masks": [orders]}
    graph = helper.make_graph(
        nodes,
        "policy",
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape]) for name, shape in shapes.items()],
        [helper.make_tensor_value_info("deterministic_discrete_actions", TensorProto.INT64, ["batch", 1])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 9)])
    text = ModelSettings("Usv", settings).to_text() if stamp is None else stamp
    helper.set_model_props(model, {METADATA_KEY: text} if text else {})
    onnx.save(model, path)
    return path
