"""Close passes as a table for people, each with the options that replay it."""

import pandas as pd

from marine_agents.scenarios.ais.replay import takeover_for
from marine_agents.scenarios.ais.tracks import Tracks
from marine_agents.table_cells import format_time


def list_passes(tracks: Tracks, passes: pd.DataFrame, own_mmsi: int | None = None) -> pd.DataFrame:
    """`passes` are rows of `find_passes`. The vessel whose place the pilot would take comes first in each."""
    rows = []
    for found in passes.itertuples():
        takeover = takeover_for(tracks, found, own_mmsi)
        vessels = [(found.mmsi_a, found.leg_a), (found.mmsi_b, found.leg_b)]
        row = {"time_utc": format_time(round(found.time_s)), "distance_m": round(found.distance_m)}
        for prefix, (mmsi, leg) in zip(
            ("", "other_"), vessels[:: 1 if found.mmsi_a == takeover.mmsi else -1], strict=True
        ):
            row[f"{prefix}mmsi"] = mmsi
            row[f"{prefix}name"] = tracks.particulars.at[mmsi, "name"]
            row[f"{prefix}course_deg"] = round(tracks.course_on(leg, found.time_s), 1)
        rows.append({**row, "start": format_time(takeover.start_s), "minutes": takeover.minutes})
    return pd.DataFrame(rows, columns=COLUMNS)


COLUMNS = (
    *("time_utc", "distance_m", "mmsi", "name", "course_deg"),
    *("other_mmsi", "other_name", "other_course_deg", "start", "minutes"),
)
