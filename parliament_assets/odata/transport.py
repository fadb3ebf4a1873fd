"""GET requests to one host: at most four at a time, of bounded size, with bounded retries."""

import logging
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import orjson
import tenacity
import urllib3

from parliament_assets import __version__
from parliament_assets.errors import ParliamentError
from parliament_assets.parallel import MAX_REQUESTS

log = logging.getLogger(__name__)
Parsed = TypeVar("Parsed")
ATTEMPTS = 5
LONGEST_PAUSE = 300
MAX_REDIRECTS = 3
# The API itself gives up on a query after 30 s.
TIMEOUT = urllib3.Timeout(connect=10, read=60)
HEADERS = {"Accept-Encoding": "gzip", "User-Agent": f"parliament-assets/{__version__}"}


class ApiError(ParliamentError):
    """Repeating the request would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TooLarge(ApiError):
    """The answer is longer than the caller allows."""


class PassingError(ApiError):
    """Repeating the request may help."""

    pause = 0.0


class Overloaded(PassingError):
    """A 500 or a time-out, which is how a query that is too heavy ends."""


class Transport:
    def __init__(self, base_url: str, retry_seconds: float) -> None:
        self.base_url, self._retry_seconds = base_url.rstrip("/"), retry_seconds
        try:
            url = urllib3.util.parse_url(self.base_url)
        except ValueError:
            url = urllib3.util.Url()
        if url.scheme not in ("http", "https") or not url.host:
            raise ApiError(f"The API's URL must start with http:// or https:// and name a host, not {base_url!r}.")
        proxy = None if proxy_bypass(url.host) else getproxies().get(url.scheme)
        self._pool = _through(proxy) if proxy else urllib3.PoolManager()
        self._pool.connection_pool_kw.update(maxsize=MAX_REQUESTS, block=True)

    def get(self, url: str, parse: Callable[[bytes], Parsed], limit: int, *, can_shrink: bool = False) -> Parsed:
        """The parsed body. A query that can shrink is repeated only once when it overloads the API."""

        def is_hopeless(state: tenacity.RetryCallState) -> bool:
            error = _error_of(state)
            attempts = 2 if can_shrink and isinstance(error, Overloaded) else ATTEMPTS
            return state.attempt_number >= attempts or error.pause > LONGEST_PAUSE

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingError),
            stop=is_hopeless,
            wait=lambda state: max(_error_of(state).pause, self._retry_seconds * 2 ** (state.attempt_number - 1)),
            before_sleep=_log_pause,
            reraise=True,
        )
        return retrying(lambda: parse(self._read(url, limit)))

    def _read(self, url: str, limit: int, redirects: int = 0) -> bytes:
        if urlsplit(url)[:2] != urlsplit(self.base_url)[:2]:
            raise ApiError(f"The API at {self.base_url} points to another host, which is not followed: {url[:80]!r}")
        try:
            response = self._pool.urlopen(
                "GET", url, headers=HEADERS, timeout=TIMEOUT, retries=False, redirect=False, preload_content=False
            )
            try:
                body = response.read(limit + 1)
                if len(body) > limit:
                    response.close()
                    raise TooLarge(f"{self._name(url)} is larger than the limit of {limit / 1e6:.0f} MB.")
            finally:
                response.release_conn()
        except urllib3.exceptions.ReadTimeoutError:
            raise Overloaded(f"{self._name(url)} gave no answer in time.") from None
        except urllib3.exceptions.HTTPError as error:
            cause = error.__cause__ or error.__context__ or error
            raise PassingError(f"Cannot reach the API at {self.base_url}: {cause}.") from None
        if (location := response.get_redirect_location()) and redirects < MAX_REDIRECTS:
            return self._read(urljoin(url, location), limit, redirects + 1)
        if response.status != 200:
            raise _refusal(self._name(url), response, body)
        return body

    def _name(self, url: str) -> str:
        return f"The API at {url.partition('?')[0]}"


def _through(proxy: str) -> urllib3.ProxyManager:
    try:
        url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
        return urllib3.ProxyManager(url.url, proxy_headers=login)
    except ValueError:
        raise ApiError("The proxy in HTTPS_PROXY or HTTP_PROXY must be an http:// or https:// URL.") from None


def _refusal(name: str, response: urllib3.BaseHTTPResponse, body: bytes) -> ApiError:
    status = response.status
    try:
        detail = f": {orjson.loads(body)['error']['message'][:200].rstrip('.')}"
    except (ValueError, KeyError, TypeError):
        detail = ""
    message = f"{name} answered {status}{detail}."
    if status < 500 and status not in (408, 429):
        return ApiError(message, status)
    error = (Overloaded if status in (500, 504) else PassingError)(message, status)
    try:
        error.pause = urllib3.Retry().get_retry_after(response) or 0
    except urllib3.exceptions.InvalidHeader:
        log.debug("%s sent a Retry-After that is no time.", name)
    return error


def _error_of(state: tenacity.RetryCallState) -> PassingError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, PassingError)
    return error


def _log_pause(state: tenacity.RetryCallState) -> None:
    # Short pauses are routine; a long one would look like a hang.
    level = logging.INFO if state.upcoming_sleep > 10 else logging.DEBUG
    log.log(level, "%s Trying again in %.0f s.", _error_of(state), state.upcoming_sleep)
