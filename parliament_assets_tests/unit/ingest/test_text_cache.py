import random
import sqlite3
from contextlib import closing

import pytest

from parliament_assets.ingest.text_cache import Download, open_text_cache
from parliament_assets.warehouse.migration import FORMAT_VERSION
from parliament_assets.warehouse.reading import sql_string
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.warehouse import warehouse

BODIES = {f"file-{number}": f"Motie {number}. " + "verzoekt de regering " * 20 for number in range(300)}


@pytest.fixture
def file(tmp_path):
    with open_text_cache(folder := tmp_path / "a?b #%20[c]*'") as cache:
        for name, body in BODIES.items():
            cache.put(name, Download("stamp", "xml", body))
    return folder / "texts.sqlite"


def read_all(folder, published=None):
    with open_text_cache(folder, published) as cache:
        return {name: found.body for name in BODIES if (found := cache.get(name))}


DAMAGE = {  # with the fewest texts that must be saved
    "emptied": (lambda _: b"", 0),
    "header": (lambda content: b"x" * 100 + content[100:], 0),
    "cut short": (lambda content: content[: len(content) // 2], 100),
    "a page": (lambda content: content[:81_920] + bytes(4096) + content[86_016:], 280),
    "a word": (lambda content: content.replace(b"Motie 150.", b"Motie 151."), 299),
    "no UTF-8": (lambda content: content.replace(b"Motie 150.", b"\xff" * 10), 299),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_set_aside_and_what_is_sound_is_saved(file, caplog, kind):
    damage, fewest = DAMAGE[kind]
    file.write_bytes(damage(file.read_bytes()))
    found = read_all(file.parent)
    assert found.items() < BODIES.items()
    assert len(found) >= fewest
    assert read_all(file.parent) == found
    assert caplog.text.count("set aside as texts.sqlite.damaged-") == 1


@pytest.mark.parametrize("seed", range(8))
def test_random_damage_never_gives_a_wrong_text(file, seed):
    content, rng = bytearray(file.read_bytes()), random.Random(seed)
    for at in rng.sample(range(len(content) if seed % 2 else 16_384), 60):
        content[at] = rng.randrange(256)
    file.write_bytes(content)
    assert read_all(file.parent).items() <= BODIES.items()
    with open_text_cache(file.parent) as cache:
        cache.put("new", Download("stamp", "xml", "Nieuw"))
        assert cache.get("new").body == "Nieuw"


def test_lost_texts_come_back_from_the_warehouse(file, tmp_path):
    db = warehouse(
        motions=[{"motion_id": f"m{n}", "files": [f"Document/file-{n}/stamp"]} for n in (1, 2)],
        motion_texts=[
            {"motion_id": "m1", "source": "xml", "body": "Eén"},
            {"motion_id": "m2", "source": "pdf", "body": "Of a second file", "problem": "Unreadable"},
        ],
    )
    write_info(db, {"format_version": str(FORMAT_VERSION)})
    published = tmp_path / "parliament.duckdb"
    db.execute(f"attach {sql_string(str(published))} as p; copy from database memory to p; detach p")
    file.write_bytes(b"garbage" * 1000)
    assert read_all(file.parent, published) == {"file-1": "Eén"}


def test_a_cache_without_checksums_is_kept(tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / "texts.sqlite")) as db, db:
        db.execute(f"create table downloads (file text primary key, {', '.join(Download._fields)})")
        db.execute("insert into downloads values ('file-1', 'stamp', 'xml', 'Eén', null, 0, 1.5)")
    assert read_all(tmp_path) == {"file-1": "Eén"}
    assert not caplog.text
