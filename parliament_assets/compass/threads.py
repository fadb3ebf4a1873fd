"""Keeps BLAS on one thread: on matrices of twenty rows, further threads only spin."""

from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    with threadpool_limits(1, user_api="blas"):
        yield
