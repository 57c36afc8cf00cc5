import doctest
import re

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


def listed_names(lines):
    """For each heading of the API page, the names in front of the colons of its lines."""
    listed = {}
    for line in lines:
        if line.startswith("## "):
            names = listed[line[3:]] = []
        elif line.startswith("- "):
            names += re.findall(r"`(?:\w+\.)?(\w+)[^`]*`", line.partition("`: ")[0] + "`")
    return {heading: sorted(names) for heading, names in listed.items()}


def test_the_api_page_lists_each_name_once_under_its_class():
    shared = {"size", "four_colour"}
    wanted = {name: set(members_of(thing)) - shared for name, thing in public_things().items()}
    wanted["Functions"] = {name for name in wanted if name.islower()}
    wanted["Errors"] = {name for name in wanted if name.endswith(("Error", "Warning"))}
    wanted["Every widget"] = {*shared, "close"}
    wanted = {heading: sorted(names) for heading, names in wanted.items() if names}
    lines = (ROOT / "docs/api.md").read_text(encoding="utf-8").splitlines()
    assert listed_names(lines) == wanted
    for index in (n for n, line in enumerate(lines) if line.startswith("- ")):
        assert listed_names(lines[:index] + lines[index + 1 :]) != wanted


def test_the_manual_can_be_read_in_an_hour():
    pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) < 10_500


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


@pytest.mark.parametrize("name", ["classroom", "homework", "playing", "solver", "teaching"])
def test_a_pages_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / f"docs/{name}.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_redeals_figure_is_current():
    assert (ROOT / "docs/redeal.svg").read_text(encoding="utf-8") == redeal_figure().svg


def test_the_documented_game_file_loads():
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    game = cruel_widget.Game.from_json(re.search(r"```json\n(.*?)```", page, re.S)[1])
    assert (game.moves, game.comment) == (["QS-F"], "Just as good")


def test_the_simpler_redeals_of_the_teaching_page():
    page, names = (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), {}
    for example in doctest.DocTestParser().get_examples(page)[:3]:
        exec(example.source, names)
    assert names["one_suit"].position.redeal() == cruel_widget.Position("7H 8H KH 9H / JH TH QH")
    for question in names["in_threes"].questions:
        redeal = cruel_widget.explain_redeal(question.position)
        assert tuple(question.solution) == redeal.packet[::3]
        assert {len(pile) for pile in redeal.after.piles} <= {0, 3}


@pytest.mark.parametrize("pile", ["KH", "KS KH", "KS QS KH"])
def test_a_first_pile_of_fewer_than_four_shows_the_gather_order(pile):
    for rules, stays in [("cruel", True), ("aisleriot", False)]:
        position = cruel_widget.Position(f"{pile} / KC QC JC TC / KD", rules)
        assert (position.redeal().piles[0][-1] == "KH") == stays
