"""The files that `evaluate` and `score` write, and the table that they print."""

import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from marine_agents.errors import InputError
from marine_agents.files import refuse_overwrite, write_text
from marine_agents.report.outputs import check_suffixes

if TYPE_CHECKING:
    import pandas as pd

    from marine_agents.evaluation import Evaluation
    from marine_agents.evaluation.underwater import UnderwaterEvaluation

JSON_FORMAT = 1
_TABLE_NAMES = ("summary", "episodes", "encounters")


def _file_option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)


JsonFile = Annotated[Path | None, _file_option("--json", "FILE", "Write every figure, episode and encounter.")]
TracksFile = Annotated[Path | None, _file_option("--tracks", "FILE", "Write the true tracks as CSV.")]
ReportFile = Annotated[Path | None, _file_option("--report", "FILE.html", "Write a self-contained report.")]
PlotFile = Annotated[Path | None, _file_option("--plot", "FILE", "Draw the tracks as .png, .pdf or .svg.")]
ReplayFile = Annotated[Path | None, _file_option("--replay", "FILE.gif", "Animate one of the first pilot's episodes.")]
ReplayEpisode = Annotated[str | None, _file_option("--replay-episode", "NAME", "The episode to animate.")]
TablesFolder = Annotated[Path | None, _file_option("--tables", "FOLDER", "Write the results as CSV tables.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]


@dataclass(frozen=True)
class ResultFiles:
    json: Path | None = None
    tracks: Path | None = None
    report: Path | None = None
    plot: Path | None = None
    replay: Path | None = None
    replay_episode: str | None = None
    tables: Path | None = None

    def check(self, force: bool, inputs: Sequence[Path | None]) -> None:
        """Refuses, before any work, what could not be written after it."""
        check_suffixes(report=self.report, plot=self.plot, replay=self.replay)
        if self.replay_episode is not None and self.replay is None:
            raise InputError("--replay-episode chooses what --replay shows. Add --replay FILE.gif.")
        refuse_overwrite(*self._paths(), force=force)
        for path in self._paths():
            if path.exists() and any(given and given.exists() and path.samefile(given) for given in inputs):
                raise InputError(f"{path} is an input of this command. Choose another name for the output.")

    def check_episode(self, names: Sequence[str]) -> None:
        if self.replay_episode not in (None, *names):
            raise InputError(f"--replay-episode: no episode is named {self.replay_episode}. The first is {names[0]}.")

    def write_surface(self, evaluations: "Sequence[Evaluation]") -> None:
        from marine_agents import report
        from marine_agents.evaluation import comparison_table, outputs
        from marine_agents.evaluation.comparison import differences

        if self.json:
            documents = [outputs.to_json(evaluation) for evaluation in evaluations]
            for document, evaluation in zip(documents[1:], evaluations[1:], strict=True):
                paired = differences(evaluation.episodes, evaluations[0].episodes)
                document["less_first_pilot"] = {name: each and asdict(each) for name, each in paired.items()}
            _write_json(self.json, evaluations, documents)
        if self.tracks:
            _write_joined(self.tracks, evaluations, [outputs.tracks(evaluation) for evaluation in evaluations])
        if self.tables:
            _write_tables(self.tables, evaluations, [outputs.tables(evaluation) for evaluation in evaluations])
        if self.report:
            report.write_report(evaluations, self.report)
        if self.plot:
            report.write_plot(evaluations, self.plot)
        if self.replay:
            report.write_replay(evaluations, self.replay, episode=self.replay_episode)
        self._print(evaluations, comparison_table(evaluations))

    def write_underwater(self, evaluations: "Sequence[UnderwaterEvaluation]") -> None:
        from marine_agents.evaluation.underwater import comparison_table

        if self.json:
            _write_json(self.json, evaluations, [evaluation.to_json() for evaluation in evaluations])
        if self.tracks:
            _write_joined(self.tracks, evaluations, [evaluation.tracks() for evaluation in evaluations])
        if self.tables:
            _write_tables(self.tables, evaluations, [evaluation.tables() for evaluation in evaluations])
        if self.report or self.plot:
            from marine_agents.report import underwater

            if self.report:
                underwater.write_report(evaluations, self.report)
            if self.plot:
                underwater.write_plot(evaluations, self.plot)
        self._print(evaluations, comparison_table(evaluations))

    def _paths(self) -> list[Path]:
        tables = [self.tables / f"{name}.csv" for name in _TABLE_NAMES] if self.tables else []
        return [path for path in (self.json, self.tracks, self.report, self.plot, self.replay, *tables) if path]

    def _print(self, evaluations: Sequence[Any], table: Mapping[str, Sequence[str]]) -> None:
        """Comes last, so that a closed pipe, as with `| head`, loses no file."""
        _print_table(evaluations, table)
        for path in filter(None, (self.json, self.tracks, self.tables, self.report, self.plot, self.replay)):
            print(f"Wrote {path}")


def _print_table(evaluations: Sequence[Any], table: Mapping[str, Sequence[str]]) -> None:
    rows = [[evaluations[0].scenario, *(each.pilot for each in evaluations)]]
    rows += [[label, *cells] for label, cells in table.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    if any("(" in cell for cells in table.values() for cell in cells):
        print("In brackets: 95% confidence intervals.")


def _write_json(path: Path, evaluations: Sequence[Any], documents: Sequence[dict[str, Any]]) -> None:
    first, *others = (
        {"pilot": evaluation.pilot, "settings": dict(evaluation.settings), **document}
        for evaluation, document in zip(evaluations, documents, strict=True)
    )
    packages = ("marine-agents", "numpy", "onnxruntime")
    versions = {"python": platform.python_version(), **{name: metadata.version(name) for name in packages}}
    document = {"format": JSON_FORMAT, "versions": versions, "scenario": evaluations[0].scenario, **first}
    write_text(path, json.dumps({**document, "other_pilots": others}, indent=1, allow_nan=False) + "\n")


def _write_tables(folder: Path, evaluations: Sequence[Any], tables: "Sequence[Mapping[str, pd.DataFrame]]") -> None:
    for name in tables[0]:
        _write_joined(folder / f"{name}.csv", evaluations, [each[name] for each in tables])


def _write_joined(path: Path, evaluations: Sequence[Any], frames: "Sequence[pd.DataFrame]") -> None:
    """Several pilots' rows are told apart by a last column."""
    import numpy as np
    import pandas as pd

    from marine_agents.tables import write_table

    joined = frames[0]
    if len(frames) > 1:
        joined = pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)
        numbers = np.repeat(np.arange(len(frames), dtype=np.int16), [len(frame) for frame in frames])
        joined["pilot"] = pd.Categorical.from_codes(numbers, [evaluation.pilot for evaluation in evaluations])
    write_table(path, joined)
