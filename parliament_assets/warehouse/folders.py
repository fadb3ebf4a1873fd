"""Replaces a file whole or not at all, and sets a damaged one aside."""

import logging
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

log = logging.getLogger(__name__)
SIDE_FILES = ("-wal", "-shm", "-journal", ".wal")  # of SQLite and DuckDB, which would apply them to a new file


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
    """Readers see the old content or the new. A link is followed, and the file keeps its permissions."""
    file = Path(os.path.realpath(file))
    file.parent.mkdir(parents=True, exist_ok=True)
    fresh = file.with_name(f".{secrets.token_hex(8)}.new")
    try:
        with fresh.open("xb") as handle:
            with suppress(FileNotFoundError):
                shutil.copymode(file, fresh)
            handle.write(content)
            handle.flush()
            os.fsync(handle.fileno())
        fresh.replace(file)
    finally:
        fresh.unlink(missing_ok=True)


def set_aside(path: Path, consequence: str = "It is made anew.") -> Path:
    """Rename a damaged file or folder to a name that nothing has, and say so. Returns that name."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    path.rename(aside)
    for suffix in SIDE_FILES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    log.warning("%s is damaged, and was set aside as %s. %s", path, aside.name, consequence)
    return aside
