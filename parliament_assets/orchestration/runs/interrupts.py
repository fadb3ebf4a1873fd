"""Notices Ctrl-C even where a library swallows its exception, or turns it into one of its own."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from parliament_assets.parallel import POLL_SECONDS

STOPPED = "The run was stopped. The next one goes on from where it was."
GRACE_SECONDS = 1.4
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


@contextmanager
def exiting_when_interrupted() -> Iterator[None]:
    """For a command: ends the process if the block goes on after Ctrl-C, as it does while numba compiles.

    That loses nothing, since a run may be killed at any moment.
    """
    has_ended, report_swallowed = threading.Event(), sys.unraisablehook

    def watch() -> None:
        while not has_ended.wait(POLL_SECONDS):
            if was_interrupted() and not has_ended.wait(GRACE_SECONDS):
                with suppress(OSError):  # Ctrl-C has also ended the reader of a pipe
                    logging.shutdown()  # a progress bar gives the cursor back
                    sys.stderr.write(f"Error: {STOPPED}\n")
                os._exit(1)

    with noticing_interrupts() as was_interrupted:
        sys.unraisablehook = lambda swallowed: None if was_interrupted() else report_swallowed(swallowed)
        (watcher := threading.Thread(target=watch, daemon=True)).start()
        try:
            yield
        finally:
            has_ended.set()
            sys.unraisablehook = report_swallowed
            watcher.join()
