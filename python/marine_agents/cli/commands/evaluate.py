"""marine evaluate"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from marine_agents.cli import result_files as files
from marine_agents.cli.scenario_options import SOURCE_HELP, with_scenario_options
from marine_agents.cli.set_option import Changes, parse_changes
from marine_agents.errors import InputError

if TYPE_CHECKING:
    from marine_agents.scenarios import ScenarioOptions

_PILOT_HELP = (
    "A run folder, an .onnx file, pretrained, a baseline (straight, vo, apf, lookahead, pd) or module:object. "
    "Several are compared on the same episodes."
)
_EPISODES_HELP = "Default: 100 of a generated suite, or each scenario once."


@with_scenario_options
def command(
    pilots: Annotated[list[str], typer.Argument(metavar="PILOT...", help=_PILOT_HELP)],
    scenario: Annotated[str, typer.Option("--scenario", metavar="NAME|FILE|FOLDER", help=SOURCE_HELP)],
    episodes: Annotated[int | None, typer.Option(metavar="N", help=_EPISODES_HELP, show_default=False)] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Names the episodes. Training never meets them.")] = 0,
    no_shield: Annotated[bool, typer.Option("--no-shield", help="Run a policy without its shield.")] = False,
    changes: Changes = None,
    *,
    scenario_options: "ScenarioOptions",
    json: files.JsonFile = None,
    tracks: files.TracksFile = None,
    report: files.ReportFile = None,
    plot: files.PlotFile = None,
    replay: files.ReplayFile = None,
    replay_episode: files.ReplayEpisode = None,
    tables: files.TablesFolder = None,
    force: files.Force = False,
) -> None:
    """Run pilots through a scenario, and score what they do."""
    outputs = files.ResultFiles(json, tracks, report, plot, replay, replay_episode, tables)
    outputs.check(force, inputs=[Path(scenario), scenario_options.shore, *map(Path, pilots)])
    if repeated := [name for name in pilots if pilots.count(name) > 1]:
        raise InputError(f"{repeated[0]} is given twice. Name each pilot once.")
    settings = parse_changes(changes)

    from marine_agents.evaluation.runner import world_settings
    from marine_agents.pilots import load_pilot
    from marine_agents.scenarios.cases import load_cases, suite_named

    cases = load_cases(scenario, scenario_options, episodes=episodes, seed=seed)
    outputs.check_episode([case.name for case in cases])
    behavior = cases[0].behavior
    if behavior != "Usv" and replay:
        raise InputError(f"--replay shows surface episodes, and {scenario} is under water. Use --plot or --report.")
    if behavior == "Usv" and no_shield:
        settings["shield"] = 0
    pretrained = "AuvDisturbed" if suite_named(scenario) == "auv-disturbed" else None
    loaded = [load_pilot(name, behavior, pretrained) for name in pilots]
    for pilot in loaded:
        world_settings(pilot, cases, settings)  # so that a misfit of the last pilot is refused before the first runs

    if behavior == "Usv":
        from marine_agents.evaluation import surface

        outputs.write_surface([surface.evaluate(pilot, scenario, cases, settings) for pilot in loaded])
    else:
        from marine_agents.evaluation import underwater

        outputs.write_underwater([underwater.evaluate(pilot, scenario, cases, settings) for pilot in loaded])
