"""What counts as the address of a service."""

from urllib.parse import SplitResult, urlsplit


def web_url(text: str) -> SplitResult | None:
    """Its parts, if it is an http(s) URL with a host and a usable port."""
    try:
        url = urlsplit(text)
        return url if url.scheme in ("http", "https") and url.hostname and url.port != 0 else None
    except ValueError:
        return None
