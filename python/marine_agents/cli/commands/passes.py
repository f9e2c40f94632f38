"""`marine passes`."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from marine_agents.errors import InputError
from marine_agents.files import refuse_overwrite


def command(
    file: Annotated[Path, typer.Argument(metavar="AIS.csv", help="In MarineCadastre's or the Danish columns.")],
    within: Annotated[float, typer.Option(metavar="METRES", help="List passes closer than this.")] = 500,
    mmsi: Annotated[int | None, typer.Option("--mmsi", metavar="MMSI", help="List only this vessel's passes.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to print.")] = 20,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save all of them.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")] = False,
) -> None:
    """List the close passes in an AIS file, closest first, and show how to replay one."""
    refuse_overwrite(csv, force=force)
    if csv is not None and csv.resolve() == file.resolve():
        raise InputError(f"{csv} is the file to be read. Give --csv another name.")

    from marine_agents.scenarios.ais.listing import list_passes
    from marine_agents.scenarios.ais.passes import WITHIN_RANGE_M, find_passes
    from marine_agents.scenarios.ais.reports import read_tracks
    from marine_agents.scenarios.validation import naming
    from marine_agents.tables import write_table

    if not WITHIN_RANGE_M[0] <= within <= WITHIN_RANGE_M[1]:
        raise InputError(f"--within must be from {WITHIN_RANGE_M[0]:g} to {WITHIN_RANGE_M[1]:,.0f} m, not {within:g}.")
    tracks = read_tracks(file)
    if mmsi is not None and mmsi not in tracks.particulars.index:
        raise InputError(f"{file}: --mmsi: the file has no track of {mmsi}.")
    with naming(file):
        passes = find_passes(tracks, within)
    if mmsi is not None:
        passes = passes[(passes.mmsi_a == mmsi) | (passes.mmsi_b == mmsi)]
    listed = list_passes(tracks, passes if csv else passes.head(top), mmsi)
    if csv:
        write_table(csv, listed)

    print(f"{len(tracks.particulars):,} vessels. Passes within {within:g} m between vessels under way: {len(passes):,}")
    if listed.empty:
        return
    print(f"\n{listed.head(top).to_string(index=False)}\n")
    if len(passes) > top:
        print(f"All are in {csv}." if csv else "For more, raise --top, or save all with --csv FILE.")
    first = listed.iloc[0]
    words = ["marine", "evaluate", "pretrained", "--scenario", str(file)]
    words += ["--mmsi", str(first.mmsi), "--start", first.start, "--minutes", str(first.minutes)]
    print("To replay a pass, give its mmsi, start and minutes. For the first:")
    print(f"  {subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}")
    print("The safe distance is 500 m. In a harbour, add a smaller one, such as --safe-distance 100.")
