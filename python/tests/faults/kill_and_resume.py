"""Kills embedded training at random moments, resumes it each time, and compares it with an unbroken run.

    python python/tests/faults/kill_and_resume.py --kills 50

The run saves after every update, and every second kill waits for a file that is being written.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from marine_agents.training import train
from training_helpers import checkpoint_of, same_weights, tiny_aerdpg, tiny_pond, written

NEVER_REACHED = 10**7
LONGEST_LIFE_S = 0.5


def half_written(run):
    return any(run.rglob(".partial-*"))


def kill_once(command, life_s, writing_in):
    """Life counts from when the command has claimed the run, since before that it has touched nothing."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            said = process.stdout.readline()
            if life_s > LONGEST_LIFE_S / 10:  # else it is killed while it loads
                said += process.stdout.readline()
            time.sleep(life_s)
            while writing_in and process.poll() is None and not half_written(writing_in):
                pass
            if process.poll() is not None:
                raise SystemExit(f"The run did not resume:\n{said}{process.stdout.read()}")
        finally:
            process.kill()


def kill_and_resume(config, kills, folder, chance):
    """Returns the step saved after each kill, and how many kills left a file half written."""
    (behavior,) = config["behaviors"].values()
    behavior["max_steps"] = NEVER_REACHED
    whole_run = {"results_dir": folder, "quiet": True, "threads": 1}
    behavior["hyperparameters"]["checkpoint_seconds"] = 0
    path = written(folder / "killed.yaml", config)
    command = [sys.executable, "-m", "marine_agents", "train", path, "--results-dir", folder, "--threads", "1"]
    run, steps, torn = folder / "killed", [], 0
    for kill in range(kills):
        kill_once(command + ["--resume"] * (kill > 0), chance.uniform(0, LONGEST_LIFE_S), run if kill % 2 else None)
        torn += half_written(run)
        steps.append(checkpoint_of(run).header.step if any(run.glob("*/checkpoint.pt")) else 0)
    behavior["hyperparameters"]["checkpoint_seconds"] = 3600
    whole_run["on_summary"] = lambda summary: summary.step > steps[-1]
    train(config, run_id="killed", resume=True, **whole_run)
    unbroken = train(config, run_id="unbroken", **whole_run)
    if steps != sorted(steps) or not same_weights(run, unbroken.folder):
        raise SystemExit(f"The resumed run differs from the unbroken one. Its checkpoints were at {steps}.")
    return steps, torn


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--trainer", choices=["pond", "aerdpg"], default="pond")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    config = tiny_pond() if arguments.trainer == "pond" else tiny_aerdpg()
    with tempfile.TemporaryDirectory() as folder:
        steps, torn = kill_and_resume(config, arguments.kills, Path(folder), random.Random(arguments.seed))
    print(f"All {len(steps)} kills resumed, {torn} of them inside a write, up to step {steps[-1]:,}.")
    print("The weights equal those of an unbroken run.")


if __name__ == "__main__":
    main()
