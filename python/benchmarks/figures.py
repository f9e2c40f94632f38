"""What a benchmark finds, and how long it may take."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Budget:
    rate_s: float
    cap_s: float
    seeds: int
    rounds: int
    sbx_python: str | None


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    verdict: str = ""
    data: dict[str, Any] = field(default_factory=dict)

    def as_row(self) -> str:
        return f"| {self.work} | {self.measured} | {self.verdict} |"


def verdict(met: bool, target: str) -> str:
    return f"{'met' if met else 'MISSED'}: {target}"
