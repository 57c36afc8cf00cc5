"""A test runs on a bare page, unless it is marked `jupyterlab`."""

from base64 import b64encode
from pathlib import Path

import matplotlib as mpl
import pytest

from scripts.environment import ROOT
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook
from tests.browser.bare_page import BarePage
from tests.browser.board import Board

IMPORTS = "import os, time, ipywidgets; from cruel_widget import *"
# An open widget would pass its size on to later ones.
CLOSE_WIDGETS = "from cruel_widget.widgets import base; [each.close() for each in list(base._OPEN)]"
PERMISSIONS = ["clipboard-read", "clipboard-write"]
# One is wide, and the other's letters reach beyond their line.
FONTS = {
    "wide": Path(mpl.get_data_path(), "fonts/ttf/DejaVuSans.ttf"),
    "tall": ROOT / "node_modules/@fontsource/noto-sans/files/noto-sans-latin-400-normal.woff2",
}
ADD_FONT = """async ([name, data]) => {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    document.fonts.add(await new FontFace(name, bytes).load());
}"""
USE_FONT = """name => {
    document.body.style.setProperty("--jp-ui-font-family", name);
    return [...document.fonts].some(({ family }) => family === name);
}"""


def use_font(page, name):
    """Gives the page one of `FONTS`, whichever the system has."""
    if not page.evaluate(USE_FONT, name):
        page.evaluate(ADD_FONT, [name, b64encode(FONTS[name].read_bytes()).decode()])


@pytest.fixture(scope="session")
def lab(browser):
    with running_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="session")
def shared_notebook(lab):
    """Opening a notebook takes as long as ten tests."""
    notebook = Notebook(lab, permissions=PERMISSIONS)
    yield notebook
    notebook.close()


@pytest.fixture(scope="module")
def modules_notebook(shared_notebook):
    yield shared_notebook
    # A board that is left on show could go on searching.
    shared_notebook.show("pass")


@pytest.fixture(scope="module")
def browser_options():
    """For the module's bare page."""
    return {}


@pytest.fixture(scope="module")
def bare_page(browser, browser_options):
    page = BarePage(browser, permissions=PERMISSIONS, **browser_options)
    yield page
    page.page.context.close()


@pytest.fixture
def viewport():
    return {"width": 1200, "height": 1000}


@pytest.fixture
def notebook(request, viewport, tmp_path, monkeypatch):
    """Each test also shows that the page was quiet and kept to itself."""
    is_in_jupyterlab = request.node.get_closest_marker("jupyterlab")
    tab = request.getfixturevalue("modules_notebook" if is_in_jupyterlab else "bare_page")
    # A bare page's cells run in this process, and may save files.
    monkeypatch.chdir(tmp_path)
    if tab.page.viewport_size != viewport:
        tab.page.set_viewport_size(viewport)
    # Drawing cards in flight doubles the cost of a move, so a test that needs them asks for them.
    tab.page.emulate_media(reduced_motion="reduce", forced_colors="none", color_scheme="light")
    tab.run(f"{CLOSE_WIDGETS}; {IMPORTS}")
    yield tab
    tab.page.evaluate("document.body.style.removeProperty('--jp-ui-font-family')")
    if not is_in_jupyterlab:
        tab.close_widgets()
    errors, tab.errors[:] = list(tab.errors), []
    assert errors == []
    assert tab.hosts() == {"127.0.0.1" if is_in_jupyterlab else None}


@pytest.fixture
def with_motion(notebook):
    notebook.page.emulate_media(reduced_motion="no-preference")


@pytest.fixture
def spent_kernel(notebook):
    """For a test that ends the kernel, or leaves it unfit for the next test."""
    yield
    notebook.start_afresh()
    notebook.errors.clear()


@pytest.fixture(params=FONTS)
def font(request):
    return request.param


@pytest.fixture
def in_each_font(notebook, font):
    use_font(notebook.page, font)


@pytest.fixture
def show(notebook):
    """Shows `w = CruelWidget(...)` as the notebook's only cell."""

    def show(*args, **kwargs):
        output = notebook.show(f"w = CruelWidget(*{args!r}, **{kwargs!r})\nw")
        return Board(output.locator(".cruel-board"))

    return show
