"""marine score"""

from pathlib import Path
from typing import Annotated

import typer

from marine_agents.cli import result_files as files


def command(
    tracks: Annotated[Path, typer.Argument(metavar="TRACKS.csv", help="From `marine evaluate --tracks`, or a log.")],
    safe_distance: Annotated[float, typer.Option(metavar="METRES", help="The distance to keep between ships.")] = 500,
    own: Annotated[
        str | None, typer.Option(metavar="SHIP", help="The ship to judge. Default: ship 0.", show_default=False)
    ] = None,
    json: files.JsonFile = None,
    report: files.ReportFile = None,
    plot: files.PlotFile = None,
    replay: files.ReplayFile = None,
    replay_episode: files.ReplayEpisode = None,
    tables: files.TablesFolder = None,
    force: files.Force = False,
) -> None:
    """Judge anyone's tracks by the COLREGs."""
    outputs = files.ResultFiles(json, None, report, plot, replay, replay_episode, tables)
    outputs.check(force, inputs=[tracks])

    from marine_agents.evaluation.logs import score_file

    evaluations = score_file(tracks, safe_distance, own)
    outputs.check_episode([episode.name for episode in evaluations[0].episodes])
    outputs.write_surface(evaluations)
    print(f"Judged at a safe distance of {safe_distance:g} m. A log holds none, so --safe-distance sets it.")
