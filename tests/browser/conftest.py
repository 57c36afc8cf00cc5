from base64 import b64encode
from pathlib import Path

import matplotlib as mpl
import pytest

from scripts.environment import ROOT
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook
from tests.browser.board import Board

IMPORTS = "import time, ipywidgets; from cruel_widget import *"
# One is wide, and the other's letters reach beyond their line.
FONTS = {
    "DejaVu Sans": Path(mpl.get_data_path(), "fonts/ttf/DejaVuSans.ttf"),
    "Noto Sans": ROOT / "node_modules/@fontsource/noto-sans/files/noto-sans-latin-400-normal.woff2",
}
USE_FONT = """async (data) => {
    const name = `font-${data.length}`;
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    document.fonts.add(await new FontFace(name, bytes).load());
    document.body.style.setProperty("--jp-ui-font-family", name);
}"""


@pytest.fixture(scope="session")
def lab(browser):
    with running_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="module")
def browser_options():
    return {}


@pytest.fixture(scope="session")
def notebook_for(lab):
    """Opening a notebook takes as long as ten tests, so modules with the same options share one."""
    opened = {}

    def notebook_for(options):
        if repr(options) not in opened:
            opened[repr(options)] = Notebook(lab, **options)
            opened[repr(options)].run(IMPORTS)
        return opened[repr(options)]

    yield notebook_for
    for notebook in opened.values():
        notebook.close()


@pytest.fixture(scope="module")
def open_notebook(notebook_for, browser_options):
    notebook = notebook_for(browser_options)
    yield notebook
    # A board that is left on show could go on searching.
    notebook.show("pass")


@pytest.fixture
def notebook(open_notebook):
    """The shared notebook. Each test also shows that the page was quiet and kept to itself."""
    size = open_notebook.page.viewport_size
    yield open_notebook
    # As unticking Large cards does, which holds for later widgets too.
    open_notebook.run(f"{IMPORTS}; RedealQuiz(count=1).set_state(dict(size='normal'))")
    open_notebook.page.set_viewport_size(size)
    open_notebook.page.emulate_media(reduced_motion="no-preference", forced_colors="none")
    errors, open_notebook.errors[:] = list(open_notebook.errors), []
    assert errors == []
    assert open_notebook.hosts() == {"127.0.0.1"}


@pytest.fixture(params=FONTS)
def use_font(request):
    """Gives a page each font in turn, whichever the system has."""
    return lambda page: page.evaluate(
        USE_FONT, b64encode(FONTS[request.param].read_bytes()).decode()
    )


@pytest.fixture
def in_each_font(notebook, use_font):
    use_font(notebook.page)
    yield
    notebook.page.evaluate("document.body.style.removeProperty('--jp-ui-font-family')")


@pytest.fixture
def show(notebook):
    """Shows `w = CruelWidget(...)` as the notebook's only cell."""

    def show(*args, **kwargs):
        output = notebook.show(f"w = CruelWidget(*{args!r}, **{kwargs!r})\nw")
        return Board(output.locator(".cruel-board"))

    return show
