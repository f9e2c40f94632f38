"""A pilot's episodes, and the figures that sum them up."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from marine_agents.evaluation.estimates import Estimate, mean, pooled_mean, pooled_proportion, proportion
from marine_agents.evaluation.results import ENCOUNTER_TYPES, RULES, Encounter, Episode


@dataclass(frozen=True)
class Summary:
    """Figures with 95% confidence intervals. One is None when there was nothing to measure it on."""

    episodes: int
    encounters: int
    compliant_encounters: int
    excused_encounters: int  # those of the compliant that needed an excuse
    open_encounters: int  # still open on arrival, or at the end of a log
    outcomes: Mapping[str, int]
    failed_clauses: Mapping[str, int]
    arrival_rate: Estimate | None
    collision_rate: Estimate | None  # groundings count too
    kept_distance_rate: Estimate | None
    compliance_rate: Estimate | None
    unexcused_compliance_rate: Estimate | None  # with each excused encounter counted as a breach
    early_and_substantial_rate: Estimate | None
    path_ratio: Estimate | None  # over arrivals
    rudder_use: Estimate | None
    shield_rate: Estimate | None  # the share of decisions at which the shield changed the pilot's order
    shield_mask_rate: Estimate | None  # the share at which it forbade at least one order
    compliance_by_type: Mapping[str, Estimate]
    rule_scores: Mapping[int, Estimate]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One pilot on one set of cases. The evaluations of one command have the same episodes in the same order."""

    pilot: str
    scenario: str
    settings: Mapping[str, float]  # the world settings that every episode shared
    episodes: Sequence[Episode]

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.episodes)

    def worst_first(self) -> list[Episode]:
        return sorted(self.episodes, key=lambda episode: episode.badness, reverse=True)


def summarise(episodes: Sequence[Episode]) -> Summary:
    encounters = [encounter for episode in episodes for encounter in episode.encounters]
    ended = [episode for episode in episodes if episode.outcome is not None]

    def tally(measure: Callable[[Encounter], float | None]) -> tuple[list[float], list[int]]:
        """Each episode's total and count, over the encounters that the measure applies to."""
        values = [[value for value in map(measure, episode.encounters) if value is not None] for episode in episodes]
        return [sum(group) for group in values], [len(group) for group in values]

    def compliance_in(kind: str) -> Estimate | None:
        return pooled_proportion(*tally(lambda encounter: encounter.compliant if encounter.type == kind else None))

    def score_for(rule: int) -> Estimate | None:
        return pooled_mean(*tally(lambda encounter: encounter.rule_scores.get(rule)))

    return Summary(
        episodes=len(episodes),
        encounters=len(encounters),
        compliant_encounters=sum(encounter.compliant for encounter in encounters),
        excused_encounters=sum(encounter.compliant and encounter.excused for encounter in encounters),
        open_encounters=sum(
            encounter.open_at_end
            for episode in episodes
            if episode.outcome in ("arrived", None)
            for encounter in episode.encounters
        ),
        outcomes=dict(Counter(str(episode.outcome) for episode in ended).most_common()),
        failed_clauses=dict(Counter(clause for each in encounters for clause in each.failed_clauses).most_common()),
        arrival_rate=proportion([episode.outcome == "arrived" for episode in ended]),
        collision_rate=proportion([episode.hit_something for episode in ended]),
        kept_distance_rate=proportion([episode.kept_distance for episode in episodes]),
        compliance_rate=pooled_proportion(*tally(lambda encounter: encounter.compliant)),
        unexcused_compliance_rate=pooled_proportion(*tally(lambda each: each.compliant and not each.excused)),
        early_and_substantial_rate=pooled_proportion(*tally(lambda encounter: encounter.early_and_substantial)),
        path_ratio=mean([each.path_ratio for each in ended if each.outcome == "arrived" and each.path_ratio]),
        rudder_use=mean([episode.rudder_use for episode in episodes if episode.rudder_use is not None]),
        shield_rate=_share_of_decisions([episode.shield_acted for episode in episodes]),
        shield_mask_rate=_share_of_decisions([episode.shield_masked for episode in episodes]),
        compliance_by_type={kind: rate for kind in ENCOUNTER_TYPES if (rate := compliance_in(kind))},
        rule_scores={rule: score for rule in RULES if (score := score_for(rule))},
    )


def _share_of_decisions(episodes: Sequence[NDArray[np.bool_] | None]) -> Estimate | None:
    shielded = [flags for flags in episodes if flags is not None]
    return pooled_proportion([float(flags.sum()) for flags in shielded], [len(flags) for flags in shielded])
