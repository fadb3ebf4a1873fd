"""Replaces a file or a folder whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` if the block succeeds."""
    fresh, previous = (folder.with_name(f".{folder.name}.{suffix}") for suffix in ("new", "old"))
    _restore(previous, folder)  # a run may have been killed between the two renames below
    for leftover in (fresh, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    fresh.mkdir(parents=True)
    try:
        yield fresh
        if folder.exists():
            folder.rename(previous)
        fresh.rename(folder)
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        _restore(previous, folder)
        shutil.rmtree(fresh, ignore_errors=True)


def _restore(previous: Path, folder: Path) -> None:
    if previous.exists() and not folder.exists():
        previous.rename(folder)


def write_whole(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    fresh = file.with_name(f".{file.name}.new")
    with fresh.open("wb") as handle:
        handle.write(content)
        handle.flush()
        os.fsync(handle.fileno())
    fresh.replace(file)
