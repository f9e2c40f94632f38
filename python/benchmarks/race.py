"""One learner's time to a goal, over several seeds."""

import math
import statistics
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.figures import Budget, Figure, verdict
from benchmarks.goals import GOALS
from benchmarks.trial import Trial


class Race:
    def __init__(
        self,
        learner: str,
        config: dict[str, Any],
        goal: str,
        threads: int,
        budget: Budget,
        python: str = sys.executable,
    ) -> None:
        self._learner, self._goal = learner, GOALS[goal]
        self._trials: list[Trial] = []
        # Once most seeds have missed the goal, so has the median.
        while len(self._trials) < budget.seeds and self._times(-1).count(math.inf) < budget.seeds / 2:
            self._trials.append(Trial(learner, config, budget.cap_s, threads, len(self._trials) + 1, goal).run(python))

    def figures(self, ours: "Race | None" = None, target: float = 1) -> Iterator[Figure]:
        for index, level in enumerate(self._goal.levels):
            times, median = self._times(index), self._median(index)
            reached = median < math.inf
            each = ", ".join(f"{seconds:.1f}" if seconds < math.inf else "not reached" for seconds in times)
            # A learner that missed took at least as long as it ran.
            least_s = median if reached else min(t.marks[-1].seconds for t in self._trials if len(t.reached_s) <= index)
            measured = (f"{median:.1f} s" if reached else f"not reached in {least_s:.0f} s") + f" (seeds: {each})"
            outcome = ""
            if ours:
                ratio = least_s / ours._median(index)
                measured += f"; we are {'' if reached else 'over '}{ratio:.1f}x" if ratio else ""
                if level == self._goal.levels[-1]:
                    decided = reached or ratio >= target
                    outcome = (
                        verdict(ratio >= target, f"{target}x") if decided else f"undecided: {target}x; raise --cap"
                    )
            data = {"seeds": [{"reached_s": t.reached_s[index : index + 1], "end": t.marks[-1]} for t in self._trials]}
            yield Figure(f"Time to {self._goal.wording.format(level)}: {self._learner}", measured, outcome, data)

    def _times(self, index: int) -> list[float]:
        never = [math.inf] * len(self._goal.levels)
        return [(trial.reached_s + never)[: len(never)][index] for trial in self._trials]

    def _median(self, index: int) -> float:
        return statistics.median(self._times(index))
