"""Training, beside the peers."""

from collections.abc import Iterator

from benchmarks.figures import Budget, Figure
from benchmarks.race import Race
from benchmarks.rates import best_threads, rates
from benchmarks.trial import CORES, OURS, SB3, SBX, STOCK
from marine_agents.training import read_config

_DEFAULT = "POND, default settings"


def default(budget: Budget) -> Iterator[Figure]:
    """POND embedded at its default settings, in steps/s."""
    yield from rates(_DEFAULT, read_config("usv_pond"), {STOCK: 10, SB3: 2}, budget)


def paper(budget: Budget) -> Iterator[Figure]:
    """POND embedded at the paper's settings, in steps/s."""
    yield from rates("POND, the paper's settings", read_config("usv_pond_paper"), {STOCK: 6, SB3: 2}, budget)


def player(budget: Budget) -> Iterator[Figure]:
    """`mlagents-learn` with one stand-in player, in steps/s."""
    yield from rates("mlagents-learn and the stand-in", read_config("usv_pond"), {STOCK: 2}, budget, True)


def arrivals(budget: Budget) -> Iterator[Figure]:
    """Time to 95% arrivals on `crowded`, without the shield.

    With it, a policy that only ever steers for the waypoint would pass.
    """
    if _DEFAULT not in best_threads:
        yield from default(budget)
    config = read_config("usv_pond")
    config.setdefault("environment_parameters", {})["shield"] = 0
    ours = Race(OURS, config, "arrivals", CORES, budget)
    yield from ours.figures()
    for peer, target in {STOCK: 10, SB3: 2}.items():
        yield from Race(peer, config, "arrivals", best_threads[_DEFAULT][peer], budget).figures(ours, target)


def tracking(budget: Budget) -> Iterator[Figure]:
    """AERDPG's time to a tracking error of 0.015 m, beside DDPG's."""
    config = read_config("auv_aerdpg")
    ours = Race(OURS, config, "tracking", CORES, budget)
    yield from ours.figures()
    # A second torch thread only slows a network this small.
    yield from Race(SB3, config, "tracking", 1, budget).figures(ours, 2)
    if budget.sbx_python:
        yield from Race(SBX, config, "tracking", 1, budget, budget.sbx_python).figures(ours, 2)
    else:
        yield Figure(SBX, "not run: it needs --sbx-python")
