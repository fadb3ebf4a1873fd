"""The client against servers that misbehave in ways that a faithful replay cannot."""

import json
import shutil
import ssl
import subprocess
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler

import httpx2
import pytest

from parliament_assets import urls
from parliament_assets.errors import ParliamentError
from parliament_assets.sources.odata import endpoint, transport
from parliament_assets.sources.odata.client import Client, connect
from parliament_assets.sources.odata.failures import Overloaded
from parliament_assets.sources.odata.shapes import SAMPLED, VOTE, Shape
from parliament_assets.sources.odata.transport import Transport
from parliament_assets.urls import may_follow, web_url
from parliament_assets_tests.support.stand_in.server import serving

PLAIN = Shape("Besluit", "")


@pytest.fixture
def serve():
    """Starts a loopback server that answers with `answer(url, number)`: a page, or (status, headers)."""

    def start(answer, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                requests.append(self.path)
                page = answer(url, len(requests))
                status, headers = page if isinstance(page, tuple) else (200, {})
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps(page).encode())

            def log_message(self, *_):
                pass

        url, requests = stack.enter_context(serving(Handler, tls)).url, []
        return url, requests

    with ExitStack() as stack:
        yield start


def page(record_id, link=None):
    return {"value": [{"Id": str(record_id), "Verwijderd": False}], "@odata.nextLink": link}


def records(url, shape=PLAIN):
    return Client(Transport(url, 0, patient=False), "v4").records(shape, "true")


def test_a_next_link_that_repeats_is_refused_at_once(serve):
    url, requests = serve(lambda url, number: page("same", f"{url}/Besluit?page={number}"))
    with pytest.raises(ParliamentError, match="without end"):
        records(url)
    assert len(requests) == 2


def test_a_next_link_that_never_repeats_is_refused_at_the_limit(serve, monkeypatch):
    monkeypatch.setattr(endpoint, "MAX_PAGES", 25)
    url, requests = serve(lambda url, number: page(number, f"{url}/Besluit?page={number}"))
    with pytest.raises(ParliamentError, match="without end"):
        records(url)
    assert len(requests) == 25


@pytest.mark.parametrize(
    "pointing", [lambda to: page(1, to), lambda to: (302, {"Location": to})], ids=["link", "redirect"]
)
def test_another_host_is_never_asked(serve, pointing):
    other, asked = serve(lambda *_: page(2))
    url, _ = serve(lambda *_: pointing(f"{other}/Besluit"))
    with pytest.raises(ParliamentError, match="another host"):
        records(url)
    assert asked == []


def test_a_redirect_on_the_same_host_is_followed(serve):
    url, _ = serve(lambda _, number: (302, {"Location": "/moved"}) if number == 1 else page("found"))
    assert records(url) == [{"Id": "found", "Verwijderd": False}]


def test_a_renamed_field_fails_instead_of_becoming_null(serve):
    row = dict.fromkeys(VOTE.names["v4"], "x")
    row["Partij"] = row.pop("ActorFractie")
    url, _ = serve(lambda *_: {"value": [row]})
    with pytest.raises(ParliamentError, match=r"changed shape: a Stemming record .*ActorFractie"):
        records(url, VOTE)


def test_an_api_that_takes_neither_versions_names_is_refused(serve):
    url, requests = serve(lambda *_: (400, {}))
    with pytest.raises(ParliamentError, match="neither v4's nor v5's"):
        connect(url, 0)
    assert len(requests) == 2


@pytest.mark.parametrize("url", ["gegevensmagazijn", "ftp://127.0.0.1/OData", "http://", "http://127.0.0.1:port"])
def test_a_url_that_is_none_is_named(url):
    with pytest.raises(ParliamentError, match="must start with http"):
        connect(url, 0)


def test_no_query_expands_more_than_three_levels():
    def depth(shape):
        return max((1 + depth(related) for related in (shape.one | shape.many).values()), default=0)

    assert max(map(depth, SAMPLED)) == 3


def test_the_environments_proxy_is_used(serve, monkeypatch):
    proxy, asked = serve(lambda *_: page("through the proxy"))
    monkeypatch.setenv("no_proxy", "none")
    monkeypatch.setenv("http_proxy", proxy.removeprefix("http://"))
    assert records("http://127.0.0.1:9")[0]["Id"] == "through the proxy"
    assert asked[0].startswith("http://127.0.0.1:9/Besluit")


def test_an_api_that_stays_silent_counts_as_overloaded(serve, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(transport, "TIMEOUT", httpx2.Timeout(5, read=0.02))
    url, _ = serve(lambda *_: done.wait(5) and page(1))
    with pytest.raises(Overloaded, match="no answer in time"):
        records(url)
    done.set()


def test_a_redirect_within_the_kamers_domain_is_followed(serve, monkeypatch):
    monkeypatch.setattr(urls, "KAMER_DOMAIN", "127.0.0.1")
    other, _ = serve(lambda *_: page("moved"))
    url, _ = serve(lambda *_: (307, {"Location": f"{other}/Besluit"}))
    assert records(url)[0]["Id"] == "moved"


@pytest.mark.parametrize(
    ("service", "link", "is_followed"),
    [
        ("https://data.tweedekamer.nl/OData", "https://files.tweedekamer.nl/a.pdf", True),
        ("https://data.tweedekamer.nl/OData", "https://TweedeKamer.nl/a.pdf", True),
        ("https://data.tweedekamer.nl/OData", "http://files.tweedekamer.nl/a.pdf", False),
        ("https://data.tweedekamer.nl/OData", "https://nottweedekamer.nl/a.pdf", False),
        ("https://data.tweedekamer.nl/OData", "https://tweedekamer.nl.example/a.pdf", False),
        ("https://data.tweedekamer.nl/OData", "https://files.tweedekamer.nl@other.example/a.pdf", False),
        ("https://data.tweedekamer.nl/OData", "file:///a.pdf", False),
        ("https://mirror.example/OData", "https://mirror.example:443/a.pdf", True),
        ("https://mirror.example/OData", "https://files.tweedekamer.nl/a.pdf", False),
    ],
)
def test_which_links_may_be_followed(service, link, is_followed):
    assert may_follow(web_url(service), link) == is_followed


def test_redirects_without_end_are_an_error(serve):
    url, requests = serve(lambda *_: (302, {"Location": "/again"}))
    with pytest.raises(ParliamentError, match="answered 302"):
        records(url)
    assert len(requests) == 4


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("SSL_CERT_FILE", "missing.pem", "SSL_CERT_FILE"), ("https_proxy", "gopher://me:secret@127.0.0.1:9", "proxy")],
)
def test_a_network_setting_that_cannot_work_is_named(monkeypatch, name, value, message):
    monkeypatch.setenv("no_proxy", "none")
    monkeypatch.setenv(name, value)
    with pytest.raises(ParliamentError, match=message) as raised:
        records("http://127.0.0.1:9")
    assert "secret" not in str(raised.value)


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate with `openssl`")
def test_an_unknown_certificate_is_refused_until_it_is_named(serve, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    url, _ = serve(lambda *_: page("trusted"), tls)
    with pytest.raises(ParliamentError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
        records(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert records(url)[0]["Id"] == "trusted"
