"""Built-in suites and file readers. Each yields the one scenario format that the Sim and Unity load."""

from marine_agents.scenarios.cases import SUITE_NAMES, Case, load_cases, load_scenarios
from marine_agents.scenarios.model import OwnShip, Scenario, Ship
from marine_agents.scenarios.options import ScenarioOptions

__all__ = ["SUITE_NAMES", "Case", "OwnShip", "Scenario", "ScenarioOptions", "Ship", "load_cases", "load_scenarios"]
