import doctest
import json
import re

import cruel_widget
from scripts.environment import ROOT


def test_the_readmes_example():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names)
    assert names["w"].game.moves == ["2H-F", "9C-TC", "redeal"]


def test_the_api_page_runs_and_is_complete():
    page = ROOT / "docs/api.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
    text = page.read_text(encoding="utf-8")
    assert [name for name in cruel_widget.__all__ if f"`{name}" not in text] == []


def test_the_lesson_is_committed_without_outputs():
    lesson = json.loads((ROOT / "notebooks/01-play.ipynb").read_bytes())
    assert "widgets" not in lesson["metadata"]
    assert [cell["id"] for cell in lesson["cells"] if cell.get("outputs")] == []
