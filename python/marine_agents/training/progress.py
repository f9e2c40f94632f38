"""Shows how training goes: a bar on a terminal, and a line for each summary in a log."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from mlagents.trainers.stats import StatsSummary, StatsWriter
from rich import progress as bars
from rich.console import Console

from marine_agents.runs import RETURN_CURVE

_SHOWN = {"Outcome/Arrived": "arrived {:.1%}", RETURN_CURVE: "return {:.3f}"}


@dataclass(frozen=True)
class Summary:
    step: int
    seconds: float
    """Since this command's first step."""
    statistics: dict[str, float]
    """Means since the summary before, by their names in TensorBoard."""


class Progress(StatsWriter):
    def __init__(self, max_steps: int, quiet: bool, on_summary: Callable[[Summary], bool | None] | None) -> None:
        self.history: list[Summary] = []
        self.enough = False
        self._max_steps, self._quiet, self._on_summary = max_steps, quiet, on_summary
        self._first_step, self._started = 0, time.perf_counter()
        self._bar: bars.Progress | None = None

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def say(self, message: str) -> None:
        if not self._quiet:
            print(message, flush=True)

    def start(self, step: int) -> None:
        self._first_step, self._started = step, time.perf_counter()
        if step:
            self.say(f"Resuming at step {step:,}.")
        if sys.stdout.isatty() and not self._quiet:
            self._bar = bars.Progress(
                bars.BarColumn(),
                bars.TaskProgressColumn(),
                bars.TextColumn("{task.description}"),
                bars.TimeRemainingColumn(),
                bars.TextColumn("left"),
                console=Console(),
                refresh_per_second=2,
            )
            self._bar.add_task("", total=self._max_steps, completed=step)
            self._bar.start()

    def advance_to(self, step: int) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=step, description=self._line(step))

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()

    def write_stats(self, category: str, values: dict[str, StatsSummary], step: int) -> None:
        summary = Summary(step, self.seconds, {name: float(value.aggregated_value) for name, value in values.items()})
        self.history.append(summary)
        if not self._bar:
            left = max(self._max_steps - step, 0) * summary.seconds / max(step - self._first_step, 1)
            self.say(f"{self._line(step)}  {left:,.0f} s left")
        if self._on_summary and self._on_summary(summary):
            self.enough = True

    def _line(self, step: int) -> str:
        latest = self.history[-1].statistics if self.history else {}
        shown = [pattern.format(latest[name]) for name, pattern in _SHOWN.items() if name in latest]
        return "  ".join([f"step {step:,}", *shown, f"{(step - self._first_step) / self.seconds:,.0f} steps/s"])
