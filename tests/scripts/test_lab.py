import json
import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from scripts.environment import ROOT
from scripts.lab import lab_command
from scripts.live_lab import wait_for_url


def test_the_users_arguments_replace_the_defaults():
    command = lab_command(["--ip", "::1", "--port=9000"])
    assert command[-3:] == ["--ip", "::1", "--port=9000"]
    assert not any("127.0.0.1" in argument for argument in command)


def test_it_serves_the_lesson_on_loopback_behind_a_token(tmp_path):
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    script = [sys.executable, ROOT / "scripts/lab.py", "--no-browser"]
    server = subprocess.Popen(script, cwd=tmp_path, env={**os.environ, **folders})
    fetch = build_opener(ProxyHandler({})).open
    try:
        url = wait_for_url(server, tmp_path)
        token = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())["token"]
        assert urlsplit(url).hostname == "127.0.0.1"
        assert "/lab/tree/notebooks/01-play.ipynb" in next(tmp_path.glob("*-open.html")).read_text()
        lesson = f"{url}api/contents/notebooks/01-play.ipynb"
        with fetch(f"{lesson}?token={token}") as answer:
            assert json.load(answer)["type"] == "notebook"
        with pytest.raises(HTTPError, match="403"):
            fetch(lesson)
    finally:
        server.terminate()
        server.wait(30)
