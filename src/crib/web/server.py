"""Listens on a port, and runs the app there."""

import errno
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from crib.core.errors import CribError

USUAL_PORT = 8121
SPARE_PORTS = 9
ANY_PORT = 0
STOPPING_SECONDS = 1
OPEN_FILES = 20_000


class CannotListenError(CribError):
    """A port that is taken, or an address that is not this computer's."""


def listen(address: str, port: int | None = None) -> socket.socket:
    """Listen on `port`, or else on the first free one, so that a restart finds the same."""
    if port is None:
        for spare in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS + 1):
            with suppress(CannotListenError):
                return listen(address, spare)
        return listen(address, ANY_PORT)
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"port {port} is in use; choose another, or leave out --port",
            errno.EACCES: f"you may not use port {port}; choose another, or leave out --port",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this computer",
        }
        raise CannotListenError(causes.get(error.errno, f"cannot listen: {error}")) from error
    # Asyncio sets this only on sockets of its own making. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_connections() -> None:
    """Raise the limit on open files. Each guest takes about four, and 1,024 is usual."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def run(app: Starlette, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    """Serve until Ctrl-C, which is then raised as `KeyboardInterrupt`.

    Forwarded headers are believed only from the `proxies`.
    """
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    _Server(config).run([listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Cutting a review short is no fault, but Uvicorn would print a traceback for it.
        logging.getLogger("uvicorn.error").disabled = True
        await super().shutdown(sockets)
