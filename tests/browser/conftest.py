import pytest

from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook
from tests.browser.board import Board

IMPORTS = "import time, ipywidgets; from cruel_widget import *"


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


@pytest.fixture
def show(notebook):
    """Shows `w = CruelWidget(...)` as the notebook's only cell."""

    def show(*args, **kwargs):
        output = notebook.show(f"w = CruelWidget(*{args!r}, **{kwargs!r})\nw")
        return Board(output.locator(".cruel-board"))

    return show
