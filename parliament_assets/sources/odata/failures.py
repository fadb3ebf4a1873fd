"""The ways in which a request to the API fails, each with a message that names the cause."""

import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx2
import orjson

from parliament_assets.errors import ParliamentError
from parliament_assets.urls import without_password


class ApiError(ParliamentError):
    """Repeating the request would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.url: str | None = None  # of the request, with its query


class TooLarge(ApiError):
    """The answer is longer than the caller allows."""


class ForeignHost(ApiError):
    """A link or a redirect leads to a host that may not be asked."""


class Outage(ApiError):
    """A transient error that outlasted all patience."""


class TransientError(ApiError):
    """Repeating the request may help."""

    retry_after = 0.0


class Overloaded(TransientError):
    """A 500 or a time-out, which is how a query that is too heavy ends."""


class NoConnection(TransientError):
    """The host is unknown, or takes no connection."""


def named(url: str) -> str:
    """For the start of a message."""
    return f"The API at {without_password(url.partition('?')[0])}"


def status_error(url: str, response: httpx2.Response, body: bytes) -> ApiError:
    try:
        detail = f": {orjson.loads(body)['error']['message'][:200].rstrip('.')}"
    except (ValueError, KeyError, TypeError, AttributeError):
        detail = ""
    status = response.status_code
    message = f"{named(url)} answered {status}{detail}."
    if (status < 500 and status not in (408, 429)) or status == 501:
        return ApiError(message, status)
    error = (Overloaded if status in (500, 504) else TransientError)(message, status)
    error.retry_after = _seconds_until(response.headers.get("Retry-After", "0"))
    return error


def network_error(base_url: str, url: str, error: httpx2.HTTPError) -> ApiError:
    if isinstance(error, httpx2.ReadTimeout):
        return Overloaded(f"{named(url)} gave no answer in time.")
    message = f"Cannot reach the API at {without_password(base_url)}"
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return ApiError(
            f"{message}: its certificate is not trusted ({getattr(cause, 'verify_message', cause)}). If your network "
            "inspects HTTPS, add its certificate to the system's, or name a bundle that holds it in SSL_CERT_FILE."
        )
    detail = str(error).rstrip(".") or type(error).__name__
    if isinstance(error, httpx2.ProxyError):
        return NoConnection(f"{message}: the proxy answered {detail}.")
    is_unconnected = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
    return (NoConnection if is_unconnected else TransientError)(f"{message}: {detail}.")


def _seconds_until(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        return int(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
