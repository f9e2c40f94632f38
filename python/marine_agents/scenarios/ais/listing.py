"""Close passes as a table for people, each with the options that replay it."""

from typing import Any

import numpy as np
import pandas as pd

from marine_agents.scenarios.ais.tracks import Tracks
from marine_agents.tables import format_time

AROUND_PASS_S = 300.0


def list_passes(tracks: Tracks, passes: pd.DataFrame, own_mmsi: int | None = None) -> pd.DataFrame:
    """`passes` are rows of `find_passes`. The vessel whose place the pilot would take comes first in each.

    That is `own_mmsi`, or else the one that is longer under way on both sides of the pass.
    """
    time_s = passes.time_s.to_numpy()
    legs = passes[["leg_a", "leg_b"]].to_numpy(int).T
    mmsi = tracks.mmsi[tracks.track_of(legs)]
    begins_s, ends_s = tracks.spell_under_way(legs)
    before_s, after_s = np.minimum(time_s - begins_s, AROUND_PASS_S), np.minimum(ends_s - time_s, AROUND_PASS_S)
    choice = np.where(mmsi == own_mmsi, np.inf, np.minimum(before_s, after_s)).argmax(axis=0)
    own, other = (choice, np.arange(len(passes))), (1 - choice, np.arange(len(passes)))

    table: dict[str, Any] = {
        "time_utc": format_time(time_s.round()),
        "distance_m": passes.distance_m.to_numpy().round().astype(int),
    }
    for prefix, vessel in (("", own), ("other_", other)):
        table[f"{prefix}mmsi"] = mmsi[vessel]
        table[f"{prefix}name"] = tracks.particulars["name"].loc[mmsi[vessel]].to_numpy()
        table[f"{prefix}course_deg"] = tracks.course_on(legs[vessel], time_s).round(1)
    table["start"] = format_time(np.ceil(time_s - before_s[own]))
    table["minutes"] = np.ceil((before_s[own] + after_s[own]) / 60).astype(int)
    return pd.DataFrame(table)
