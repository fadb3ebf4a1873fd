from concurrent.futures import ThreadPoolExecutor

from parliament_assets.warehouse.folders import set_aside, write_output, write_whole


def test_overlapping_writers_leave_one_whole_content(tmp_path):
    contents = [bytes([number]) * 100_000 for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda content: write_whole(tmp_path / "file", content), contents))
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
    assert (tmp_path / "file").read_bytes() in contents


def test_an_output_keeps_its_link_and_its_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_output(tmp_path / "link", b"new", lambda _: False)
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").read_bytes(), (tmp_path / "real").stat().st_mode & 0o777) == (b"new", 0o600)


def test_damaged_files_are_all_kept_with_their_logs(tmp_path, caplog):
    for content in ("first", "second"):
        (tmp_path / "a.sqlite").write_text(content)
        (tmp_path / "a.sqlite-wal").write_text(f"{content} log")
        set_aside(tmp_path / "a.sqlite")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.sqlite.damaged-1": "first",
        "a.sqlite.damaged-1-wal": "first log",
        "a.sqlite.damaged-2": "second",
        "a.sqlite.damaged-2-wal": "second log",
    }
    assert "set aside as a.sqlite.damaged-2" in caplog.text
