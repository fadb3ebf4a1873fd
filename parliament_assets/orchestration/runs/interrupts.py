"""Notices Ctrl-C even where a library swallows its exception, or turns it into one of its own."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_listeners: list[Callable[[], bool]] = []


@contextmanager
def noticing_interrupts() -> Iterator[Callable[[], bool]]:
    """Gives a function that tells whether SIGINT or SIGTERM came since the outermost of these blocks began."""
    if _listeners or threading.current_thread() is not threading.main_thread():
        yield _listeners[0] if _listeners else lambda: False
        return
    reader, writer = socket.socketpair()

    def was_interrupted() -> bool:
        with suppress(BlockingIOError):
            return not {signal.SIGINT, signal.SIGTERM}.isdisjoint(reader.recv(4096, socket.MSG_PEEK))
        return False

    with reader, writer:
        reader.setblocking(False)
        writer.setblocking(False)
        # Python writes the number of each signal there, whichever handler is in place.
        previous = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
        _listeners.append(was_interrupted)
        try:
            yield was_interrupted
        finally:
            _listeners.clear()
            signal.set_wakeup_fd(previous)
