import os
import secrets
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT, install
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook, Tab, write_notebook
from scripts.servers import free_port, jupyter_apart, running, wait_for_port
from tests.hosts.visit import BOARD_AND_WITNESS, play_select_and_ask

MARIMO_APP = """
import marimo

app = marimo.App(width="medium")

@app.cell
def _():
    import marimo as mo
    from cruel_widget import CruelWidget
    w = mo.ui.anywidget(CruelWidget(deal=1))
    w
    return mo, w

@app.cell
def _(mo, w):
    mo.md(f"Python sees {w.selected_card} after {len(w.game.moves)}")
"""


@pytest.fixture(scope="module")
def python():
    return install("hosts", venv=ROOT / ".venv-hosts")


def test_jupyterlab(browser):
    with running_lab(browser) as lab:
        notebook = Notebook(lab)
        notebook.show(BOARD_AND_WITNESS)
        play_select_and_ask(notebook)


def test_notebook_7(browser, python):
    launcher = [python, "-m", "notebook", "--JupyterNotebookApp.expose_app_in_browser=True"]
    with running_lab(browser, launcher) as lab:
        notebook = Notebook(replace(lab, route="notebooks/{name}?token={token}"))
        expect(notebook.page.locator("body")).to_have_attribute("data-notebook", "notebooks")
        notebook.show(BOARD_AND_WITNESS)
        play_select_and_ask(notebook)


def test_voila(browser, python, tmp_path):
    write_notebook(tmp_path / "game.ipynb", BOARD_AND_WITNESS)
    port, token = free_port(), secrets.token_hex(16)
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}", f"--token={token}"]
    command = [python, "-m", "voila", "game.ipynb", *options]
    with running(command, tmp_path, jupyter_apart(tmp_path)) as server:
        wait_for_port(server, port)
        play_select_and_ask(Tab(browser, f"http://127.0.0.1:{port}/?token={token}"))


def test_marimo(browser, python, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_APP)
    port, token = free_port(), secrets.token_hex(16)
    options = ["--headless", "--host=127.0.0.1", f"--port={port}", f"--token-password={token}"]
    apart = {"XDG_CONFIG_HOME": str(tmp_path), "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    command = [python, "-m", "marimo", "run", "game.py", *options]
    with running(command, tmp_path, {**os.environ, **apart}) as server:
        wait_for_port(server, port)
        play_select_and_ask(Tab(browser, f"http://127.0.0.1:{port}/?access_token={token}"))
