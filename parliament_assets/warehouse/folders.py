"""Replaces a file whole or not at all, and sets a damaged one aside."""

import logging
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from parliament_assets.errors import ParliamentError, storage_problem

log = logging.getLogger(__name__)
SIDE_FILES = ("-wal", "-shm", "-journal", ".wal")  # of SQLite and DuckDB, which would apply them to a new file
HEAD_BYTES = 1 << 20  # by which a file is recognised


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


def write_output(file: Path, content: bytes, is_own: Callable[[bytes], bool]) -> None:
    """Write a file that the user named. One that exists must be empty, or have a head that `is_own` recognises."""
    target = user_path(file)
    try:
        if not target.parent.is_dir():
            raise ParliamentError(f"Cannot write {file}: there is no folder {target.parent}.")
        if file.exists() or os.path.lexists(target):
            if not target.is_file():
                raise ParliamentError(f"Cannot write {file}: it must name a file, and is none.")
            if (head := read_head(target)) and not is_own(head):
                raise ParliamentError(f"{file} exists, and this command did not write it. Name another file.")
        write_whole(target, content)
    except OSError as error:
        raise ParliamentError(f"Cannot write {file}{storage_problem(error)}") from None


def read_head(file: Path) -> bytes:
    """Empty if there is no such file."""
    if not file.is_file():
        return b""
    with file.open("rb") as handle:
        return handle.read(HEAD_BYTES)


def user_path(path: str | Path) -> Path:
    """Absolute, with `~` and links resolved."""
    try:
        return Path(os.path.realpath(Path(path).expanduser()))
    except RuntimeError:
        raise ParliamentError(f"{path} starts in the home folder of a user who does not exist.") from None
    except ValueError:
        raise ParliamentError(f"{str(path)!r} is not a path.") from None


def unused_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, consequence: str = "It is made anew.") -> Path:
    """Rename a damaged file or folder to a name that nothing has, and say so. Returns that name."""
    aside = path.rename(unused_name(path, "damaged"))
    for suffix in SIDE_FILES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    log.warning("%s is damaged, and was set aside as %s. %s", path, aside.name, consequence)
    return aside
