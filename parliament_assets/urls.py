"""What counts as the address of a service, and where one may send us on to."""

import re
from urllib.parse import SplitResult, urlsplit

KAMER_DOMAIN = "tweedekamer.nl"


def web_url(text: str) -> SplitResult | None:
    """Its parts, if it is an http(s) URL with a host and a usable port."""
    try:
        url = urlsplit(text)
        return url if url.scheme in ("http", "https") and url.hostname and url.port != 0 else None
    except ValueError:
        return None


def folder_url(text: str) -> str | None:
    """With a closing slash, if it is an http(s) URL that a file's name can follow, and holds no password."""
    url = web_url(text := text.strip())
    if (
        not url
        or "@" in url.netloc
        or not text.isprintable()
        or re.search(r'[\s?#<>"{}|\\^`]|%(?![0-9a-fA-F]{2})', text)
    ):
        return None
    return f"{url.scheme}://{url.netloc}{url.path.removesuffix('/index.html').rstrip('/')}/"


def may_follow(service: SplitResult, link: str) -> bool:
    """Whether a link or redirect stays at the service's host and port, or within the Kamer's domain."""
    if not (target := web_url(link)) or (service.scheme, target.scheme) == ("https", "http"):
        return False
    is_kamer = all(f".{url.hostname}".endswith(f".{KAMER_DOMAIN}") for url in (service, target))
    return is_kamer or _origin(service) == _origin(target)


def without_password(text: str) -> str:
    """An @ in a URL's path stays. In what is no URL, all that could be a password goes."""
    login = r"[^/?#]*@" if web_url(text) else r".*@"
    return re.sub(rf"^([^/@]*//)?{login}", r"\1", text, count=1)


def _origin(url: SplitResult) -> tuple[str | None, int]:
    return url.hostname, url.port or (443 if url.scheme == "https" else 80)
