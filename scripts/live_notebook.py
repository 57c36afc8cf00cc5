"""A notebook in a browser tab, driven from Python."""

import ast
import json
import secrets
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator

from scripts.live_lab import Lab

_HELPERS = Path(__file__).with_suffix(".js")


def write_notebook(path: Path, *sources: str) -> None:
    """A notebook of code cells that have not been run."""
    blank: dict[str, Any] = {"cell_type": "code", "metadata": {}, "outputs": []}
    cells = [
        {**blank, "id": f"cell-{n}", "source": source, "execution_count": None}
        for n, source in enumerate(sources)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    whole = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(whole))


def _new_notebook(lab: Lab) -> str:
    name = f"{secrets.token_hex(4)}.ipynb"
    write_notebook(lab.folder / name)
    return name


class Tab:
    """A page with no history, which notes its console's errors and every address that it asks."""

    def __init__(self, browser: Browser, url: str, **browser_options: Any) -> None:
        browser_options.setdefault("viewport", {"width": 1200, "height": 1000})
        self.page = browser.new_context(**browser_options).new_page()
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: self.errors.append(m.text) if m.type == "error" else None)
        self.page.context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.add_init_script(path=_HELPERS)
        self.page.goto(url)

    def hosts(self) -> set[str | None]:
        """The machines that the page has asked for anything."""
        urls = [url.removeprefix("blob:") for url in self.requests]
        return {urlsplit(url).hostname for url in urls if not url.startswith("data:")}


class Cells:
    """A page whose Python can be asked."""

    def value(self, expression: str) -> Any:
        """An expression's value in Python. It must be JSON."""
        raise NotImplementedError

    def wait_for(self, condition: str) -> None:
        """Wait until an expression is true in Python."""
        deadline = time.monotonic() + 15
        while not self.value(condition):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{condition} did not come true")
            time.sleep(0.05)


class Notebook(Tab, Cells):
    """A notebook open in its own browser tab: a new one, or `name` from the lab's folder.

    `settings` are for this load of the page alone, by the name of each plugin.
    """

    def __init__(
        self,
        lab: Lab,
        name: str | None = None,
        settings: Mapping[str, Mapping[str, object]] | None = None,
        **browser_options: Any,
    ) -> None:
        name = name or _new_notebook(lab)
        self.lab = lab
        try:
            for plugin, values in (settings or {}).items():
                lab.write_settings(plugin, values)
            super().__init__(lab.browser, lab.address_of(name), **browser_options)
            self._wait_until_ready()
        finally:
            for plugin in settings or {}:
                lab.write_settings(plugin, {})

    def _wait_until_ready(self) -> None:
        self.page.wait_for_function("liveLab.isReady()", timeout=90_000)
        self._wait("the layout to be restored", "liveLab.tidy()")

    def _wait(self, what: str, promise: str, *args: object) -> Any:
        """`page.evaluate` with a time limit. The JavaScript in `promise` can use `args`."""
        script = f"([what, ...args]) => liveLab.inTime(what, {promise})"
        return self.page.evaluate(script, [what, *args])

    def reload(self) -> None:
        """Load the page afresh. The kernel lives on."""
        self.page.reload()
        self._wait_until_ready()

    def reload_with_widgets(self) -> None:
        """Reload, and draw the outputs only once the page has the widgets' models."""
        self.reload()
        self._wait("the widgets to be restored", "liveLab.redrawRestoredWidgets()")
        self.errors[:] = [error for error in self.errors if "widget model not found" not in error]

    def start_afresh(self) -> None:
        """End the kernel, whether or not it is alive, and load a new notebook into the tab."""
        self.shut_down()
        # The old page asks for the list of kernels now, and would drop a kernel newer than it.
        self.page.goto(self.lab.address_of(_new_notebook(self.lab)))
        self._wait_until_ready()

    def show(self, code: str) -> Locator:
        """Make `code` the notebook's only cell, run it, and give its output."""
        self._wait(f"the cell {code!r}", "liveLab.runOnlyCell(...args)", code)
        return self.page.locator(".jp-Notebook .jp-OutputArea")

    def run(self, code: str) -> None:
        """Run statements in the kernel, and wait for them."""
        self._wait(f"the end of {code!r}", "liveLab.execute(...args)", code, "None")

    def start(self, code: str) -> None:
        """Set statements running in the kernel, and return once it is busy with them."""
        self._wait(f"the start of {code!r}", "liveLab.start(...args)", code)

    def value(self, expression: str) -> Any:
        as_json = f"__import__('json').dumps({expression})"
        text = self._wait(f"the value of {expression}", "liveLab.execute(...args)", "", as_json)
        return json.loads(ast.literal_eval(text))

    def command(self, name: str, **arguments: Any) -> None:
        """Run one of JupyterLab's commands."""
        self._wait(name, "jupyterapp.commands.execute(...args).then(() => {})", name, arguments)

    def set_theme(self, theme: str) -> None:
        """Switch to the "Light" or the "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def shut_down(self) -> None:
        """End the kernel."""
        self._wait("the kernel to shut down", "liveLab.panel().sessionContext.shutdown()")

    def close(self) -> None:
        """End the kernel and close the tab."""
        self.shut_down()
        self.page.context.close()
