"""Puts a trained model where a scene uses it."""

import shutil
from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.files import replacing, write_text
from marine_agents.unity.project import ASSETS, find_project


def install_model(onnx_path: Path, project: Path | None = None) -> Path:
    """Replaces the model of its behavior's scene, and the settings beside it. Returns the installed model.

    The .meta files are left alone, so the GUIDs by which the scene knows both files stay the same.
    """
    # Imported here because `marine --help` loads this package.
    from marine_agents.pilots.policy import Policy
    from marine_agents.sim import Worlds

    models = find_project(project) / ASSETS / "Models"
    if not onnx_path.is_file():
        raise InputError(f"{onnx_path}: no such file.")
    policy = Policy(onnx_path, threads=1)
    with Worlds(policy.settings.behavior, 1, policy.settings.values) as worlds:
        policy.check_fit(worlds.spec)
        # Only running it shows that its actions are numbers, and as many as the world takes.
        given = policy.act(worlds.chart, worlds.vector, worlds.mask).actions.size
        taken = worlds.spec.continuous_actions or 1
    if given != taken:
        raise InputError(f"{onnx_path}: gives {given} actions, but the scene takes {taken}. Train it again.")
    model = models / f"{policy.settings.behavior}.onnx"
    settings = model.with_suffix(".settings.txt")
    for asset in (model, settings):
        if not Path(f"{asset}.meta").is_file():
            raise InputError(f"{asset}.meta is missing, so the scene would not find the model. Restore it with git.")
    with replacing(model) as partial:
        shutil.copyfile(onnx_path, partial)
        write_text(settings, policy.settings.to_text())
    return model
