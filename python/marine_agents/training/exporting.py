"""`export`: writes a run's model again from its latest checkpoint."""

from pathlib import Path

from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers

from marine_agents.errors import InputError
from marine_agents.runs import ModelSettings, RunFolder, find_model
from marine_agents.trainers.checkpoint import Checkpoint, rebuild_spec
from marine_agents.trainers.export import export_policy
from marine_agents.trainers.saver import load_states
from marine_agents.training.config import build_options, naming
from marine_agents.training.controller import Trainers


def export(run: str | Path) -> list[Path]:
    """Returns a model for each behavior. Where there is no checkpoint of ours, it is the model already there."""
    folder = RunFolder(Path(run))
    models = [model for behavior in folder.behaviors() if (model := _export_behavior(folder, behavior))]
    return models or [find_model(folder.path)]


def _export_behavior(folder: RunFolder, behavior: str) -> Path | None:
    path = folder.checkpoint(behavior)
    checkpoint = Checkpoint.read(path)
    if not (header := checkpoint.header):
        return None
    if not header.step:
        raise InputError(f"{path} was saved before the first step, so it holds no trained model. Resume the run.")
    with naming(path):
        options = build_options({"behaviors": {behavior: header.settings}})
    identifiers = BehaviorIdentifiers.from_name_behavior_id(behavior)
    policy = Trainers(options).generate(behavior).create_policy(identifiers, rebuild_spec(header.spec))
    load_states({"Policy": policy.actor}, checkpoint.states, path)
    settings = ModelSettings.from_text(header.model_settings, str(path)) if header.model_settings else None
    export_policy(policy, folder.model(behavior), settings)
    return folder.model(behavior)
