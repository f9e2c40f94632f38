"""The HTML report of surface evaluations."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from marine_agents.evaluation import Evaluation, comparison_table
from marine_agents.report.legend import legend
from marine_agents.report.outputs import check_suffixes
from marine_agents.report.page import Section, paragraph, render, table, write_page
from marine_agents.report.replay_data import replay_data
from marine_agents.report.scene import Scene
from marine_agents.report.selection import select
from marine_agents.report.sketch_svg import svg
from marine_agents.report.track_plot import track_plot
from marine_agents.report.tracks import MAX_SHIPS

_LEGEND_WIDTH = 790.0


def write_report(evaluations: Sequence[Evaluation], path: Path) -> None:
    check_suffixes(report=path)
    selection = select(evaluations)
    scenes = [Scene(evaluations, index) for index in selection.indices]
    pilots = [evaluation.pilot for evaluation in evaluations]
    notes = f"{selection.description} Choose one to replay it."
    if any(len(scene.layout.ship_names) > MAX_SHIPS for scene in scenes):
        notes += f" Of an episode's ships, the {MAX_SHIPS} that matter most are drawn."
    grid = render(
        "grid.html",
        legend=svg(legend(scenes, _LEGEND_WIDTH)),
        panels=[(scene.name, svg(track_plot(scene))) for scene in scenes],
    )
    count = len(evaluations[0].episodes)
    write_page(
        path,
        title=f"{', '.join(pilots)} on {evaluations[0].scenario}",
        subtitle=f"{count:,} episode{'s' * (count != 1)}, judged against the COLREGs on true tracks",
        sections=[
            Section("Results", *_results(evaluations)),
            Section("Replay", render("replay.html", scenes=scenes, pilots=pilots)),
            Section("Tracks", paragraph(notes), grid),
            *_settings(evaluations),
        ],
        scripts=["replay_map.js", "replay.js"],
        data=replay_data(scenes),
    )


def _results(evaluations: Sequence[Evaluation]) -> list[Markup]:
    rows = [[label, *cells] for label, cells in comparison_table(evaluations).items()]
    clauses = [evaluation.summary.failed_clauses for evaluation in evaluations]
    for clause in dict.fromkeys(clause for counts in clauses for clause in counts):
        rows.append([f"Breach: {clause.replace('_', ' ')}", *(f"{counts.get(clause, 0):,}" for counts in clauses)])
    header = ["", *(evaluation.pilot for evaluation in evaluations)]
    half = (len(rows) + 1) // 2
    return [
        paragraph("Over all episodes, with 95% confidence intervals in brackets."),
        Markup('<div class="columns">{}{}</div>').format(table(header, rows[:half]), table(header, rows[half:]))
        if len(evaluations) <= 2
        else table(header, rows),
    ]


def _settings(evaluations: Sequence[Evaluation]) -> list[Section]:
    names = sorted({name for evaluation in evaluations for name in evaluation.settings})
    rows = [[name, *(f"{e.settings[name]:g}" if name in e.settings else "-" for e in evaluations)] for name in names]
    shown = table(["", *(evaluation.pilot for evaluation in evaluations)], rows)
    folded = Markup("<details><summary>The world's settings</summary>{}</details>").format(shown)
    return [Section("Settings", folded)] if names else []
