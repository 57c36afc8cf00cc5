"""A real JupyterLab and kernel in a real browser, for tests, benchmarks and screenshots."""

import ast
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, sync_playwright

from scripts.programs import BROWSER_ADVICE, find_browser

_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
_HELPERS = Path(__file__).with_name("live_lab.js")


@dataclass
class Lab:
    """A running server, the folder that it serves, and a browser."""

    url: str
    token: str
    folder: Path
    browser: Browser


@contextmanager
def running_lab() -> Iterator[Lab]:
    """Start JupyterLab on loopback, apart from the user's own settings."""
    executable = find_browser() or sys.exit(BROWSER_ADVICE)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home, token = Path(name), secrets.token_hex(16)
        server = _start_server(home, token)
        try:
            url = wait_for_url(server, home / "runtime")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=executable)
                yield Lab(url, token, home / "notebooks", browser)
        finally:
            server.terminate()
            server.wait(30)


def _start_server(home: Path, token: str) -> subprocess.Popen[bytes]:
    (home / "notebooks").mkdir()
    for plugin, settings in _SETTINGS.items():
        _write_settings(home, plugin, settings)
    folders = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--ServerApp.root_dir={home / 'notebooks'}",
        "--ServerApp.log_level=ERROR",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        '--ServerApp.tornado_settings={"page_config_data": {"buildCheck": False}}',
    ]
    return subprocess.Popen(command, env={**os.environ, **folders, "JUPYTER_TOKEN": token})


def _write_settings(home: Path, plugin: str, settings: Mapping[str, object]) -> None:
    file = home / "config/lab/user-settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(settings))


def wait_for_url(server: subprocess.Popen[bytes], runtime: Path) -> str:
    """The address that a starting server writes to its runtime folder."""
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        # A file exists before it is whole. This page is the last that the server writes.
        pages = runtime.glob("jpserver-*-open.html")
        if any("</html>" in page.read_text(encoding="utf-8") for page in pages):
            return str(json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"])
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start. Its log is above.")


class Notebook:
    """A notebook open in its own browser tab: a new one, or `name` from the lab's folder."""

    def __init__(self, lab: Lab, name: str | None = None, **browser_options: Any) -> None:
        if name is None:
            name = f"{secrets.token_hex(4)}.ipynb"
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            empty = {"cells": [], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
            (lab.folder / name).write_text(json.dumps(empty))
        browser_options.setdefault("viewport", {"width": 1200, "height": 1000})
        self.page = lab.browser.new_context(**browser_options).new_page()
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: self.errors.append(m.text) if m.type == "error" else None)
        self.page.context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.add_init_script(path=_HELPERS)
        workspace = secrets.token_hex(4)
        self.page.goto(f"{lab.url}lab/workspaces/{workspace}/tree/{name}?token={lab.token}")
        self.folder = lab.folder
        self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        self.page.wait_for_function("liveLab.isReady()", timeout=90_000)
        self.page.evaluate("liveLab.tidy()")

    def reload(self) -> None:
        """Load the page afresh. The kernel lives on."""
        self.page.reload()
        self._wait_until_ready()

    def use_settings(self, plugin: str, **settings: Any) -> None:
        """Load the page afresh with these settings. Other pages keep the usual ones."""
        _write_settings(self.folder.parent, plugin, settings)
        try:
            self.reload()
        finally:
            _write_settings(self.folder.parent, plugin, {})

    def show(self, code: str) -> Locator:
        """Make `code` the notebook's only cell, run it, and give its output."""
        self.page.evaluate("code => liveLab.runOnlyCell(code)", code)
        return self.page.locator(".jp-Notebook .jp-OutputArea")

    def run(self, code: str) -> None:
        """Run statements in the kernel, and wait for them."""
        self.page.evaluate("code => liveLab.execute(code, 'None')", code)

    def start(self, code: str) -> None:
        """Set statements running in the kernel, and return once it is busy with them."""
        self.page.evaluate("code => liveLab.start(code)", code)

    def value(self, expression: str) -> Any:
        """An expression's value in the kernel. It must be JSON."""
        as_json = f"__import__('json').dumps({expression})"
        text = self.page.evaluate("expression => liveLab.execute('', expression)", as_json)
        return json.loads(ast.literal_eval(text))

    def wait_for(self, condition: str) -> None:
        """Wait until an expression is true in the kernel."""
        deadline = time.monotonic() + 15
        while not self.value(condition):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{condition} did not come true")
            time.sleep(0.05)

    def command(self, name: str, **arguments: Any) -> None:
        """Run one of JupyterLab's commands."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def set_theme(self, theme: str) -> None:
        """Switch to the "Light" or the "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self) -> None:
        """End the kernel and close the tab."""
        self.page.evaluate("liveLab.panel().sessionContext.shutdown()")
        self.page.context.close()
