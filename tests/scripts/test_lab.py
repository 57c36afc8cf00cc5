import json
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from scripts.environment import ROOT
from scripts.servers import jupyter_apart, running, wait_for_jupyter


def test_it_serves_the_lesson_on_loopback_behind_a_token(tmp_path):
    script = [sys.executable, ROOT / "scripts/lab.py", "lessons", "--no-browser"]
    fetch, environment = build_opener(ProxyHandler({})).open, jupyter_apart(tmp_path)
    with running(script, cwd=tmp_path, env=environment) as server:
        url, runtime = wait_for_jupyter(server, tmp_path), tmp_path / "runtime"
        token = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["token"]
        assert urlsplit(url).netloc == f"127.0.0.1:{environment['JUPYTER_PORT']}"
        assert "/tree/01-play.ipynb" in next(runtime.glob("*-open.html")).read_text()
        lesson = f"{url}api/contents/01-play.ipynb"
        with fetch(f"{lesson}?token={token}") as answer:
            assert json.load(answer)["type"] == "notebook"
        assert (tmp_path / "lessons/01-play.ipynb").exists()
        with pytest.raises(HTTPError, match="403"):
            fetch(lesson)
