import hashlib
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.warehouse.output_folder import updating

MANIFEST = ".parliament-site.manifest"
OLD, NEW = {"a": "1", "sub/b": "1", "gone": "1"}, {"a": "2", "sub/b": "2", "sub/c": "2"}


def write(folder, files, pause=0):
    with updating(folder, "site", lambda _: ()) as output:
        for name, text in files.items():
            output.write(name, text.encode())
            time.sleep(pause)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def test_additions_links_and_modes_stay(tmp_path):
    (root := tmp_path / "www").mkdir(0o700)
    (link := tmp_path / "site").symlink_to(root)
    write(link, OLD)
    (root / "a").chmod(0o640)
    (root / "sub/mine").write_text("mine")
    inode = (root / "sub/mine").stat().st_ino
    write(link, NEW)
    assert contents(root) == NEW | {"sub/mine": "mine"}
    assert link.is_symlink()
    assert (root / "sub/mine").stat().st_ino == inode
    assert [path.stat().st_mode & 0o777 for path in (root, root / "a")] == [0o700, 0o640]


@pytest.mark.parametrize(("mine", "wanted"), [("mine", "mine"), ("mine", "mine/below")])
def test_a_file_in_the_way_stops_everything(tmp_path, mine, wanted):
    write(tmp_path, OLD)
    (tmp_path / mine).write_text("mine")
    with pytest.raises(ParliamentError, match="would overwrite"):
        write(tmp_path, NEW | {wanted: "2"})
    assert contents(tmp_path) == OLD | {mine: "mine"}


def test_an_edited_file_is_never_lost(tmp_path, caplog):
    write(tmp_path, OLD)
    for name in ("a", "gone"):
        (tmp_path / name).write_text("edited")
    write(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"a.edited-1": "edited", "gone": "edited"}
    assert "kept as a.edited-1" in caplog.text


@pytest.mark.parametrize("manifest", ["", "[1]", '{"mine": 3}', '{"mine": ["0"]}', "outside"])
def test_a_bad_manifest_deletes_nothing(tmp_path, manifest):
    (folder := tmp_path / "site").mkdir()
    for file in (folder / "mine", tmp_path / "outside"):
        file.write_text("mine")
    if manifest == "outside":
        names = ["../outside", str(tmp_path / "outside"), "", "a\0"]
        manifest = json.dumps({name: [hashlib.sha256(b"mine").hexdigest()] for name in names})
    (folder / MANIFEST).write_text(manifest)
    write(folder, {"a": "1"})
    assert contents(tmp_path) == {"outside": "mine", "site/mine": "mine", "site/a": "1"}


def test_the_next_run_repairs_a_kill_at_any_move(tmp_path, monkeypatch):
    def move_and_take_snapshot(source, target):
        snapshots.append(shutil.copytree(tmp_path / "site", tmp_path / f"before-{len(snapshots)}"))
        source.replace(target)
        snapshots.append(shutil.copytree(tmp_path / "site", tmp_path / f"after-{len(snapshots)}"))

    snapshots = []
    write(tmp_path / "site", OLD)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "move", move_and_take_snapshot)
        write(tmp_path / "site", NEW)
    assert len(snapshots) == 2 * len(NEW)
    for killed in snapshots:
        write(killed, {"a": "3"})
        assert contents(killed) == {"a": "3"}


def test_overlapping_writers_leave_the_files_of_one(tmp_path):
    editions = [{f"{name}-{number % 2}": str(number) for name in "abc"} for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write(tmp_path, files, pause=0.005), editions))
    assert contents(tmp_path) in editions
