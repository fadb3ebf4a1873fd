"""How long a failed request is repeated, and what the user sees meanwhile."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

import tenacity

from parliament_assets.parallel import pause
from parliament_assets.progress import duration
from parliament_assets.sources.odata.failures import NoConnection, Outage, TransientError

log = logging.getLogger(__name__)
Result = TypeVar("Result")
# Pauses in units of `retry_seconds`: at its default of half a second, five minutes in all.
PAUSES = (1, 2, 4, 8, *[10] * 58)
ATTEMPTS = len(PAUSES) + 1
FEW_ATTEMPTS = 5
LONGEST_WAIT = 300  # seconds: for a Retry-After, and for requests that each run into a time-out
NOTICE_UNITS = 60  # between two lines about one outage
RERUN = "Run the command again later: it resumes with what it has fetched."


class Patience:
    """Shared by all requests to one service, so that they heed one Retry-After and report one outage."""

    def __init__(self, retry_seconds: float, is_patient: bool) -> None:
        self.is_patient, self._unit = is_patient, retry_seconds
        self._has_connected = False
        self._not_before = 0.0
        self._noticed_at: float | None = None

    def repeat(self, request: Callable[[], Result], is_hopeless: Callable[[int, TransientError], bool]) -> Result:
        """Its result. Raises the last error if the caller finds it hopeless after so many attempts, else `Outage`."""

        def stop(state: tenacity.RetryCallState) -> bool:
            error, attempts, seconds = _error_of(state), state.attempt_number, state.seconds_since_start or 0
            self._has_connected |= not isinstance(error, NoConnection)
            # A host that was never reached is more often misspelt, or the machine offline, than down.
            is_brief = not (self.is_patient and self._has_connected)
            if is_hopeless(attempts, error) or (is_brief and (attempts >= FEW_ATTEMPTS or error.retry_after > 10)):
                return True
            if error.retry_after > LONGEST_WAIT:
                raise Outage(f"{error} It asks to wait {duration(error.retry_after)}.", error.status)
            is_late = attempts >= FEW_ATTEMPTS and seconds > max(LONGEST_WAIT, self._unit * sum(PAUSES))
            if attempts == ATTEMPTS or is_late:
                raise Outage(f"{error} It was tried {attempts} times in {duration(seconds)}.", error.status)
            return False

        def attempt() -> Result:
            pause(self._not_before - time.monotonic())
            return request()

        result = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            wait=lambda state: self._unit * PAUSES[min(state.attempt_number, len(PAUSES)) - 1],
            stop=stop,
            before_sleep=self._announce,
            sleep=pause,
            reraise=True,
        )(attempt)
        self._has_connected = True
        return result

    def _announce(self, state: tenacity.RetryCallState) -> None:
        error, now = _error_of(state), time.monotonic()
        self._not_before = max(self._not_before, now + error.retry_after)
        # Short pauses are routine; a long one would look like a hang.
        is_long = state.attempt_number >= FEW_ATTEMPTS or max(error.retry_after, state.seconds_since_start or 0) > 10
        if is_long and (self._noticed_at is None or now - self._noticed_at >= self._unit * NOTICE_UNITS):
            self._noticed_at = now
            left = max(self._unit * sum(PAUSES) - (state.seconds_since_start or 0), error.retry_after)
            log.warning("%s Waiting for it, up to %s more.", error, duration(left))
        else:
            log.debug("%s Trying again.", error)


def _error_of(state: tenacity.RetryCallState) -> TransientError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, TransientError)
    return error
