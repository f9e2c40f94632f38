"""Finds a built player, runs it, and sees that it ends."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from marine_agents.errors import Fault, InputError
from marine_agents.training.unity import keeper

LOG_LINES = 20
_LOG_BYTES = 8192
_QUIT_GRACE_S = 3


def find_player(name: str) -> Path:
    """As in ML-Agents the suffix may be left out. Its own search also strips suffixes from the folders' names."""
    suffix = {"win32": ".exe", "darwin": ".app"}.get(sys.platform, ".x86_64")
    for path in (Path(name), Path(name + suffix)):
        for program in (path, *sorted((path / "Contents" / "MacOS").glob("*"))):
            if not program.is_file():
                continue
            if not os.access(program, os.X_OK):
                raise InputError(f"--env {program}: not executable. Run `chmod +x` on it.")
            return program.absolute()
    raise InputError(f"--env {name}: no player there. Build one with `marine unity-build`, and name its {suffix} file.")


class PlayerProcess:
    def __init__(self, program: Path, arguments: list[str], log: Path) -> None:
        lowered = [argument.lower() for argument in arguments]
        if "-logfile" in lowered[:-1]:
            unity_log = Path(arguments[lowered.index("-logfile") + 1])
        else:
            unity_log = log
            arguments = [*arguments, "-logFile", str(log)]
        # What fails before Unity opens its log, such as a missing library, is written only to the console.
        console_log = log.with_suffix(".console.log")
        self._logs = (unity_log, console_log)
        log.parent.mkdir(parents=True, exist_ok=True)
        log.unlink(missing_ok=True)
        with console_log.open("wb") as console:
            try:
                self._player = _start([str(program), *arguments], subprocess.DEVNULL, console.fileno())
            except OSError as error:
                raise Fault(f"{program} cannot start: {error.strerror}. Is it built for this system?") from None
            self._keeper = _start(
                [sys.executable, keeper.__file__, str(self._player.pid)], subprocess.PIPE, console.fileno()
            )

    def ending(self) -> str | None:
        """How the player ended, or None while it runs."""
        code = self._player.poll()
        if code is None:
            return None
        return f"was ended by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"

    def log_tails(self) -> str:
        return log_tails(self._logs) or f"\nIt wrote nothing to {self._logs[0]}."

    def close(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._player.wait(_QUIT_GRACE_S)
        if self._player.poll() is None:
            keeper.kill_with_descendants(psutil.Process(self._player.pid))
            self._player.wait()
        self._keeper.communicate()


def log_tails(logs: Iterable[Path]) -> str:
    return "".join(f"\nThe end of {log}:\n{tail}" for log in logs if (tail := _tail(log)))


def _start(command: list[str], stdin: int, output: int) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C reaches the trainer alone, which then saves."""
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=output,
        stderr=output,
        # Unity's gRPC would send even a call to localhost through a cluster's http_proxy.
        env={**os.environ, "no_grpc_proxy": "localhost"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _tail(log: Path) -> str:
    if not log.is_file():
        return ""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_BYTES))
        lines = file.read(_LOG_BYTES).decode(errors="replace").splitlines()
    return "\n".join(f"  {line}" for line in lines[-LOG_LINES:] if line.strip())
