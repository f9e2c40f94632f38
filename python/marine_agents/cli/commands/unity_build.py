"""`marine unity-build`."""

from pathlib import Path
from typing import Annotated

import typer

from marine_agents.unity.players import Target, build_log, build_players, choose_editor


def command(
    target: Annotated[
        Target | None, typer.Option(case_sensitive=False, help="The system to build for. By default, this one.")
    ] = None,
    editor: Annotated[Path | None, typer.Option(help="The Unity editor. By default, Unity Hub's.")] = None,
    project: Annotated[Path | None, typer.Option(help="The UnityProject folder. By default, the checkout's.")] = None,
) -> None:
    """Build a player for each scene with your Unity editor."""
    program = choose_editor(project, editor)
    print(f"Building with {program}. Follow it in {build_log(project)}.", flush=True)
    for player in build_players(program, project, target):
        print(f"Built {player}")
