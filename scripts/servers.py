"""Starting servers on loopback, also from several processes at once."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Server = subprocess.Popen[bytes]
_PORTS_EACH = 10


@contextmanager
def running(command: Sequence[str | Path], cwd: Path, env: Mapping[str, str]) -> Iterator[Server]:
    """A server, which is stopped afterwards."""
    server = subprocess.Popen(command, cwd=cwd, env=env)
    try:
        yield server
    finally:
        server.terminate()
        server.wait(30)


def free_port() -> int:
    """A port that no other process will choose before the server has taken it."""
    # Each process has a block, above the ports that browsers refuse and below the system's own.
    first = 12_000 + os.getpid() % 2000 * _PORTS_EACH
    for port in range(first, first + _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError(f"The {_PORTS_EACH} ports from {first} are all in use.")


def jupyter_apart(home: Path) -> dict[str, str]:
    """An environment in which Jupyter has its own port, and keeps its files under `home`."""
    folders = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
    # Two servers that start together would both find the usual port free, and one would die.
    return {**os.environ, **folders, "JUPYTER_PORT": str(free_port())}


def wait_for_port(server: Server, port: int) -> None:
    """Wait until a starting server takes connections."""

    def is_listening() -> bool:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    _wait_until(is_listening, server)


def wait_for_jupyter(server: Server, home: Path) -> str:
    """The address of a server that was started with `jupyter_apart(home)`, once it answers."""
    runtime = home / "runtime"

    def has_announced() -> bool:
        # A file exists before it is whole. This page is the last that the server writes.
        pages = runtime.glob("jpserver-*-open.html")
        return any("</html>" in page.read_text(encoding="utf-8") for page in pages)

    _wait_until(has_announced, server)
    announced = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
    # Jupyter names its port before it listens there.
    wait_for_port(server, announced["port"])
    return str(announced["url"])


def _wait_until(is_ready: Callable[[], bool], server: Server) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        if is_ready():
            return
        time.sleep(0.1)
    raise RuntimeError("The server did not start. Its log is above.")
