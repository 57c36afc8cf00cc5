import doctest
import re
from pathlib import Path

import pytest

import cruel_widget
from scripts.environment import ROOT
from scripts.pictures import redeal_figure
from tests.released.record import members_of, public_things


def test_the_readmes_example():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names)
    assert names["w"].game.moves == ["2H-F", "redeal", "9C-TC"]


def test_every_public_name_is_on_the_api_page():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    code = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))
    members = {name for thing in public_things().values() for name in members_of(thing)}
    assert {*cruel_widget.__all__, *members} - code == set()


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


@pytest.mark.parametrize(
    "name", ["api", "files", "homework", "redeal", "relatives", "sharing", "solver"]
)
def test_a_pages_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / f"docs/{name}.md"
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
