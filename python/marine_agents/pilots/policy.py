"""A trained policy, run from its ONNX file through onnxruntime."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.files import MEBIBYTE
from marine_agents.pilots.pilot import Decisions, Indices, Pilot
from marine_agents.runs import METADATA_KEY, ModelSettings
from marine_agents.sim import Worlds, WorldSpec, check_parameters

MAX_MODEL_MIB = 1024

_BEHAVIORS = ("Usv", "Auv")
_ERRORS_ONLY = 4  # onnxruntime's log level; its exceptions say the same


class Policy:
    """Maps batches of observations to the most likely actions, by ML-Agents' names for inputs and outputs."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        self.path = path
        self._session = _open(path, threads)
        text = self._session.get_modelmeta().custom_metadata_map.get(METADATA_KEY)
        if text is None:
            raise InputError(f"{path}: carries no world settings. Write it again with `marine export RUN`.")
        self.settings = ModelSettings.from_text(text, str(path))
        if self.settings.behavior not in _BEHAVIORS:
            raise InputError(f"{path}: steers behavior {self.settings.behavior}, and not {' or '.join(_BEHAVIORS)}.")
        try:
            check_parameters(self.settings.behavior, self.settings.values)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        self._shapes = {node.name: list(node.shape[1:]) for node in self._session.get_inputs()}
        self._output = f"deterministic_{'discrete' if 'action_masks' in self._shapes else 'continuous'}_actions"

    def check_fit(self, spec: WorldSpec) -> None:
        sensors = [[3, spec.chart_pixels, spec.chart_pixels]] * bool(spec.chart_pixels) + [[spec.vector_size]]
        wanted = {f"obs_{number}": shape for number, shape in enumerate(sensors)}
        if spec.discrete_actions:
            wanted["action_masks"] = [spec.discrete_actions]
        if self._shapes != wanted:
            raise InputError(f"{self.path}: takes {self._shapes}, but the world gives {wanted}. Train it again.")
        if self._output not in [node.name for node in self._session.get_outputs()]:
            raise InputError(f"{self.path}: has no output {self._output}. Write it again with `marine export RUN`.")

    def act(self, chart: NDArray[np.uint8], vector: NDArray[np.float32], mask: NDArray[np.bool_]) -> Decisions:
        sensors = [vector]
        if chart.size:
            sensors.insert(0, np.divide(chart.transpose(0, 3, 1, 2), np.float32(255), dtype=np.float32, order="C"))
        inputs = {f"obs_{number}": sensor for number, sensor in enumerate(sensors)}
        if not mask.size:
            return Decisions(self._run(inputs))
        # Asked first without the mask, to learn whether the shield made a difference. An allowed choice stands.
        actions = self._run({**inputs, "action_masks": np.ones(mask.shape, np.float32)}).astype(np.intp).ravel()
        overruled = ~mask[np.arange(len(mask)), actions]
        if overruled.any():
            again = {name: sensor[overruled] for name, sensor in inputs.items()}
            actions[overruled] = self._run({**again, "action_masks": mask[overruled].astype(np.float32)}).ravel()
        return Decisions(actions, overruled)

    def _run(self, inputs: dict[str, Any]) -> NDArray[Any]:
        (actions,) = self._session.run([self._output], inputs)
        if not np.isfinite(actions).all():
            raise InputError(f"{self.path}: gives actions that are not numbers. Its training has diverged.")
        return actions


class PolicyPilot(Pilot):
    def __init__(self, name: str, policy: Policy) -> None:
        super().__init__(name, policy.settings.behavior, policy.settings.values)
        self._policy = policy

    def prepare(self, spec: WorldSpec) -> None:
        self._policy.check_fit(spec)

    def decide(self, worlds: Worlds, running: Indices) -> Decisions:
        return self._policy.act(worlds.chart[running], worlds.vector[running], worlds.mask[running])


def _open(path: Path, threads: int) -> Any:
    import onnxruntime

    if path.stat().st_size > MAX_MODEL_MIB * MEBIBYTE:
        raise InputError(f"{path}: larger than the limit of {MAX_MODEL_MIB} MiB.")
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _ERRORS_ONLY
    options.intra_op_num_threads = threads
    # The Sim needs the cores between two calls.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        cause = str(error).strip().rpartition("failed:")[2].rpartition(") ")[2].rstrip(".")  # without C++ signatures
        raise InputError(f"{path}: not an ONNX model that can be run ({cause:.200}). Export it again.") from None
