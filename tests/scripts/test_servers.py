import json
import os
import socket
import sys
from threading import Timer

import pytest

from scripts.servers import free_port, jupyter_apart, running, wait_for_jupyter


def test_processes_that_start_together_give_jupyter_different_ports(monkeypatch, tmp_path):
    ports = set()
    for pid in range(1998, 2003):
        monkeypatch.setattr(os, "getpid", lambda pid=pid: pid)
        ports.add(jupyter_apart(tmp_path)["JUPYTER_PORT"])
    assert len(ports) == 5


def test_a_port_in_use_is_passed_over():
    taken = free_port()
    with socket.create_server(("127.0.0.1", taken)):
        assert free_port() != taken


def test_a_server_that_announces_itself_but_never_listens_has_not_started(tmp_path):
    port, runtime = free_port(), tmp_path / "runtime"
    runtime.mkdir()
    (runtime / "jpserver-1.json").write_text(json.dumps({"port": port, "url": "announced"}))
    (runtime / "jpserver-1-open.html").write_text("</html>")
    command = [sys.executable, "-c", "import time; time.sleep(60)"]
    with running(command, tmp_path, os.environ) as server:
        with socket.create_server(("127.0.0.1", port)):
            assert wait_for_jupyter(server, tmp_path) == "announced"
        Timer(0.3, server.terminate).start()
        with pytest.raises(RuntimeError, match="did not start"):
            wait_for_jupyter(server, tmp_path)
