import doctest
import inspect
import re
from pathlib import Path
from types import FunctionType

import pytest
from anywidget import AnyWidget

import cruel_widget
from cruel_widget.display.picture import Picture
from cruel_widget.solver.review import Review
from cruel_widget.solver.solution import Solution
from cruel_widget.solver.survey import Survey
from cruel_widget.teaching.explanation import Explanation
from cruel_widget.teaching.marking import Answer
from cruel_widget.teaching.questions import Question
from cruel_widget.teaching.traces import Trace
from scripts.environment import ROOT
from scripts.pictures import redeal_figure


def test_the_readmes_example():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names)
    assert names["w"].game.moves == ["2H-F", "redeal", "9C-TC"]


def public_names():
    """Each name with the thing itself, and the members of all that the API gives out."""
    exported = {name: getattr(cruel_widget, name) for name in cruel_widget.__all__}
    yield from exported.items()
    for kind in [
        *exported.values(),
        Answer,
        Explanation,
        Picture,
        Question,
        Review,
        Solution,
        Survey,
        Trace,
    ]:
        ours = [base for base in getattr(kind, "__mro__", []) if "cruel_widget" in base.__module__]
        for base in ours:
            members = {**dict.fromkeys(inspect.get_annotations(base)), **vars(base)}
            for name, member in members.items():
                if not name.startswith("_") and not hasattr(AnyWidget, name):
                    yield name, member


def test_every_public_name_is_on_the_api_page():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    code = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))
    assert {name for name, _ in public_names()} - code == set()


def test_every_public_class_function_and_property_has_a_docstring():
    kinds = type | FunctionType | property | classmethod
    docs = [(name, each.__doc__) for name, each in public_names() if isinstance(each, kinds)]
    assert len(docs) > 50
    assert [name for name, doc in docs if not doc] == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for file, heading in re.findall(r"\]\(([^#)]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if heading:
                titles = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                anchors = [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in titles]
                assert heading in anchors, f"{page.name}: {file}#{heading}"


@pytest.mark.parametrize("name", ["api.md", "files.md", "redeal.md", "relatives.md", "solver.md"])
def test_a_pages_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / name
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_redeals_figure_is_current():
    assert (ROOT / "docs/redeal.svg").read_text(encoding="utf-8") == redeal_figure().svg


def test_the_documented_file_loads_in_the_teachers_three_lines(tmp_path, monkeypatch, capsys):
    def block(page, language):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]

    monkeypatch.chdir(tmp_path)
    Path("handed-in").mkdir()
    Path("handed-in/desk-4.json").write_text(block("files.md", "json"))
    exec(block("exploring.md", "python"), {"Path": Path, "Game": cruel_widget.Game})
    assert capsys.readouterr().out == "desk-4 None playing 1\n"
