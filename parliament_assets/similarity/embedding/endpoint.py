"""One request for vectors: its retries, and the checks on its answer."""

import logging
from base64 import b64encode
from typing import Any
from urllib.parse import unquote, urlsplit

import httpx2
import numpy as np
import openai
import orjson
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from parliament_assets import __version__
from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings

log = logging.getLogger(__name__)
ATTEMPTS, TIMEOUT_SECONDS, LONGEST_PAUSE_SECONDS = 5, 120, 60
REMEDIES = {
    400: "Check PARLIAMENT_EMBEDDING_MODEL, or lower PARLIAMENT_EMBEDDING_BATCH_SIZE.",
    401: "Check OPENROUTER_API_KEY. For another host than OpenRouter, also set PARLIAMENT_EMBEDDING_URL.",
    402: "The account is out of credits.",
    403: "Check OPENROUTER_API_KEY.",
    404: "Check PARLIAMENT_EMBEDDING_URL and PARLIAMENT_EMBEDDING_MODEL.",
    413: "Lower PARLIAMENT_EMBEDDING_BATCH_SIZE.",
    422: "Check PARLIAMENT_EMBEDDING_MODEL, or lower PARLIAMENT_EMBEDDING_BATCH_SIZE.",
}
# A text that is too long gets 400, 413 or 422, and from some local servers 500. One that is moderated gets 403.
REFUSING = (400, 403, 413, 422, 500)


class Fault(Exception):
    """Its message continues 'The embedder ...'."""

    def __init__(
        self,
        what: str,
        *,
        is_transient: bool = True,
        remedy: str = "Try again later.",
        pause: float = 0,
        status: int | None = None,
    ) -> None:
        super().__init__(what)
        self.is_transient, self.remedy, self.pause, self.status = is_transient, remedy, pause, status


class Refusal(ParliamentError):
    """A failure that one of the texts may have caused."""

    def __init__(self, message: str, answer: str = "") -> None:
        super().__init__(message)
        self.answer = answer


class PlainClient(openai.OpenAI):
    """Sends none of the headers that it finds in OPENAI_* variables, which are meant for another host."""

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        agent = f"parliament-assets/{__version__}"
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": agent}


