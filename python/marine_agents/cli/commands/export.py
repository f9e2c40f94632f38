"""`marine export`."""

from pathlib import Path
from typing import Annotated

import typer

from marine_agents.errors import InputError


def command(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run folder, or with --to-unity an .onnx file.")],
    to_unity: Annotated[bool, typer.Option("--to-unity", help="Also put the model in the Unity project.")] = False,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The Unity project; the checkout's by default.")
    ] = None,
) -> None:
    """Write a run's ONNX model from its latest checkpoint."""
    if project and not to_unity:
        raise InputError("--project says where --to-unity puts the model. Add --to-unity.")
    if run.is_file() and not to_unity:
        raise InputError(f"{run} is a file. Name a run folder, or add --to-unity to install an .onnx model.")

    from marine_agents.training import export

    for model in export(run):
        print(f"The model is {model}.")
        if to_unity:
            from marine_agents.unity import install_model

            print(f"Unity has it as {install_model(model, project)}.")
