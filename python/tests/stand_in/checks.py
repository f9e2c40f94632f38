"""What tests ask of the processes of a run."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psutil

_PATIENCE_S = 120
_Found = TypeVar("_Found")


def wait_for(condition: Callable[[], _Found]) -> _Found:
    deadline = time.monotonic() + _PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return found


def is_gone(process_id: int) -> bool:
    try:
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def player_ids(run: Path) -> list[int]:
    logs = sorted((run / "run_logs").glob("Player-?.log"))
    return [int(found) for log in logs for found in re.findall(r"Process (\d+) started", log.read_text())]


def assert_players_end(run: Path, count: int) -> None:
    players = player_ids(run)
    assert len(players) == count
    wait_for(lambda: all(map(is_gone, players)))


def assert_loopback_only(process_id: int, at_least: int) -> None:
    trainer = psutil.Process(process_id)
    addresses = [
        connection.laddr.ip
        for process in (trainer, *trainer.children(recursive=True))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert len(addresses) >= at_least
    assert set(addresses) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