class EmbeddingEndpoint:
    def __init__(self, settings: Settings, host: str, key: str) -> None:
        self._settings, self.host = settings, host
        url = urlsplit(settings.embedding_url)
        login = unquote(url.username or ""), unquote(url.password or "")
        basic = b64encode(":".join(login).encode()).decode() if any(login) else ""
        self._authorization = f"Basic {basic}" if basic else f"Bearer {key or 'none'}"
        secrets = {key, basic, basic and ":".join(login), login[1] or login[0], url.password}
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)
        try:
            # The client gets neither key nor password, so it cannot log them.
            self._client = PlainClient(
                base_url=url._replace(netloc=self.host).geturl(),
                api_key="none",
                max_retries=0,
                timeout=TIMEOUT_SECONDS,
                http_client=openai.DefaultHttpxClient(event_hooks={"request": [self._authorize]}),
            )
        except (httpx2.InvalidURL, ValueError, ImportError):
            raise ParliamentError("PARLIAMENT_EMBEDDING_URL, or the proxy in the environment, is not usable.") from None

    def close(self) -> None:
        self._client.close()

    def vectors(self, texts: list[str], width: int | None) -> Matrix:
        """A row of unit length per text, `width` wide if that is given."""
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, Fault) and error.is_transient),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._pause,
            reraise=True,
        )
        try:
            return retrying(lambda: _checked(self._request(texts), len(texts), width))
        except Fault as fault:
            tries = f", {ATTEMPTS} times" if fault.is_transient else ""
            message = f"The embedder at {self.host} {fault}{tries}. {fault.remedy} What it gave before is kept."
            if fault.status in REFUSING:
                raise Refusal(message, str(fault)) from None
            raise ParliamentError(message) from None

    def _authorize(self, request: httpx2.Request) -> None:
        """Before each request, also after a redirect."""
        base = self._client.base_url
        if (request.url.scheme, request.url.netloc) != (base.scheme, base.netloc):
            raise Fault(
                f"redirects to {request.url.scheme}://{request.url.netloc.decode()}",
                is_transient=False,
                remedy="Nothing was sent there. If you trust it, name it in PARLIAMENT_EMBEDDING_URL.",
            )
        request.headers["Authorization"] = self._authorization

    def _request(self, texts: list[str]) -> Any:
        try:
            # Raw, because the client's own parsing builds an object around each float list and checks nothing.
            body = {"model": self._settings.embedding_model, "input": texts, "encoding_format": "float"}
            response = self._client.post("/embeddings", body=body, cast_to=httpx2.Response)
            answer = orjson.loads(response.content)
        except openai.APIStatusError as error:
            status, asked = error.status_code, error.response.headers.get("retry-after", "")
            raise Fault(
                f"answered {status}{self._quoted(error.body)}",
                is_transient=status in (408, 409, 429) or status >= 500,
                remedy=REMEDIES.get(status, "Try again later."),
                pause=int(asked) if asked.isdecimal() else 0,
                status=status,
            ) from None
        except openai.APITimeoutError:
            raise Fault(f"gave no answer in {TIMEOUT_SECONDS} s") from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, Fault):
                raise error.__cause__ from None
            raise Fault("could not be reached", remedy="Check PARLIAMENT_EMBEDDING_URL and the network.") from None
        except orjson.JSONDecodeError:
            raise Fault("answered with something that is not valid JSON") from None
        if isinstance(answer, dict) and (problem := answer.get("error")):
            code = problem.get("code") if isinstance(problem, dict) else None
            if code in (400, 401, 402, 403, 413, 422):
                raise Fault(
                    f"answered {code} inside a 200{self._quoted(problem)}",
                    is_transient=False,
                    remedy=REMEDIES[code],
                    status=code,
                )
            raise Fault(f"answered an error inside a 200{self._quoted(problem)}")
        return answer

    def _quoted(self, problem: object) -> str:
        """The server's own words. Some servers repeat the key or the password in them."""
        words = problem.get("message") if isinstance(problem, dict) else problem
        if not isinstance(words, str) or not words.strip() or words.lstrip().startswith("<"):
            return ""
        for secret in self._secrets:
            words = words.replace(secret, "[key]")
        line = " ".join(words.split())
        return f" ({''.join(filter(str.isprintable, line))[:200].rstrip('.')})"

    def _pause(self, state: RetryCallState) -> float:
        fault = state.outcome.exception() if state.outcome else None
        assert isinstance(fault, Fault)
        log.debug("The embedder %s.", fault)
        doubling = self._settings.retry_seconds * 2.0 ** (state.attempt_number - 1)
        return min(max(doubling, fault.pause), LONGEST_PAUSE_SECONDS)


def _checked(answer: Any, count: int, width: int | None) -> Matrix:
    try:
        items = answer["data"]
        if len(items) != count:
            raise Fault(f"gave {len(items)} vectors for {count} texts")
        # The order is not promised, and neither is the index.
        by_index = {at if item.get("index") is None else item["index"]: item for at, item in enumerate(items)}
        vectors = np.array([by_index[index]["embedding"] for index in range(count)], dtype=np.float64)
        _, found_width = vectors.shape
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Fault("did not give one list of numbers per text, all of one width") from None
    if width and found_width != width:
        raise Fault(
            f"gave vectors {found_width} wide, where this model's are {width}",
            is_transient=False,
            remedy="If it serves another model now, name that one in PARLIAMENT_EMBEDDING_MODEL.",
        )
    if not (np.abs(vectors) < 1e15).all() or not vectors.astype(np.float32).any(axis=1).all():
        raise Fault("gave vectors that are empty or not finite")
    return unit_rows(vectors.astype(np.float32))
