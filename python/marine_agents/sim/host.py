"""Loads .NET into this process and calls the Sim's exports."""

import atexit
import json
import os
import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from marine_agents.errors import Fault, InputError

_BAD_INPUT = 1
_loading = threading.Lock()


@contextmanager
def _fewer_addresses() -> Iterator[None]:
    """.NET 8 reserves five times its heap's limit, unless this variable says less. Children must not get it."""
    name = "DOTNET_GCRegionRange"
    chosen = name in os.environ
    os.environ.setdefault(name, f"{2 << 30:x}")
    try:
        yield
    finally:
        if not chosen:
            del os.environ[name]


class _Host:
    def __init__(self) -> None:
        import clr_loader
        from clr_loader.util.clr_error import ClrError

        from marine_agents.sim.build import build
        from marine_agents.sim.dotnet import find_sdk

        sdk = find_sdk()
        assembly, config = build(sdk)
        # The runtime would otherwise open a debugger socket, and leave it behind when killed.
        os.environ.setdefault("DOTNET_EnableDiagnostics", "0")
        handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        self.runtime = clr_loader.get_coreclr(runtime_config=config, dotnet_root=sdk.root)
        atexit.register(self.runtime.shutdown)  # or it fails noisily when collected, late in the exit
        exports = self.runtime.get_assembly(assembly)
        try:
            with _fewer_addresses():
                self.call, self.step, self.fetch, self.release = (
                    exports.get_function("MarineAgents.Embedded.Exports", name)
                    for name in ("Call", "Step", "Fetch", "Release")
                )
        except ClrError as error:
            raise Fault(f".NET did not start ({error}). If `ulimit -v` is set, allow at least 6 GB.") from None
        # Loading .NET silently replaces Python's handlers.
        if threading.current_thread() is threading.main_thread():
            for number, handler in handlers.items():
                if handler is not None:
                    signal.signal(number, handler)
        self.process_id = os.getpid()

    def reply(self, status: int) -> bytearray:
        content = bytearray(abs(status))
        if content:
            self.fetch(cast(bytes, content))  # it takes any buffer
        if status < 0:
            message = content[1:].decode()
            raise InputError(message) if content[0] == _BAD_INPUT else Fault(f"The Sim failed: {message}")
        return content


_load = cache(_Host)


def _host() -> _Host:
    with _loading:
        host = _load()
    if host.process_id != os.getpid():
        raise Fault("A forked process cannot use the Sim. Start it with multiprocessing's 'spawn' method.")
    return host


def _address(array: NDArray[Any]) -> list[int]:
    if not isinstance(array, np.ndarray) or not array.flags.c_contiguous:
        raise TypeError(f"The Sim takes plain values and contiguous arrays, not {type(array).__name__}.")
    return [array.ctypes.data, array.size]


def call(method: str, **arguments: Any) -> bytearray:
    """Arrays go by address: the caller gives each the type that the C# expects, and keeps it alive."""
    host = _host()
    request = json.dumps({"method": method, **arguments}, default=_address, allow_nan=False)
    return host.reply(host.call(request.encode()))


def ask(method: str, **arguments: Any) -> Any:
    return json.loads(call(method, **arguments))


def step(handle: int) -> None:
    host = _host()
    host.reply(host.step(handle.to_bytes(4, "little")))


def release_with(owner: object, handle: int) -> Callable[[], object]:
    """Frees a C# object when its owner is collected, or when the returned function is called."""
    finalizer = weakref.finalize(owner, _release, handle, os.getpid())
    finalizer.atexit = False
    return finalizer


def _release(handle: int, owner_process_id: int) -> None:
    # A forked child may collect objects that it inherited.
    if os.getpid() == owner_process_id:
        # Not through `call`: a collection can come in the middle of one, and must leave its reply and lock alone.
        _load().release(handle.to_bytes(4, "little"))
