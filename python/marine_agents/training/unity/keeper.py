"""Run as a script with a player's process id: kills that player once standard input closes.

The system closes that pipe however the trainer ends. A player that hangs, or has not yet connected, would never notice.
"""

import sys
from contextlib import suppress

import psutil


def kill_with_descendants(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        player = psutil.Process(int(sys.argv[1]))
        sys.stdin.read()
        kill_with_descendants(player)
