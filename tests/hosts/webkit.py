"""WebKitGTK, driven by plain WebDriver commands."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from scripts.programs import ensure_program
from scripts.servers import free_port, running, wait_for_port

MIDDLE = """const element = document.querySelector(arguments[0]);
element.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = element.getBoundingClientRect();
return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };"""
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


class WebKit:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        [binary] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        self.url += "/" + self.command("", capabilities={"alwaysMatch": options})["sessionId"]
        self.command("/window/rect", width=1280, height=1000)

    def command(self, path, method="POST", **body):
        request = Request(self.url + path, json.dumps(body).encode(), method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def run(self, script, *args):
        return self.command("/execute/sync", script=script, args=args)

    def wait_for(self, expression):
        deadline = time.monotonic() + 90
        while not self.run(f"return Boolean({expression})"):
            assert time.monotonic() < deadline, f"{expression} did not come true"
            time.sleep(0.1)

    def point(self, *steps):
        """Each step is a selector to move to, or DOWN or UP."""
        moves = [
            {"type": "pointerMove", "duration": 100, **self.run(MIDDLE, step)}
            if isinstance(step, str)
            else step
            for step in steps
        ]
        self.command("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def click(self, selector):
        self.point(selector, DOWN, UP)

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.command("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])


@contextmanager
def running_webkit(home):
    driver, port = ensure_program("WebKitWebDriver", "webkit2gtk-driver"), free_port()
    xvfb = [ensure_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            variables = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
            with running([driver, f"--port={port}"], home, variables) as server:
                wait_for_port(server, port)
                webkit = WebKit(port)
                try:
                    yield webkit
                finally:
                    webkit.command("", "DELETE")
        finally:
            screen.terminate()
