"""The checks that keep other web sites from reading the corpus or recording decisions."""

import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from flask import Response, abort, request

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class HostPolicy:
    """The accepted values of the Host header. Any other name may be a site's own, rebound to this machine."""

    names: frozenset[str] = frozenset({"localhost", "127.0.0.1", "::1"})
    allows_any_address: bool = False

    @classmethod
    def from_address(cls, address: str, names: Iterable[str]) -> Self:
        """Return the policy of a server that listens on `address` and is also known by `names`."""
        is_public = not ipaddress.ip_address(address).is_loopback
        own_names = [address, *names, *[socket.gethostname()] * is_public]
        return cls(cls.names | {name.lower() for name in own_names}, is_public)

    def check_host(self) -> None:
        try:
            name = urlsplit(f"//{request.host}").hostname or ""
            if name in self.names or (ipaddress.ip_address(name) and self.allows_any_address):
                return
        except ValueError:
            pass
        abort(
            Response(
                "Unknown Host header. Use the URL that distsim serve printed, or pass --allow-host.\n",
                400,
                mimetype="text/plain",
            )
        )


def check_origin() -> None:
    """Refuse a write that a page of another origin sent. A client that is not a browser names no origin."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    own_origins = (None, f"http://{request.host}", f"https://{request.host}")
    fetch_site = request.headers.get("Sec-Fetch-Site", "same-origin")
    if request.origin not in own_origins or fetch_site not in ("same-origin", "none"):
        abort(403, "A decision must come from a page of this server. Open /review and decide there.")


def add_security_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    return response
