import json
import logging
import re
import sqlite3
import threading
from base64 import b64encode
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.build import build_embeddings, check_embedder
from parliament_assets.similarity.embedding.cache import digest
from parliament_assets.similarity.embedding.endpoint import ATTEMPTS
from parliament_assets.similarity.embedding.hosted import HostedEmbedder
from parliament_assets_tests.support.commands import NOWHERE
from parliament_assets_tests.support.warehouse import store, warehouse

KEY = "made-up-key-123"
TEXTS = ["a", "bb", "ccc", "dddd"]
EXPECTED = np.array([[len(text), 1, 0] / np.hypot(len(text), 1) for text in TEXTS])


def answer(*vectors):
    return 200, {"data": [{"embedding": vector} for vector in vectors]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            request | {"authorization": self.headers["Authorization"], "headers": str(self.headers)}
        )
        data = [{"index": at, "embedding": [len(text), 1, 0]} for at, text in enumerate(request["input"])]
        status, body = (self.server.script and self.server.script.pop(0)) or (200, {"data": data[::-1]})
        if any(map(self.server.refuses, request["input"])):
            status, body = self.server.refusal
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        if status == 307:
            self.send_header("Location", body)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """Gives the answers in its `script` first; None there is a good answer."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script = [], []
        server.refuses, server.refusal = lambda _: False, (400, {"error": {"message": "Too long"}})
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def settings(server, tmp_path):
    def settings(**changes):
        url = f"http://127.0.0.1:{server.server_port}/v1"
        given = {"embedding_url": url, "api_key": KEY, "embedding_batch_size": 2, "retry_seconds": 0} | changes
        return Settings(data_dir=tmp_path, **{"embedder": "openai", "embedding_model": "small"} | given)

    return settings


@pytest.fixture
def embed(settings):
    return lambda texts, **changes: HostedEmbedder(settings(**changes)).embed(texts)


def test_the_default_model_must_be_as_wide_as_it_is_known_to_be(embed):
    with pytest.raises(ParliamentError, match="3 wide, where this model's are 2560"):
        embed(TEXTS, embedding_model=Settings().embedding_model)


def test_no_text_is_paid_for_twice_also_after_a_switch_and_back(server, embed):
    assert embed([*TEXTS, "a"]) == pytest.approx(EXPECTED[[0, 1, 2, 3, 0]])
    embed(["a"], embedding_model="another")
    assert embed(TEXTS) == pytest.approx(EXPECTED)
    assert [request["input"] for request in server.requests] == [["a", "bb"], ["ccc", "dddd"], ["a"]]
    assert {request["encoding_format"] for request in server.requests} == {"float"}


FAULTS = {
    r"401 \(Wrong key \[key\]\)\. Check OPENROUTER_API_KEY": (1, (401, {"error": {"message": f"Wrong key {KEY}"}})),
    "402.*out of credits": (1, (402, {"error": {"message": "Pay"}})),
    "402 inside a 200": (1, (200, {"error": {"code": 402, "message": "Pay"}})),
    "429, 5 times": (ATTEMPTS, (429, "")),
    "503, 5 times": (ATTEMPTS, (503, "<html>Down</html>")),
    r"inside a 200 \(No provider\)": (ATTEMPTS, (200, {"error": {"code": 404, "message": "No provider."}})),
    "not valid JSON": (ATTEMPTS, answer([float("nan"), 1, 0], [1, 1, 0])),
    "1 vectors for 2 texts": (ATTEMPTS, answer([1, 1, 0])),
    "one list of numbers": (ATTEMPTS, (200, {"data": None})),
    "all of one width": (ATTEMPTS, answer([1, 1, 0], [1, 1])),
    "2 wide, where this model's are 3": (1, answer([1, 1], [1, 1])),
    "not finite": (ATTEMPTS, answer([None, 1, 0], [1, 1, 0])),
    "empty": (ATTEMPTS, answer([0, 0, 0], [1, 1, 0])),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_one_message_and_keeps_only_what_was_good(server, embed, caplog, message):
    caplog.set_level(logging.DEBUG, "parliament_assets")
    tries, fault = FAULTS[message]
    server.script = [None, *[fault] * tries]
    with pytest.raises(ParliamentError, match=message) as raised:
        embed(TEXTS)
    assert KEY not in str(raised.value) + caplog.text
    assert embed(TEXTS) == pytest.approx(EXPECTED)
    assert [request["input"] for request in server.requests] == [TEXTS[:2], *[TEXTS[2:]] * (tries + 1)]


def test_a_passing_fault_is_outlasted(server, embed):
    server.script = [(429, ""), (200, {"error": {"code": 404}})]
    assert embed(TEXTS) == pytest.approx(EXPECTED)


def test_an_unreachable_endpoint_is_named(embed):
    with pytest.raises(ParliamentError, match=r"127\.0\.0\.1.* could not be reached"):
        embed(TEXTS, embedding_url=NOWHERE)


def test_another_endpoint_needs_no_key_and_gets_none_that_is_meant_for_others(server, embed, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    embed(["a"], api_key=None)
    assert KEY not in server.requests[0]["authorization"]


@pytest.mark.parametrize("custom", ["X-Token: other\nAuthorization: Bearer other\nHost: other", "Ünfit other: é\u20ac"])
def test_nothing_that_is_meant_for_openai_travels_along(server, embed, monkeypatch, custom):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", "other")
    monkeypatch.setenv("OPENAI_BASE_URL", NOWHERE)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", custom)
    embed(["a"])
    assert "other" not in str(server.requests)
    assert server.requests[0]["authorization"] == f"Bearer {KEY}"


def test_a_redirect_is_followed_only_within_the_origin(server, embed):
    server.script = [(307, "/v2/embeddings"), None, (307, f"http://localhost:{server.server_port}/v1/embeddings")]
    with pytest.raises(ParliamentError, match="redirects to http://localhost"):
        embed(TEXTS)
    assert [request["input"] for request in server.requests] == [TEXTS[:2], TEXTS[:2], TEXTS[2:]]


def test_a_password_in_the_url_is_sent_and_never_shown(server, embed, caplog):
    caplog.set_level(logging.DEBUG)
    server.script = [(401, {"error": {"message": "Who is anna:s3cr@t?"}})]
    with pytest.raises(ParliamentError, match="401") as raised:
        embed(TEXTS, embedding_url=f"http://anna:s3cr%40t@127.0.0.1:{server.server_port}/v1")
    assert server.requests[0]["authorization"] == "Basic " + b64encode(b"anna:s3cr@t").decode()
    assert not re.search("anna|s3cr", str(raised.value) + caplog.text)


@pytest.mark.parametrize("refusal", [(400, ""), (403, ""), (413, ""), (500, ""), (200, {"error": {"code": 400}})])
def test_a_refused_text_alone_gets_no_vector_and_is_not_sent_again(server, embed, caplog, refusal):
    server.refuses, server.refusal = lambda text: text == "bb", refusal
    for _ in range(2):
        server.requests.clear()
        assert embed(TEXTS, embedding_batch_size=4) == pytest.approx(EXPECTED * [[1], [0], [1], [1]])
    assert not server.requests
    assert 'to the text "bb"' in caplog.text


@pytest.mark.parametrize(("refuses", "most_requests"), [(lambda _: True, 2), (str.isdigit, 30)])
def test_a_refusal_of_everything_is_one_error_and_is_not_remembered(server, embed, refuses, most_requests):
    texts, server.refuses = list(map(str, range(200))), refuses
    with pytest.raises(ParliamentError, match=r"400 \(Too long\)"):
        embed(texts, embedding_batch_size=32)
    assert len(server.requests) <= most_requests
    server.refuses = lambda _: False
    assert embed(texts, embedding_batch_size=100).any(axis=1).all()


def test_a_lost_cache_is_refilled_from_the_warehouse_but_not_for_a_text_that_changed(server, settings, caplog):
    quarter = Quarter.parse("2024-Q1")
    db = warehouse(motion_texts=[{"motion_id": text, "window_id": "2024-Q1", "text": text} for text in TEXTS])
    store(db, build_embeddings(db, settings(), [quarter]), [quarter])
    (settings().cache_dir / "embeddings.sqlite").write_bytes(b"garbage" * 1000)
    db.execute("update motion_texts set text = 'eeee' where text = 'dddd'")
    server.requests.clear()
    vectors = build_embeddings(db, settings(), [quarter])["embeddings"]["vector"].to_pylist()
    assert np.array(vectors) == pytest.approx(EXPECTED)
    assert [request["input"] for request in server.requests] == [["eeee"]]
    assert "paid for again" in caplog.text


def test_of_a_cache_without_checksums_only_the_garbled_vector_is_paid_for_again(server, embed, tmp_path):
    (tmp_path / "cache").mkdir()
    vectors = (EXPECTED * [[1], [1], [7], [1]]).astype("<f4")
    with closing(sqlite3.connect(tmp_path / "cache/embeddings.sqlite")) as db, db:
        db.execute("create table vectors (model text, digest blob, vector blob, unique (model, digest))")
        db.executemany(
            "insert into vectors values ('small', ?, ?)", zip(map(digest, TEXTS), map(bytes, vectors), strict=True)
        )
    assert embed(TEXTS) == pytest.approx(EXPECTED)
    assert [request["input"] for request in server.requests] == [["ccc"]]


@pytest.mark.parametrize("file", ["cache", "cache/embeddings.sqlite"])
def test_a_query_needs_no_cache_and_repairs_none(settings, tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_bytes(b"garbage" * 1000)
    assert HostedEmbedder(settings()).embed_query("a") == pytest.approx(EXPECTED[:1])
    assert (tmp_path / file).read_bytes() == b"garbage" * 1000


def test_settings_that_cannot_work_are_refused_without_a_request():
    check_embedder(Settings())
    for changes, message in [
        ({}, "needs a key"),
        ({"embedding_url": "localhost:11434"}, "not a URL"),
        ({"api_key": "two\nlines"}, "characters"),
    ]:
        with pytest.raises(ParliamentError, match=message):
            check_embedder(Settings(embedder="openai", **changes))
