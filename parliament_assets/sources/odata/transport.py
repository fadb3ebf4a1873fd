"""GET requests to one service: at most four at a time, of bounded size, repeated while they fail."""

import threading
import weakref
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar
from urllib.parse import urljoin

import httpx2

from parliament_assets import __version__
from parliament_assets.parallel import MAX_REQUESTS, interruptibly, pause
from parliament_assets.sources.odata.failures import (
    ApiError,
    ForeignHost,
    TooLarge,
    TransientError,
    named,
    network_error,
    status_error,
)
from parliament_assets.sources.odata.patience import Patience
from parliament_assets.urls import may_follow, web_url, without_password

Parsed = TypeVar("Parsed")
MAX_REDIRECTS = 3
TIMEOUT = httpx2.Timeout(60, connect=10)  # the API itself gives up on a query after 30 s
HEADERS = httpx2.Headers({"User-Agent": f"parliament-assets/{__version__}", "Accept-Encoding": "gzip"})
_SLOTS = threading.Semaphore(MAX_REQUESTS)  # of the whole process, however many clients it has


class Transport:
    def __init__(self, base_url: str, retry_seconds: float, *, patient: bool = True) -> None:
        self.base_url, self.patience = base_url.rstrip("/"), Patience(retry_seconds, patient)
        if not (service := web_url(self.base_url)):
            given = without_password(base_url)
            raise ApiError(f"The API's URL must start with http:// or https:// and name a host, not {given!r}.")
        self._service, self._http = service, _http_client()
        weakref.finalize(self, self._http.close).atexit = False

    def get(
        self,
        url: str,
        parse: Callable[[bytes], Parsed],
        limit: int,
        is_hopeless: Callable[[int, TransientError], bool] = lambda *_: False,
    ) -> Parsed:
        """The parsed body. `is_hopeless` may end the attempts early, given their number and the last error."""
        try:
            return interruptibly(lambda: self.patience.repeat(lambda: parse(self.read(url, limit)), is_hopeless))
        except ApiError as error:
            error.url = url
            raise

    def read(self, url: str, limit: int) -> bytes:
        """One attempt."""
        for _ in range(1 + MAX_REDIRECTS):
            if not url.startswith(f"{self.base_url}/") and not may_follow(self._service, url):
                target = without_password(url.partition("?")[0])[:80]
                raise ForeignHost(f"{named(self.base_url)} points to another host, which is not followed: {target!r}.")
            try:
                response, body = self._exchange(url, limit)
                if not response.has_redirect_location:
                    break
                url = urljoin(url, response.headers["Location"])
            except httpx2.HTTPError as error:
                raise network_error(self.base_url, url, error) from None
            except (httpx2.InvalidURL, ValueError) as error:
                raise ApiError(f"{named(self.base_url)} cannot be asked, or links to no URL: {error}.") from None
        if response.status_code != 200:
            raise status_error(url, response, body)
        return body

    def _exchange(self, url: str, limit: int) -> tuple[httpx2.Response, bytes]:
        request, body = httpx2.Request("GET", url, headers=HEADERS), bytearray()
        with _SLOTS:
            pause()
            with closing(self._http.send(request, stream=True)) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > limit:
                        raise TooLarge(f"{named(url)} sent more than the limit of {limit / 1e6:.0f} MB.")
                    pause()
        return response, bytes(body)


def _http_client() -> httpx2.Client:
    """It takes its proxy and its certificates from the environment, else from the system."""
    try:
        return httpx2.Client(timeout=TIMEOUT)
    except OSError as error:
        raise ApiError(f"The certificates that SSL_CERT_FILE names cannot be read: {error}.") from None
    except (ImportError, ValueError, httpx2.InvalidURL) as error:
        reason = without_password(str(error)).rstrip(".")
        raise ApiError(f"The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used: {reason}.") from None
