"""`marine scenario`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from marine_agents.cli.scenario_options import SOURCE_HELP, with_scenario_options
from marine_agents.errors import InputError
from marine_agents.files import refuse_overwrite, write_text

if TYPE_CHECKING:
    from marine_agents.scenarios import ScenarioOptions


@with_scenario_options
def command(
    source: Annotated[str, typer.Argument(metavar="NAME|FILE|FOLDER", help=SOURCE_HELP)],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.txt|DIR", help="Where to write. Without it, one scenario is printed.")
    ] = None,
    to_unity: Annotated[bool, typer.Option("--to-unity", help="Write into the Unity project.")] = False,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The Unity project; the checkout's by default.")
    ] = None,
    episodes: Annotated[
        int | None, typer.Option(metavar="N", help="How many to write. Default: all, or one of a generated suite.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Draws a generated suite as `marine evaluate` does.")] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    *,
    scenario_options: "ScenarioOptions",
) -> None:
    """Check a scenario, and convert it to the text that the Unity scene loads."""
    from marine_agents.scenarios.cases import GENERATED, load_cases, suite_named
    from marine_agents.scenarios.drawn import fixed_scenarios

    if project and not to_unity:
        raise InputError("--project says where --to-unity puts the scenario. Add --to-unity.")
    if out and to_unity:
        raise InputError("--out and --to-unity each say where to write. Keep one.")
    if to_unity:
        from marine_agents.unity.project import ASSETS, find_project

        out = find_project(project) / ASSETS / "Scenarios"
    one_file = out if out and out.suffix.lower() == ".txt" else None
    refuse_overwrite(one_file, force=force)
    if out and not one_file and not out.is_dir() and (out.exists() or out.suffix):
        raise InputError(f"--out {out}: name a .txt file, or a folder.")

    if episodes is None and suite_named(source) in GENERATED:
        episodes = 1
    scenarios = fixed_scenarios(load_cases(source, scenario_options, episodes=episodes, seed=seed))
    if len(scenarios) > 1 and (one_file or not out):
        raise InputError(f"{source} has {len(scenarios):,} scenarios. Name a folder with --out, or pass --to-unity.")
    if out is None:
        typer.echo(scenarios[0].to_text().encode(), nl=False)
        return
    paths = [one_file or out / f"{scenario.name}.txt" for scenario in scenarios]
    for path in paths:
        refuse_overwrite(path, force=force)
    for path, scenario in zip(paths, scenarios, strict=True):
        write_text(path, scenario.to_text())
    print(f"Wrote {paths[0]}." if len(paths) == 1 else f"Wrote {len(paths):,} scenarios to {out}.")
    if to_unity:
        print("In the surface scene, drag a scenario onto the Traffic component's Scenario File.")
