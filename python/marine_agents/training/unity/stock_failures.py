"""Says what became of a player under `mlagents-learn`, which itself gives only a traceback."""

from pathlib import Path

from mlagents_envs.exception import UnityException

from marine_agents.errors import Fault
from marine_agents.training.unity.process import log_tails


def explained(error: BaseException, run_logs: Path) -> BaseException:
    """A Fault in place of one of ML-Agents' errors about Unity. Any other error is returned as it is."""
    if not isinstance(error, UnityException):
        return error
    logs = list(run_logs.glob("Player-*.log"))
    evidence = f"\nEach player's log is in {run_logs}." if len(logs) > 1 else log_tails(logs)
    return Fault(f"{error}{evidence}\nAny checkpoint is whole: go on with --resume.")
