"""GET requests to one host: at most four at a time, of bounded size, with bounded retries.

Through libcurl, since a build makes thousands of small requests, and a client in Python would spend seconds on them.
"""

import logging
import os
import string
from collections.abc import Callable
from queue import LifoQueue
from typing import TypeVar
from urllib.parse import quote

import certifi
import orjson
import pycurl
import tenacity

from parliament_assets import __version__
from parliament_assets.errors import ParliamentError
from parliament_assets.parallel import MAX_REQUESTS
from parliament_assets.urls import web_url

log = logging.getLogger(__name__)
Parsed = TypeVar("Parsed")
ATTEMPTS = 5
LONGEST_PAUSE = 300
MAX_REDIRECTS = 3


class ApiError(ParliamentError):
    """Repeating the request would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TooLarge(ApiError):
    """The answer is longer than the caller allows."""


class TransientError(ApiError):
    """Repeating the request may help."""

    pause = 0.0


class Overloaded(TransientError):
    """A 500 or a time-out, which is how a query that is too heavy ends."""


class Transport:
    def __init__(self, base_url: str, retry_seconds: float) -> None:
        self.base_url, self._retry_seconds = base_url.rstrip("/"), retry_seconds
        if not (url := web_url(self.base_url)):
            raise ApiError(f"The API's URL must start with http:// or https:// and name a host, not {base_url!r}.")
        self._origin = f"{url.scheme}://{url.netloc}/".lower()
        self._idle: LifoQueue[pycurl.Curl] = LifoQueue()
        for _ in range(MAX_REQUESTS):
            self._idle.put(_connection())

    def get(self, url: str, parse: Callable[[bytes], Parsed], limit: int, *, can_shrink: bool = False) -> Parsed:
        """The parsed body. A query that can shrink is repeated only once when it overloads the API."""

        def is_hopeless(state: tenacity.RetryCallState) -> bool:
            error = _error_of(state)
            attempts = 2 if can_shrink and isinstance(error, Overloaded) else ATTEMPTS
            return state.attempt_number >= attempts or error.pause > LONGEST_PAUSE

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=is_hopeless,
            wait=lambda state: max(_error_of(state).pause, self._retry_seconds * 2 ** (state.attempt_number - 1)),
            before_sleep=_log_pause,
            reraise=True,
        )
        return retrying(lambda: parse(self._read(url, limit)))

    def _read(self, url: str, limit: int, redirects: int = 0) -> bytes:
        if not url.lower().startswith(self._origin):
            raise ApiError(f"The API at {self.base_url} points to another host, which is not followed: {url[:80]!r}")
        connection = self._idle.get()
        try:
            body = self._perform(connection, url, limit)
            status, location, pause = map(
                connection.getinfo, (pycurl.RESPONSE_CODE, pycurl.REDIRECT_URL, pycurl.RETRY_AFTER)
            )
        finally:
            self._idle.put(connection)
        if location and redirects < MAX_REDIRECTS:
            return self._read(location, limit, redirects + 1)
        if status != 200:
            raise _refusal(url, status, body, pause)
        return body

    def _perform(self, connection: pycurl.Curl, url: str, limit: int) -> bytes:
        body = bytearray()

        def take(chunk: bytes) -> int:
            """Returning less than its length ends the transfer."""
            body.extend(chunk)
            return len(chunk) if len(body) <= limit else 0

        connection.setopt(pycurl.URL, quote(url, safe=string.punctuation))
        connection.setopt(pycurl.WRITEFUNCTION, take)
        try:
            connection.perform()
        except pycurl.error as error:
            code, cause = error.args
            if len(body) > limit:
                raise TooLarge(f"{named(url)} sent more than the limit of {limit / 1e6:.0f} MB.") from None
            if code == pycurl.E_OPERATION_TIMEDOUT and connection.getinfo(pycurl.REQUEST_SIZE):
                raise Overloaded(f"{named(url)} gave no answer in time.") from None
            raise TransientError(f"Cannot reach the API at {self.base_url}: {cause}.") from None
        return bytes(body)


def named(url: str) -> str:
    """For the start of a message."""
    return f"The API at {url.partition('?')[0]}"


def _connection() -> pycurl.Curl:
    """It takes its proxy from the environment."""
    connection = pycurl.Curl()
    options: dict[int, str | int] = {
        pycurl.USERAGENT: f"parliament-assets/{__version__}",
        pycurl.ACCEPT_ENCODING: "gzip",
        pycurl.BUFFERSIZE: 1 << 20,
        pycurl.NOSIGNAL: 1,  # needed in threads
        pycurl.CONNECTTIMEOUT: 10,
        # A minute of silence; the API itself gives up on a query after 30 s.
        pycurl.LOW_SPEED_LIMIT: 1,
        pycurl.LOW_SPEED_TIME: 60,
    }
    for option, value in options.items():
        connection.setopt(option, value)
    connection.setopt(pycurl.CAINFO, os.fsencode(os.environ.get("SSL_CERT_FILE") or certifi.where()))
    return connection


def _refusal(url: str, status: int, body: bytes, pause: float) -> ApiError:
    try:
        detail = f": {orjson.loads(body)['error']['message'][:200].rstrip('.')}"
    except (ValueError, KeyError, TypeError):
        detail = ""
    message = f"{named(url)} answered {status}{detail}."
    if status < 500 and status not in (408, 429):
        return ApiError(message, status)
    error = (Overloaded if status in (500, 504) else TransientError)(message, status)
    error.pause = pause
    return error


def _error_of(state: tenacity.RetryCallState) -> TransientError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TransientError)
    return error


def _log_pause(state: tenacity.RetryCallState) -> None:
    # Short pauses are routine; a long one would look like a hang.
    level = logging.INFO if state.upcoming_sleep > 10 else logging.DEBUG
    log.log(level, "%s Trying again in %.0f s.", _error_of(state), state.upcoming_sleep)
