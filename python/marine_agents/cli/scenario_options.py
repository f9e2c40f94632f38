"""The options with which `evaluate`, `train` and `scenario` choose and adjust a scenario."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

SOURCE_HELP = (
    "A suite (imazu, around-the-clock, crowded, paper, encounters, auv-step, auv-track, auv-disturbed), "
    "a file (.yaml, DNV .json, AIS .csv, .txt) or a folder of files."
)


def _option(kind: Any, flag: str, metavar: str, text: str) -> Any:
    return Annotated[kind | None, typer.Option(flag, metavar=metavar, help=text, show_default=False)]


# Keyed by the fields of ScenarioOptions.
_OPTIONS = {
    "safe_distance_m": _option(
        float, "--safe-distance", "METRES", "The distance to keep between ships. Default: the scenario's own, or 500."
    ),
    "vessel": _option(str, "--vessel", "NAME", "Own ship's dynamics: imazu, otter or viknes."),
    "shore": _option(Path, "--shore", "FILE", "GeoJSON polygons to add as shore and reefs."),
    "mmsi": _option(int, "--mmsi", "MMSI", "AIS: the vessel whose place the pilot takes."),
    "start": _option(str, "--start", "TIME", "AIS: when it does so, in UTC. Default: when the vessel first moves."),
    "minutes": _option(float, "--minutes", "N", "AIS: how much of the vessel's track is the route. Default: 20."),
    "passes": _option(int, "--passes", "N", "AIS: replay the N closest passes, in place of --mmsi and --start."),
}


def with_scenario_options(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the options above in place of a command's `scenario_options` parameter, which receives them as one."""
    signature = inspect.signature(command)
    parameters = []
    for parameter in signature.parameters.values():
        if parameter.name == "scenario_options":
            parameters += [
                inspect.Parameter(name, parameter.kind, default=None, annotation=annotation)
                for name, annotation in _OPTIONS.items()
            ]
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        from marine_agents.scenarios import ScenarioOptions

        options = ScenarioOptions(**{name: arguments.pop(name, None) for name in _OPTIONS})
        command(**arguments, scenario_options=options)

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    gathered.__signature__ = signature.replace(parameters=keywords)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
