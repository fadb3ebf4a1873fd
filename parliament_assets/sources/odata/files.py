"""Downloads the file of a record, and tells one that is missing or broken from a source that serves none."""

import re
from functools import partial

from parliament_assets.sources.odata.failures import (
    ApiError,
    ForeignHost,
    Outage,
    Overloaded,
    TooLarge,
    TransientError,
    named,
)
from parliament_assets.sources.odata.patience import FEW_ATTEMPTS
from parliament_assets.sources.odata.transport import Transport
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES, FilesUnavailable, MissingFile, UnreachableFile

ABSENT = (204, 404, 410)
# What a firewall, a login page or a gateway sends with status 200.
NO_FILE = {
    "a web page": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", re.I),
    "an error message": re.compile(rb'\s*\{\s*"error"'),
}


class NoFile(TransientError):
    """The answer has status 200, but is something else."""


class Files:
    def __init__(self) -> None:
        self._last_served: str | None = None

    def read(self, transport: Transport, entity: str, record_id: str, patient: bool) -> bytes:
        url, is_source_up = f"{transport.base_url}/{entity}({record_id})/resource", False

        def is_hopeless(attempts: int, error: TransientError) -> bool:
            nonlocal is_source_up
            if is_source_up or (attempts > 1 and (isinstance(error, NoFile) or not patient)):
                return True
            is_timeout = isinstance(error, Overloaded) and error.status is None  # a minute for each attempt
            if (is_timeout or attempts % FEW_ATTEMPTS == 0) and not error.retry_after:
                # The file gets one more attempt, since the source may have come back just now.
                is_source_up = self._serves_others(transport)
            return False

        try:
            file = transport.get(url, partial(_checked, url), MAX_DOCUMENT_BYTES, is_hopeless)
        except TooLarge:
            raise MissingFile(f"larger than {MAX_DOCUMENT_BYTES / 1e6:.0f} MB") from None
        except (Outage, ForeignHost) as error:
            raise FilesUnavailable(str(error)) from None
        except ApiError as error:
            if error.status in ABSENT:
                raise MissingFile(f"the API answered {error.status}") from None
            raise UnreachableFile(str(error)) from None
        self._last_served = url
        return file

    def _serves_others(self, transport: Transport) -> bool:
        try:
            return bool((url := self._last_served) and _checked(url, transport.read(url, MAX_DOCUMENT_BYTES)))
        except ApiError:
            return False


def _checked(url: str, body: bytes) -> bytes:
    for what, pattern in NO_FILE.items():
        if pattern.match(body):
            raise NoFile(f"{named(url)} answered with {what} instead of the file.")
    return body
