"""Which episodes are drawn, when there are too many to draw them all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from marine_agents.evaluation import Evaluation

MAX_EPISODES = 60


@dataclass(frozen=True)
class Selection:
    indices: list[int]  # worst first
    description: str


def select(evaluations: Sequence[Evaluation], when_too_many: int = MAX_EPISODES) -> Selection:
    """Ranks by the first pilot, then by the next. The worst alone would misrepresent a pilot that seldom fails."""
    count = len(evaluations[0].episodes)
    ranking = sorted(range(count), key=lambda i: [each.episodes[i].badness for each in evaluations], reverse=True)
    whose = f" for {evaluations[0].pilot}" if len(evaluations) > 1 else ""
    if count <= MAX_EPISODES:
        return Selection(ranking, f"All {count} episodes, the worst{whose} first." if count > 1 else "One episode.")
    worst = when_too_many * 2 // 3
    spread = np.linspace(worst, count - 1, when_too_many - worst).round().astype(int)
    return Selection(
        ranking[:worst] + [ranking[rank] for rank in spread],
        f"{when_too_many} of {count:,} episodes: the {worst} worst{whose}, "
        f"then {len(spread)} spread evenly over the ranking of the rest.",
    )
