"""Distances, times and verdicts as people read them."""

import math
from dataclasses import dataclass

from marine_agents.evaluation import Encounter, Episode

NAUTICAL_MILE_M = 1852.0

TYPE_NAMES = {
    "HO": "head-on",
    "CR-GW": "crossing, give way",
    "CR-SO": "crossing, stand on",
    "OT-GW": "overtaking",
    "OT-SO": "being overtaken",
}


@dataclass(frozen=True)
class Unit:
    symbol: str
    size: float  # in metres or seconds


def length_unit(span_m: float) -> Unit:
    return Unit("NM", NAUTICAL_MILE_M) if span_m >= 2 * NAUTICAL_MILE_M else Unit("m", 1.0)


def time_unit(duration_s: float) -> Unit:
    if duration_s > 8 * 3600:
        return Unit("h", 3600.0)
    return Unit("min", 60.0) if duration_s > 300 else Unit("s", 1.0)


def round_step(at_least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is large enough."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least)


def distance(metres: float) -> str:
    return f"{metres:,.0f} m" if metres >= 100 else f"{metres:.3g} m"


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def shorten(text: str, length: int) -> str:
    """One printable line. The middle goes, since names often differ only at their ends."""
    line = "".join(character if character.isprintable() else " " for character in text)
    head = (length - 1) // 2
    return line if len(line) <= length else f"{line[:head]}…{line[head + 1 - length :]}"


def verdict(encounter: Encounter) -> str:
    if not encounter.compliant:
        return f"breach: {encounter.failed_clause}".replace("_", " ")
    return (
        "compliant" + (", by excuse" if encounter.excused else "") + (", still open" if encounter.open_at_end else "")
    )


def result(episode: Episode) -> str:
    parts = [episode.outcome.replace("_", " ")] if episode.outcome else []
    if episode.min_distance_m is not None:
        parts.append(f"closest {distance(episode.min_distance_m)}")
    if episode.encounters:
        parts.append(f"{sum(each.compliant for each in episode.encounters)}/{len(episode.encounters)} compliant")
    return " · ".join(parts)


def failed(episode: Episode) -> bool:
    return episode.outcome not in ("arrived", None)
