"""Writes into a folder that the user may add to, and replaces or deletes only what it wrote there itself.

A manifest holds the digest of each file that was written, and a file is ours while it still has that digest. New files
are staged inside the folder, and moved in once all are complete. The folder itself is never renamed or made anew.
"""

import hashlib
import logging
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

import orjson
from filelock import FileLock, Timeout

from parliament_assets.errors import ParliamentError, storage_problem
from parliament_assets.warehouse.folders import unused_name, user_path, write_whole

log = logging.getLogger(__name__)
Manifest = dict[str, list[str]]  # by path; a file has two digests while it is being replaced
Recogniser = Callable[[Path], Iterable[str]]


class OutputFolder:
    """Files are named by their path in the folder, with forward slashes, and are moved in in the order of writing."""

    def __init__(self, path: Path, kind: str, recognise: Recogniser) -> None:
        self.path, self._kind = path, kind
        self._manifest_file, self._staging = path / f".parliament-{kind}.manifest", path / f".parliament-{kind}.staging"
        self._found: dict[str, str | None] = {}  # the digests of what is in the folder
        self._staged: dict[str, Path] = {}
        self._kept: set[str] = set()
        self._manifest = self._read_manifest(recognise)

    def own_files(self) -> list[str]:
        """Those that an earlier run wrote, and that nobody has changed since."""
        return [name for name in self._manifest if self._is_own(name)]

    def keep(self, names: Collection[str]) -> None:
        """Own files that are neither kept nor written again are deleted."""
        self._kept.update(names)

    def stage(self, name: str) -> Path:
        """Where to write that file."""
        self._staging.mkdir(exist_ok=True)
        return self._staged.setdefault(name, self._staging / str(len(self._staged)))

    def write(self, name: str, content: bytes) -> None:
        if self._is_own(name) and self._digest(name) == hashlib.sha256(content).hexdigest():
            self.keep([name])
        else:
            self.stage(name).write_bytes(content)

    def checksum(self, name: str) -> str | None:
        """The SHA-256 that the file will have once the folder is published."""
        return _file_digest(self._staged[name]) if name in self._staged else self._digest(name)

    def publish(self) -> None:
        digests = {name: _file_digest(file) or "" for name, file in self._staged.items()}
        changed = [name for name, digest in digests.items() if digest != self._digest(name)]
        for name in changed:
            self._require_free(name)
        edited = [name for name in changed if os.path.lexists(self.path / name) and not self._is_own(name)]
        obsolete = [name for name in self.own_files() if name not in self._kept and name not in digests]
        # First, so that after a kill the next run knows the old files and the new ones as its own.
        self._write_manifest(
            self._manifest | {name: [*self._manifest.get(name, ()), digests[name]] for name in changed}
        )
        for name in edited:
            aside = (self.path / name).rename(unused_name(self.path / name, "edited"))
            log.warning(
                "%s was changed since it was written. That version is kept as %s.", self.path / name, aside.name
            )
        for name in changed:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copymode(self.path / name, self._staged[name])
            shutil.move(self._staged[name], self.path / name)
        for name in obsolete:
            (self.path / name).unlink()
        left = {name: known for name, known in self._manifest.items() if os.path.lexists(self.path / name)}
        self._write_manifest(left | {name: [digest] for name, digest in digests.items()})

    def discard_staged(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)

    def _require_free(self, name: str) -> None:
        parents = (self.path / parent for parent in PurePath(name).parents)
        in_the_way = [parent for parent in parents if os.path.lexists(parent) and not parent.is_dir()]
        if name not in self._manifest and os.path.lexists(self.path / name):
            in_the_way.append(self.path / name)
        if in_the_way:
            raise ParliamentError(
                f"The {self._kind} would overwrite {in_the_way[0]}, which it did not write. Move that file first."
            )

    def _is_own(self, name: str) -> bool:
        return name in self._manifest and self._digest(name) in self._manifest[name]

    def _digest(self, name: str) -> str | None:
        if name not in self._found:
            self._found[name] = _file_digest(self.path / name)
        return self._found[name]

    def _read_manifest(self, recognise: Recogniser) -> Manifest:
        try:
            listed = orjson.loads(self._manifest_file.read_bytes())
            return {name: list(map(str, digests)) for name, digests in listed.items() if _is_inside(name)}
        except FileNotFoundError:
            pass
        except (ValueError, TypeError, AttributeError):
            log.warning("%s is damaged. The %s's files are recognised without it.", self._manifest_file, self._kind)
        return {name: [digest] for name in recognise(self.path) if _is_inside(name) and (digest := self._digest(name))}

    def _write_manifest(self, manifest: Manifest) -> None:
        self._staging.mkdir(exist_ok=True)
        content = orjson.dumps(manifest, option=orjson.OPT_SORT_KEYS)
        if not self._manifest_file.is_file() or self._manifest_file.read_bytes() != content:
            write_whole(self._staging / "manifest", content)
            (self._staging / "manifest").replace(self._manifest_file)


@contextmanager
def updating(folder: str | Path, kind: str, recognise: Recogniser) -> Iterator[OutputFolder]:
    """What is written in the block is published if the block succeeds.

    `recognise` names the files that are ours in a folder that has no manifest, or a damaged one.
    """
    path = user_path(folder)
    try:
        if path.exists() and not path.is_dir():
            raise ParliamentError(f"The {kind} needs a folder, and {path} is a file.")
        path.mkdir(parents=True, exist_ok=True)
        with _locked(path / f".parliament-{kind}.lock"):
            output = OutputFolder(path, kind, recognise)
            output.discard_staged()  # of a run that was killed
            try:
                yield output
                output.publish()
            finally:
                output.discard_staged()
    except Exception as error:
        if problem := storage_problem(error):
            raise ParliamentError(f"The {kind} could not be written to {path}{problem}") from error
        raise


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Another run is writing to %s; waiting for it to finish.", file.parent)
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # while it is held: filelock lets go of a file that was unlinked, and tries again
            file.unlink()
        lock.release()


def _is_inside(name: str) -> bool:
    return name.isprintable() and not PurePath(name).anchor and ".." not in PurePath(name).parts


def _file_digest(path: Path) -> str | None:
    """None for anything but a plain file: we write no links."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
