import json
import os
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from scripts.environment import ROOT
from scripts.live_lab import running, wait_for_url


def test_it_serves_the_lesson_on_loopback_behind_a_token(tmp_path):
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    script = [sys.executable, ROOT / "scripts/lab.py", "lessons", "--no-browser"]
    fetch = build_opener(ProxyHandler({})).open
    with running(script, cwd=tmp_path, env={**os.environ, **folders}) as server:
        url = wait_for_url(server, tmp_path)
        token = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())["token"]
        assert urlsplit(url).hostname == "127.0.0.1"
        assert "/lab/tree/01-play.ipynb" in next(tmp_path.glob("*-open.html")).read_text()
        lesson = f"{url}api/contents/01-play.ipynb"
        with fetch(f"{lesson}?token={token}") as answer:
            assert json.load(answer)["type"] == "notebook"
        assert (tmp_path / "lessons/01-play.ipynb").exists()
        with pytest.raises(HTTPError, match="403"):
            fetch(lesson)
