"""A stand-in for the Tweede Kamer's OData API and an embeddings endpoint, on loopback, with faults on demand."""

import re
import sys
import threading
import time
import zlib
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

import orjson

from parliament_assets_tests.support.stand_in.model import FIELDS, BadQuery, Schema
from parliament_assets_tests.support.stand_in.queries import Query
from parliament_assets_tests.support.stand_in.store import Store

ROOTS = {"/OData/v4/2.0": "v4", "/OData/v5": "v5"}
ROUTE = re.compile(rf"({'|'.join(ROOTS)})/(({'|'.join(FIELDS)})(?:\(([\w-]+)\)(?:/(\w+))?)?)")
VECTOR_WIDTH = 2560


@dataclass
class Fault:
    """Spoils `count` requests (-1: all), after `skip`, whose path holds `match` and whose query holds `query`."""

    match: str = ""
    query: str = ""
    kind: str = "status"  # or html, error_in_200, cut_json, truncated, drop, or stall (until `reset`)
    status: int = 500
    count: int = 1
    skip: int = 0
    retry_after: int = 1  # of a 429
    location: str | None = None  # of a redirect: the root under which the same path is found

    def strikes(self, path, query):
        if self.count == 0 or self.match not in path or self.query not in unquote(query):
            return False
        self.skip -= 1
        self.count -= self.skip < 0
        return self.skip < 0


class StandIn(Store):
    def __init__(self, url, only=None, latency_ms=0, lacking=(), **records):
        super().__init__(**records)
        self.url, self.embeddings_url = url, f"{url}/api/v1"
        self.v4_url, self.v5_url = (url + root for root in ROOTS)
        self._only, self._latency, self._lacking = only, latency_ms / 1000, frozenset(lacking)
        self._faults, self._concurrent, self._stall_ends = [], 0, threading.Event()
        self.reset()

    def fault(self, *where, **how):
        self._faults.append(Fault(*where, **how))

    def stats(self):
        with self.lock:
            return {name: dict(value) if isinstance(value, dict) else value for name, value in self._stats.items()}

    def reset(self, stats=True, faults=True):
        with self.lock:
            if stats:
                self._stats = dict.fromkeys(("requests", "bytes", "peak_concurrent", "texts_embedded"), 0)
                self._stats |= {"by_target": Counter(), "by_status": Counter()}
            if faults:
                self._stall_ends.set()
                self._faults, self._stall_ends = [], threading.Event()

    def respond(self, target, posted):
        """Status, headers and body, or None to close the connection without an answer."""
        path, _, query = target.partition("?")
        route = ROUTE.fullmatch(path := unquote(path))
        with self.lock:
            self._concurrent += 1
            self._stats["peak_concurrent"] = max(self._stats["peak_concurrent"], self._concurrent)
            self._stats["requests"] += 1
            self._stats["by_target"][re.sub(r"\(.*\)", "", route[2]) if route else path.rpartition("/")[2]] += 1
            fault = next((fault for fault in self._faults if fault.strikes(path, query)), None)
            stall_ends = self._stall_ends
        stall_ends.wait() if fault and fault.kind == "stall" else time.sleep(self._latency)
        with self.lock:
            self._concurrent -= 1
            response = _spoiled(fault, target, lambda: self._answer(path, route, query, posted))
            if response:
                self._stats["by_status"][str(response[0])] += 1
                self._stats["bytes"] += len(response[2])
            return response

    def _answer(self, path, route, query, posted):
        if path == "/api/v1/embeddings":
            texts = orjson.loads(posted)["input"]
            self._stats["texts_embedded"] += len(texts)
            data = [{"index": index, "embedding": _hashed_words(text)} for index, text in enumerate(texts)]
            return 200, orjson.dumps({"data": data[::-1]})
        if not route or self._only not in (None, ROOTS[route[1]]):
            return 404, _error("No such resource.")
        root, rest, entity, record_id, step = route.groups()
        row = self.rows[entity].get(record_id)
        if step == "resource" and (file := self.resources.get(f"{entity}/{record_id}")) is not None:
            return 200, file
        if step == "resource" or (record_id and not row):
            return 404, _error("No such record or file.")
        schema = Schema(ROOTS[root], self._lacking)
        options = {name: value for name, value in parse_qsl(query) if name.startswith("$")}
        try:
            relation = step and schema.relation(entity, step)
            found = self.related(entity, row, relation) if relation else row or list(self.rows[entity].values())
            asked = Query(self, schema, self.url + root, relation.target if relation else entity, options)
        except BadQuery as error:
            return 400, _error(str(error))
        return 200, orjson.dumps(asked.page(rest, found) if isinstance(found, list) else found and asked.record(found))


def _spoiled(fault, target, answer):
    match fault and fault.kind:
        case "drop" | "stall":
            return None
        case "html":
            return 200, {"Content-Type": "text/html"}, b"<!DOCTYPE html>\n<html><body>Access denied</body></html>"
        case "error_in_200":
            return 200, {}, _error("An error has occurred.")
        case "status":
            headers = {"Retry-After": fault.retry_after} if fault.status == 429 else {}
            headers |= {"Location": fault.location + target} if fault.location else {}
            return fault.status, headers, _error("An error has occurred.")
    status, body = answer()
    headers = {"Content-Length": len(body), "Connection": "close"} if fault and fault.kind == "truncated" else {}
    return status, headers, body[: len(body) // 2] if fault else body


def _error(message):
    return orjson.dumps({"error": {"code": "", "message": message}})


def _hashed_words(text):
    vector = [0] * VECTOR_WIDTH
    for word in text.lower().split():
        vector[zlib.crc32(word.encode()) % VECTOR_WIDTH] += 1
    return vector


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        response = self.server.api.respond(self.path, self.rfile.read(int(self.headers.get("Content-Length", 0))))
        if not response:
            self.close_connection = True
            return
        status, headers, body = response
        self.send_response_only(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET


class _Server(ThreadingHTTPServer):
    def handle_error(self, *request):
        if not isinstance(sys.exception(), ConnectionError):  # tests abandon requests and kill their clients
            super().handle_error(*request)


@contextmanager
def serving(handler, tls=None):
    """A server on a free port of loopback, with its root as `url`."""
    with _Server(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def running(**options):
    """Takes `rows`, `links`, `resources`, `until`, `only` (a version), `latency_ms` and `lacking` (fields)."""
    with serving(_Handler) as server:
        server.api = StandIn(server.url, **options)
        try:
            yield server.api
        finally:
            server.api.reset(stats=False)
