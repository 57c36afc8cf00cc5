"""A real JupyterLab and a real browser, for tests, benchmarks and screenshots."""

import json
import secrets
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scripts.programs import NO_BROWSER, find_browser
from scripts.servers import jupyter_apart, running, wait_for_jupyter

_JUPYTERLAB = (sys.executable, "-m", "jupyterlab")
_NO_NEWS = {"fetchNews": "false", "checkForUpdates": False}


@dataclass
class Lab:
    """A running server, the folder that it serves, and a browser."""

    url: str
    token: str
    folder: Path
    browser: Browser
    route: str = "lab/workspaces/{workspace}/tree/{name}?token={token}"

    def address_of(self, name: str) -> str:
        """Where a notebook opens, in a workspace of its own."""
        workspace = secrets.token_hex(4)
        return self.url + self.route.format(name=name, token=self.token, workspace=workspace)

    def write_settings(self, plugin: str, settings: Mapping[str, object]) -> None:
        """Replace a plugin's settings, for the pages that are loaded from now on."""
        name = f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file = self.folder.parent / "config/lab/user-settings" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))


@contextmanager
def running_browser() -> Iterator[Browser]:
    """A headless Chromium or Chrome."""
    executable = find_browser() or sys.exit(NO_BROWSER)
    with sync_playwright() as playwright:
        # Headless, it would hide the scrollbars that users see.
        shown = ["--hide-scrollbars"]
        # Otherwise it emulates a graphics card, which takes most of a core.
        yield playwright.chromium.launch(
            executable_path=executable, args=["--disable-gpu"], ignore_default_args=shown
        )


@contextmanager
def running_lab(
    browser: Browser, launcher: Sequence[str | Path] = _JUPYTERLAB, **variables: str
) -> Iterator[Lab]:
    """Start a Jupyter server on loopback, apart from the user's own settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home, token = Path(name), secrets.token_hex(16)
        folder = home / "cruel-lessons"
        folder.mkdir()
        command = [
            *(*launcher, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            f"--ServerApp.root_dir={folder}",
            "--ServerApp.log_level=ERROR",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            '--ServerApp.tornado_settings={"page_config_data": {"buildCheck": False}}',
        ]
        environment = {**jupyter_apart(home), "JUPYTER_TOKEN": token, **variables}
        with running(command, cwd=home, env=environment) as server:
            lab = Lab(wait_for_jupyter(server, home), token, folder, browser)
            lab.write_settings("@jupyterlab/apputils-extension:notification", _NO_NEWS)
            yield lab
