"""Ctrl-C and SIGTERM both stop training, and both wait for a moment at which it can be saved."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Interrupts:
    def __init__(self) -> None:
        self.received: int | None = None
        self._depth = 0
        self._waiting = False

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Within this, either signal raises KeyboardInterrupt, which ML-Agents answers by saving."""
        self.received, self._waiting = None, False
        numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
        earlier = {number: signal.signal(number, self._receive) for number in numbers}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler or signal.SIG_DFL)

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Signals wait for the end of this block. Only a second Ctrl-C breaks in: schedulers repeat SIGTERM."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        if self._waiting and not self._depth:
            self._waiting = False
            raise KeyboardInterrupt

    def _receive(self, number: int, _frame: object) -> None:
        repeated = self.received is not None
        self.received = number
        if repeated and number == signal.SIGTERM:
            return
        if repeated or not self._depth:
            raise KeyboardInterrupt
        self._waiting = True


interrupts = _Interrupts()
