"""Steps per second, ours and the peers'. They take turns, since a shared machine's speed drifts."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.figures import Budget, Figure, verdict
from benchmarks.trial import CORES, OURS, Trial

best_threads: dict[str, dict[str, int]] = {}
"""For each work that has been timed, each peer's."""


def rates(
    work: str, config: dict[str, Any], targets: dict[str, float], budget: Budget, through_player: bool = False
) -> Iterator[Figure]:
    """Each peer is run with one torch thread and with all, and keeps its better median."""
    # Steps without updates would flatter us.
    config["behaviors"]["Usv"]["hyperparameters"]["rnd_warmup_steps"] = 0
    entrants = [(OURS, CORES), *((peer, threads) for peer in targets for threads in sorted({1, CORES}))]
    trials: dict[tuple[str, int], list[Trial]] = {entrant: [] for entrant in entrants}
    for _ in range(budget.rounds):
        for learner, threads in entrants:
            trial = Trial(learner, config, budget.rate_s, threads, through_player=through_player)
            trials[learner, threads].append(trial.run())
    found = {entrant: [trial.steps_per_s for trial in runs] for entrant, runs in trials.items()}
    ours, memory_mib = found[OURS, CORES], max(trial.marks[-1].memory_mib for trial in trials[OURS, CORES])
    data = {"steps_per_s": ours, "memory_mib": memory_mib}
    yield Figure(f"{work}: {OURS}", f"{_spread(ours)}, in {memory_mib:,.0f} MiB", data=data)
    for peer, target in targets.items():
        by_threads = {threads: each for (learner, threads), each in found.items() if learner == peer}
        threads = max(by_threads, key=lambda count: median(by_threads[count]))
        best_threads.setdefault(work, {})[peer] = threads
        ratio = median(ours) / median(by_threads[threads])
        measured = f"{_spread(by_threads[threads])} with {threads} thread(s); we are {ratio:.1f}x"
        yield Figure(f"{work}: {peer}", measured, verdict(ratio >= target, f"{target}x"), {"by_threads": by_threads})


def _spread(values: list[float]) -> str:
    return f"{median(values):,.0f} steps/s" + (f" ({min(values):,.0f} to {max(values):,.0f})" if values[1:] else "")
