"""A platform's addresses: the only ones that are called, and that may frame a page."""

import re
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from draftmark_classroom.lti.tables import Platform

# Strict, because an origin goes into a header, and no two parsers may find different hosts in it.
_ADDRESS = re.compile(
    r"(https?)://([a-z0-9_.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?(?:[/?][!-~]*)?", re.I | re.A
)
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_LOOPBACK = re.compile(r"http://(([\w-]+\.)*localhost|127(\.\d+){3}|\[::1\])(:\d+)?")


def origin_of(url: str) -> str:
    """Empty for what is not a web address."""
    if not (match := _ADDRESS.fullmatch(url)):
        return ""
    scheme, host, port = match[1].lower(), match[2].lower(), match[3]
    return f"{scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[scheme]) else f":{port}")


def is_private_in_transit(url: str) -> bool:
    origin = origin_of(url)
    return origin.startswith("https:") or bool(_LOOPBACK.fullmatch(origin))


def origins(urls: Iterable[str]) -> list[str]:
    return sorted(set(map(origin_of, urls)) - {""})


def origins_of(platform: Platform) -> list[str]:
    endpoints = platform.login_url, platform.token_url, platform.key_set_url
    return origins([platform.issuer.url, *endpoints, *platform.other_origins])


def registered_origins(session: Session) -> list[str]:
    return origins(url for one in session.scalars(select(Platform)) for url in origins_of(one))
