import pytest

from marine_agents.evaluation.surface import evaluate
from marine_agents.pilots import load_pilot
from marine_agents.scenarios import OwnShip, Scenario, load_cases
from marine_agents.scenarios.cases import Case

PLANNERS = ("vo", "apf", "lookahead")


@pytest.mark.parametrize(
    ("name", "arrival", "compliance"), [("vo", 0.95, 0.9), ("apf", 0.9, 0.8), ("lookahead", 0.98, 0.9)]
)
def test_a_baseline_crosses_crowded_water(name, arrival, compliance):
    summary = evaluate(load_pilot(name), "crowded", load_cases("crowded", episodes=150)).summary
    assert summary.arrival_rate.value >= arrival
    assert summary.compliance_rate.value >= compliance
    assert summary.path_ratio.value < 1.2


@pytest.mark.parametrize("name", PLANNERS)
def test_a_baseline_sees_only_what_the_uav_detects(name):
    cases = load_cases("encounters", episodes=30)
    seeing, blind = (evaluate(load_pilot(name), "", cases, {"uav_range_cells": cells}).summary for cells in (80, 5))
    assert blind.kept_distance_rate.value < 0.5 < seeing.kept_distance_rate.value


@pytest.mark.parametrize("name", PLANNERS)
def test_a_baseline_follows_a_route_round_an_island_in_a_current(name):
    scenario = Scenario(
        name="island",
        safe_distance_m=30,
        vessel="viknes",
        own=OwnShip(north_m=0, east_m=0, heading_deg=0, speed_mps=5, length_m=8),
        route=[(600, 0), (600, 400)],
        current_mps=(0, 1),
        shore=[[(280, -10), (300, 40), (320, -10), (300, -20)]],
    )
    (episode,) = evaluate(load_pilot(name), "island", [Case("island", "Usv", {}, scenario, 0)]).episodes
    assert episode.outcome == "arrived"
    assert episode.path_ratio < 1.2
