"""Differences between two pilots on the same episodes."""

from collections.abc import Sequence

from marine_agents.evaluation.estimates import Estimate, mean, paired_difference
from marine_agents.evaluation.results import Episode


def differences(episodes: Sequence[Episode], reference: Sequence[Episode]) -> dict[str, Estimate | None]:
    """Each figure less the reference's. Pairing takes the episodes' own difficulty out of the interval."""
    by_name = {episode.name: episode for episode in reference}
    pairs = [(episode, by_name[episode.name]) for episode in episodes if episode.name in by_name]
    ended = [(one, other) for one, other in pairs if one.outcome and other.outcome]
    return {
        "arrival_rate": paired_difference([(a.outcome == "arrived", b.outcome == "arrived") for a, b in ended]),
        "collision_rate": paired_difference([(a.hit_something, b.hit_something) for a, b in ended]),
        "kept_distance_rate": paired_difference([(a.kept_distance, b.kept_distance) for a, b in pairs]),
        "path_ratio": mean(
            [
                a.path_ratio - b.path_ratio
                for a, b in ended
                if a.outcome == b.outcome == "arrived" and a.path_ratio and b.path_ratio
            ]
        ),
    }
