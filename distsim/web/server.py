"""Listening on a port and serving the application."""

import errno
import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from waitress.server import BaseWSGIServer, create_server

from distsim.core.errors import DistsimError
from distsim.web.app import MAX_REQUEST_BYTES, create_app
from distsim.web.backend import Backend
from distsim.web.guards import HostPolicy
from distsim.web.source import Source

# Most of these threads only wait for the backend, which limits the queries that run at a time.
_THREAD_COUNT = 48


@contextmanager
def open_server(
    source: Source, decisions_path: Path, host: str, port: int, allowed_hosts: tuple[str, ...] = ()
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """Yield a listening server, whose `run` serves requests until SIGINT, and its URL."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _bind_socket(host, port) as listener, closing(Backend(source, decisions_path)) as backend:
        address, port = listener.getsockname()[:2]
        app = create_app(backend, HostPolicy.from_address(address, (host, *allowed_hosts)))
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREAD_COUNT,
            ident="distsim",
            max_request_body_size=MAX_REQUEST_BYTES,
            max_request_header_size=8 * MAX_REQUEST_BYTES,
        )
        assert isinstance(server, BaseWSGIServer)
        address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        with closing(server):
            yield server, f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def _bind_socket(host: str, port: int) -> socket.socket:
    if not host:
        raise DistsimError("--host is empty. Pass an address such as 127.0.0.1.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise DistsimError(
                f"Port {port} is already in use. Stop the program that uses it, or pass another --port."
            ) from error
        raise DistsimError(f"Cannot listen on --host {host} --port {port}: {error.strerror}.") from error
