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


@pytest.fixture(scope="module")
def open_notebook(lab, browser_options):
    notebook = Notebook(lab, **browser_options)
    notebook.run(IMPORTS)
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(open_notebook):
    """A module's notebook. Each test also shows that the page was quiet and kept to itself."""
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
