"""Runs requests side by side, in threads that stop when nobody waits for them and never keep the process alive."""

import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
MAX_REQUESTS = 4  # the most that the Tweede Kamer is asked at once
THREADS = MAX_REQUESTS + 2  # while some read their answers, the others keep the line busy
POLL_SECONDS = 0.1  # on Windows, Ctrl-C does not end a wait
_NEVER = threading.Event()
_stop: ContextVar[threading.Event] = ContextVar("stop", default=_NEVER)


class Stopped(Exception):
    """Nobody waits for this work any more."""


def pause(seconds: float = 0) -> None:
    """Sleep, or raise `Stopped` as soon as this thread's work is no longer wanted."""
    stop = _stop.get()
    if stop.wait(seconds) if seconds > 0 else stop.is_set():
        raise Stopped


def as_they_finish(
    work: Callable[[Item], Result], items: Iterable[Item], stop: threading.Event | None = None
) -> Generator[tuple[Item, Result]]:
    """Each item with its result, begun in order. A failure, Ctrl-C or `stop` ends the rest at its next `pause`."""
    waiting, abandoned = iter(items), threading.Event()
    todo: SimpleQueue[tuple[Item] | None] = SimpleQueue()
    done: SimpleQueue[tuple[Item, Future[Result]]] = SimpleQueue()

    def serve() -> None:
        _stop.set(abandoned)
        while (task := todo.get()) and not abandoned.is_set():
            outcome: Future[Result] = Future()
            try:
                outcome.set_result(work(*task))
            except BaseException as error:
                outcome.set_exception(error)
            done.put((*task, outcome))

    def hand_out(count: int) -> int:
        tasks = [(item,) for item in islice(waiting, count)]
        for task in tasks:
            todo.put(task)
        return len(tasks)

    # The threads stay only a little ahead of the caller, so that little is lost when it stops.
    pending = hand_out(2 * MAX_REQUESTS)
    # A ThreadPoolExecutor's threads are joined at exit, however long their request stalls.
    threads = [threading.Thread(target=serve, daemon=True) for _ in range(min(pending, THREADS))]
    try:
        for thread in threads:
            thread.start()
        while pending:
            item, outcome = _next_of(done, stop or _NEVER)
            result = outcome.result()
            pending += hand_out(1) - 1
            yield item, result
    finally:
        abandoned.set()
        for _ in threads:
            todo.put(None)
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(POLL_SECONDS)  # time to leave a C library before the interpreter unloads it


def interruptibly(work: Callable[[], Result]) -> Result:
    """Keeps the main thread out of system calls that Ctrl-C does not end, such as a DNS look-up."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    [(_, result)] = as_they_finish(lambda call: call(), [work])
    return result


def _next_of(queue: SimpleQueue[Item], stop: threading.Event) -> Item:
    while not stop.is_set():
        pause()
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
    raise Stopped
