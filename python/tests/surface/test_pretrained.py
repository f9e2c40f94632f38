"""A change to the Sim can leave the shipped model behind. These notice that; docs/results.md has its real figures."""

import pytest

from marine_agents.evaluation.surface import evaluate
from marine_agents.pilots import load_pilot
from marine_agents.resources import PRETRAINED
from marine_agents.scenarios import load_cases


@pytest.mark.parametrize(("suite", "shield"), [("crowded", 1), ("crowded", 0), ("encounters", 1)])
def test_the_shipped_pilot_arrives_and_keeps_the_rules(suite, shield):
    cases = load_cases(suite, episodes=500, seed=7)
    summary = evaluate(load_pilot("pretrained"), suite, cases, {"shield": shield}).summary
    assert summary.arrival_rate.value >= 0.97
    assert summary.compliance_rate.value >= 0.93


def test_the_shipped_model_is_small():
    assert (PRETRAINED / "Usv.onnx").stat().st_size < 5_000_000
