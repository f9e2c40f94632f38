"""Runs the chosen rows one after another, and writes what they find as a Markdown table and as JSON."""

import argparse
import dataclasses
import json
import platform
import sys
import time
from importlib import metadata
from pathlib import Path

from benchmarks import alone, comparisons, scaling
from benchmarks.figures import Budget, Figure
from benchmarks.trial import CORES
from marine_agents.files import write_text

ROWS = {
    row.__name__: row
    for row in (
        alone.sim,
        alone.start,
        comparisons.default,
        comparisons.paper,
        comparisons.player,
        comparisons.tracking,
        comparisons.arrivals,
        scaling.scaling,
        scaling.training,
        alone.memory,
    )
}
HEADER = "| Work | Measured | Target |\n|---|---|---|"
_RESULTS = Path(__file__).resolve().parents[2] / "results" / "benchmarks"
_VERSIONS = ("marine-agents", "mlagents", "stable-baselines3", "torch")


def main() -> None:
    arguments = _parse()
    budget = Budget(arguments.seconds, arguments.cap, arguments.seeds, arguments.rounds, arguments.sbx_python)
    stem = arguments.out / time.strftime("%Y%m%d-%H%M%S")
    about = {
        "format": 1,
        "platform": platform.platform(),
        "cores": CORES,
        "versions": {name: metadata.version(name) for name in _VERSIONS},
        "budget": {"seconds": budget.rate_s, "cap": budget.cap_s, "seeds": budget.seeds, "rounds": budget.rounds},
    }
    figures: list[Figure] = []
    print(HEADER)
    for name in arguments.rows or ROWS:
        for figure in ROWS[name](budget):
            print(figure.as_row(), flush=True)
            figures.append(figure)
            write_text(stem.with_suffix(".md"), "\n".join([HEADER, *map(Figure.as_row, figures), ""]))
            found = {**about, "figures": [dataclasses.asdict(figure) for figure in figures]}
            write_text(stem.with_suffix(".json"), json.dumps(found, indent=1))
    print(f"Wrote {stem}.md and .json.", file=sys.stderr)


def _parse() -> argparse.Namespace:
    rows = "\n".join(f"  {name:<10}{(row.__doc__ or '').splitlines()[0]}" for name, row in ROWS.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks", epilog=f"rows:\n{rows}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all")
    parser.add_argument("--seconds", type=float, default=6, help="least time over which a rate is taken (6)")
    parser.add_argument("--cap", type=float, default=150, help="most seconds for a learner to reach a goal (150)")
    parser.add_argument("--seeds", type=int, default=3, help="seeds for each time to a goal (3)")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each learner has at a rate (3)")
    parser.add_argument("--sbx-python", metavar="PYTHON", help="of an environment that has sbx-rl")
    parser.add_argument("--out", type=Path, default=_RESULTS, metavar="DIR", help="default: results/benchmarks")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"{unknown[0]} is not a row. The rows are {', '.join(ROWS)}.")
    if min(arguments.seeds, arguments.rounds) < 1:
        parser.error("--seeds and --rounds must be 1 or more.")
    return arguments


if __name__ == "__main__":
    main()
