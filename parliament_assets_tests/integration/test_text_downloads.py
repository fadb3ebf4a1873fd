"""Downloading texts from a source that refuses, stumbles or stalls."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil
import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.motion_texts import PENDING, build_motion_texts
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.ingest.text_cache import open_text_cache
from parliament_assets.ingest.text_downloads import download_texts, due_texts
from parliament_assets.sources.odata import transport
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.sources.protocol import UnreachableFile
from parliament_assets_tests.support.commands import NOWHERE, start, wait_until
from parliament_assets_tests.support.kamer import QUARTERS, guid
from parliament_assets_tests.support.warehouse import store, warehouse

XML = "DocumentPublicatie/resource"


class Texts:
    """The 80 texts of the small chamber."""

    def __init__(self, api, cache_dir):
        self.source, self.db, self.cache_dir = ODataSource(connect(api.v5_url, 0.001)), warehouse(), cache_dir
        for quarter in QUARTERS:
            store(self.db, {"motions": fetch_motions(self.source, tweede_kamer(), quarter)}, [quarter])
        api.reset()

    def due(self):
        with open_text_cache(self.cache_dir) as cache:
            return due_texts(self.db, cache, QUARTERS, "none")

    def download(self, due=None, **options):
        with open_text_cache(self.cache_dir) as cache:
            download_texts(self.source, cache, due or self.due(), **options)

    def column(self, name):
        with open_text_cache(self.cache_dir) as cache:
            return build_motion_texts(self.db, cache, QUARTERS)[name].drop_null().to_pylist()


@pytest.fixture
def texts(api, tmp_path):
    return Texts(api, tmp_path)


def test_rows_need_no_request_and_texts_come_newest_first(api, texts):
    assert (texts.column("problem"), api.stats()["requests"]) == ([PENDING] * 80, 0)
    quarter_of_file = dict(texts.db.sql("select files[1], window_id from motions").fetchall())
    due = texts.due()
    assert [quarter_of_file["/".join(text.choices[0].file)] for text in due[::20]] == list(map(str, QUARTERS))[::-1]
    texts.download(on_text=(done := []).append)
    assert sorted(done) == sorted(due)
    assert (len(texts.column("body")), texts.column("problem"), texts.due()) == (80, [], [])
    assert api.stats()["requests"] == 80


@pytest.mark.parametrize(
    ("fault", "cause", "most_requests"),
    [
        ({"status": 403}, "answered 403", 30),
        ({"kind": "html"}, "a web page instead of the file", 50),
        ({"kind": "error_in_200"}, "an error message instead of the file", 50),
        ({"status": 302, "location": NOWHERE}, "another host", 12),
        ({"status": 503}, "answered 503.*tried 63 times", 6 * 63),
    ],
    ids=str,
)
def test_a_source_that_serves_no_files_is_soon_left_alone(api, texts, fault, cause, most_requests):
    api.fault("/resource", count=-1, **fault)
    with pytest.raises(ParliamentError, match=f"serves no texts.*{cause}.*resumes"):
        texts.download()
    assert api.stats()["requests"] <= most_requests
    api.reset()
    texts.download()
    assert (len(texts.column("body")), texts.column("problem")) == (80, [])


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 500}, {"kind": "drop"}], ids=str)
def test_a_burst_of_errors_is_waited_out_without_a_fallback(api, texts, fault):
    api.fault("/resource", skip=10, count=50, **fault)
    texts.download()
    assert (len(texts.column("body")), texts.column("problem")) == (80, [])
    assert set(api.stats()["by_target"]) == {XML}


def test_one_broken_file_is_not_taken_for_an_outage(api, texts, caplog):
    api.fault(guid("DocumentPublicatie", "2.0"), count=-1)
    texts.download()
    assert len(texts.column("body")) == 79
    assert api.stats()["by_status"]["500"] == 6
    assert "No file gave a text for 1 of the motions" in caplog.text


def test_one_file_that_stalls_is_given_up_while_others_come(api, texts, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT", httpx2.Timeout(30, read=1))
    texts.source = ODataSource(connect(api.v5_url, 0))
    api.fault(guid("DocumentPublicatie", "2.0"), kind="stall", count=-1)
    texts.download()
    assert len(texts.column("body")) == 79
    assert "gave no answer in time" in texts.column("problem")[0]


def test_giving_up_on_files_that_failed_before_waits_for_a_slow_new_one(api, texts, monkeypatch):
    new, *others = texts.due()[:21]
    file = texts.source.file

    def slow_or_refused(entity, record_id, **options):
        if record_id != new.choices[0].file.record_id:
            raise UnreachableFile("It is refused.")
        time.sleep(0.3)
        return file(entity, record_id, **options)

    monkeypatch.setattr(texts.source, "file", slow_or_refused)
    texts.download([new, *(text._replace(is_known_to_fail=True) for text in others)])
    assert len(texts.column("body")) == 1


def test_a_stretch_of_forbidden_files_does_not_keep_back_the_rest_for_good(api, texts):
    for entity in ("DocumentPublicatie", "Document"):
        for number in range(20):
            api.fault(guid(entity, f"2.{number}"), status=403, count=-1)
    for _ in range(12):
        try:
            texts.download()
            break
        except ParliamentError:
            continue
    else:
        pytest.fail("it never gets past them")
    assert len(texts.column("body")) == 60


@pytest.mark.parametrize("fault", [{"kind": "stall"}, {"status": 429, "retry_after": 200}], ids=str)
def test_a_download_in_the_background_stops_when_told_and_loses_nothing(api, texts, fault):
    api.fault("/resource", skip=30, count=-1, **fault)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(texts.download, texts.due(), stop=(stop := threading.Event()))
        wait_until(lambda: len(texts.due()) == 50)
        stop.set()
        running.result(timeout=30)
    api.reset()
    texts.source = ODataSource(connect(api.v5_url, 0))
    texts.download()
    assert (len(texts.column("body")), api.stats()["by_target"][XML]) == (80, 50)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_build_whose_requests_stall(api, fresh):
    api.fault("/resource", kind="stall", count=-1)
    arguments = ("build", "--from", QUARTERS[-1], "--tables-only", "--api-url", api.v5_url)
    with start(fresh.data_dir, *arguments, start_new_session=True) as process:
        try:
            wait_until(lambda: api.stats()["by_target"].get(XML) == 4)
            assert psutil.Process(process.pid).children() == [], "a capture of stderr would hide the progress bars"
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            _, errors = process.communicate(timeout=30)  # a stalled request would hold it for 60 s
        finally:
            process.kill()
    assert (process.returncode != 0, "Traceback" in errors, api.stats()["by_target"][XML]) == (True, False, 4)
