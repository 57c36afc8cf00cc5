import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT
from scripts.live_notebook import Tab, write_notebook

CELLS = [
    "from cruel_widget import *; w = CruelWidget(deal=1); w",
    "RedealWidget(w)",
    "RedealQuiz()",
    "w.play('2H-F'); draw(w)",
]
WIDTHS = "images => images.map((image) => image.naturalWidth)"


@pytest.fixture(scope="module")
def folder(lab):
    """Holds lesson.html, from the documented command, and the same notebook with its outputs."""
    page = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        *re.search(r"^jupyter (nbconvert --to=html .*)", page, re.M)[1].split(),
    ]
    write_notebook(lab.folder / "lesson.ipynb", *CELLS)
    for more in ([], ["--to=notebook", "--inplace"]):
        arguments = [each for each in command if not (more and each == "--to=html")]
        subprocess.run([*arguments, *more], cwd=lab.folder, check=True)
    return lab.folder


def test_an_exported_notebook_shows_every_widget_as_a_picture_offline(browser, folder):
    page = Tab(browser, (folder / "lesson.html").as_uri(), offline=True).page
    widths = page.locator(".jp-OutputArea img").evaluate_all(WIDTHS)
    assert [width > 300 for width in widths] == [True] * len(CELLS)
    page.context.close()


def test_a_drawn_board_shows_in_someone_elses_notebook(lab, folder):
    page = Tab(lab.browser, lab.address_of("lesson.ipynb")).page
    picture = page.get_by_role("img", name=re.compile("47 cards left"))
    expect(picture).to_be_visible(timeout=90_000)
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300
    assert not page.evaluate("liveLab.panel().model.cells.get(3).trusted")
    page.context.close()
