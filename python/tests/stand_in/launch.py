"""Makes the stand-in look like a build, and runs trainers against it without leaving loopback."""

import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

import marine_agents
from marine_agents.training.unity.keeper import kill_with_descendants

_HERE = Path(__file__).resolve().parent
_PATH = [str(_HERE.parent), str(Path(marine_agents.__file__).parents[1])]
MLAGENTS_LEARN = (sys.executable, "-m", "mlagents.trainers.learn")
MARINE = (sys.executable, "-m", "marine_agents")


def build_player(folder: Path, behavior: str, *arguments: str) -> Path:
    """A shell script under a Linux build's name."""
    folder.mkdir(parents=True, exist_ok=True)
    player = folder / f"{behavior}.x86_64"
    command = shlex.join([sys.executable, "-m", "stand_in.player", behavior, *arguments])
    player.write_text(f'#!/bin/sh\nPYTHONPATH={shlex.quote(os.pathsep.join(_PATH))} exec {command} "$@"\n')
    player.chmod(0o755)
    return player


def free_ports(count: int) -> int:
    """The first of `count` free ports in a row, as `mlagents-learn --base-port` needs."""
    while True:
        with suppress(OSError, OverflowError), ExitStack() as held:
            first = held.enter_context(socket.create_server(("localhost", 0))).getsockname()[1]
            for port in range(first + 1, first + count):
                held.enter_context(socket.create_server(("localhost", port)))
            return first


@contextmanager
def running(command: list[str], output: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Any gRPC server in the process listens on loopback alone. What still runs at the end is killed."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(_HERE / "loopback"), *_PATH])}
    with output.open("wb") as file:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, env=environment)
    try:
        yield process
    finally:
        if process.poll() is None:
            kill_with_descendants(psutil.Process(process.pid))
        process.wait()
