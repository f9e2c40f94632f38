"""Which kinds of file can be written. Light to import, so that a command can refuse a name before any work."""

from pathlib import Path

from marine_agents.errors import InputError


def check_suffixes(report: Path | None = None, plot: Path | None = None, replay: Path | None = None) -> None:
    for path, kind, suffixes in (
        (report, "report", (".html", ".htm")),
        (plot, "plot", (".png", ".pdf", ".svg")),
        (replay, "replay", (".gif",)),
    ):
        if path is not None and path.suffix.lower() not in suffixes:
            raise InputError(f"{path}: the name of a {kind} must end in {' or '.join(suffixes)}.")
