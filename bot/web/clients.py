"""Who is calling, for rate limits."""

import logging
from collections.abc import Sequence
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from aiohttp import web

log = logging.getLogger(__name__)


def client_of(request: web.Request, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest address that is not a trusted proxy. What stands left of it, the client may have made up."""
    forwarded = [hop for line in request.headers.getall("X-Forwarded-For", []) for hop in line.split(",")]
    if forwarded and not proxies:
        _warn_once()
    client = _address(request.remote or "")
    while client and forwarded and any(client in proxy for proxy in proxies):
        if (hop := _address(forwarded.pop())) is None:
            break
        client = hop
    # One subscriber gets a whole /64.
    return str(IPv6Network((int(client), 64), strict=False) if isinstance(client, IPv6Address) else client)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    # Some proxies add the port: 203.0.113.7:4711, [2001:db8::7]:4711.
    host = text[1:].partition("]")[0] if text.startswith("[") else text.split(":")[0] if text.count(":") == 1 else text
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@cache
def _warn_once() -> None:
    log.warning("A request came through a proxy. Name it in trusted_proxies, or all its users share one rate limit.")
