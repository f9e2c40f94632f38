"""`marine train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from marine_agents.cli.scenario_options import SOURCE_HELP, with_scenario_options
from marine_agents.cli.set_option import Changes, parse_changes

if TYPE_CHECKING:
    from marine_agents.scenarios import ScenarioOptions

_EXIT_BY_SIGNAL = 128


@with_scenario_options
def command(
    config: Annotated[
        str, typer.Argument(metavar="CONFIG", help="A YAML file, or a shipped name, such as usv_pond or auv_aerdpg.")
    ],
    run_id: Annotated[str | None, typer.Option(metavar="ID", help="The run's name; the config's by default.")] = None,
    results_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Where runs go; results by default.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Drawn at random and recorded, unless the config has one.")
    ] = None,
    max_steps: Annotated[int | None, typer.Option(metavar="N", help="In place of the config's max_steps.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the run's last checkpoint.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the run of this id.")] = False,
    initialize_from: Annotated[str | None, typer.Option(metavar="ID", help="Start from another run's weights.")] = None,
    changes: Changes = None,
    editor: Annotated[bool, typer.Option("--editor", help="Train in the Unity editor.")] = False,
    env: Annotated[Path | None, typer.Option(metavar="PLAYER", help="Train in a built Unity player.")] = None,
    num_envs: Annotated[int | None, typer.Option(metavar="N", help="How many players --env starts.")] = None,
    threads: Annotated[int | None, typer.Option(metavar="N", help="Cores to use; all by default.")] = None,
    scenario: Annotated[str | None, typer.Option(metavar="SOURCE", help=f"Train on this. {SOURCE_HELP}")] = None,
    *,
    scenario_options: "ScenarioOptions",
) -> None:
    """Train a policy: on the embedded Sim, unless --editor or --env is given."""
    parameters = parse_changes(changes)

    from marine_agents.training import train

    result = train(
        config,
        run_id=run_id,
        results_dir=results_dir,
        seed=seed,
        max_steps=max_steps,
        resume=resume,
        force=force,
        initialize_from=initialize_from,
        parameters=parameters,
        scenario=scenario,
        scenario_options=scenario_options,
        editor=editor,
        env=env,
        num_envs=num_envs,
        threads=threads,
    )
    if result.stopped_by:
        print(f"Stopped by {result.stopped_by.name}. --resume goes on from the last checkpoint in {result.folder}.")
        raise typer.Exit(_EXIT_BY_SIGNAL + result.stopped_by)
    if result.steps:
        print(f"Trained to step {result.steps:,}. The model is {result.model}.")
    else:
        print("The environment stopped before the first update, so there is no model.")
