"""From each form of the package, in an empty environment, with no Node.js."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from cruel_widget import Position
from scripts.environment import ROOT, python_of
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook
from tests.browser.board import Board

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# JupyterLab needs a later ipywidgets and traitlets than Colab: see test_pythons.py.
FLOORS = [
    *(each for each in PROJECT["dependencies"] if not each.startswith(("ipywidgets", "traitlets"))),
    *PROJECT["optional-dependencies"]["lab"],
]


def built(form, folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", form, "-d", folder / "dist"]
    subprocess.run(build, cwd=ROOT, check=True)
    return next((folder / "dist").iterdir()).as_uri()


def installed(folder, source, *pins):
    """The environment's programs, which have git beside them and nothing else."""
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = python_of(folder / "venv")
    python.with_name("git").symlink_to(shutil.which("git"))
    pip = [python, "-m", "pip", "install", "--quiet", f"cruel-widget[lab] @ {source}", *pins]
    subprocess.run(pip, cwd=folder, env={**os.environ, "PATH": str(python.parent)}, check=True)
    return python.parent


def play_the_first_lesson(browser, programs):
    with running_lab(browser, [programs / "cruel-widget", "lab"], PATH=str(programs)) as lab:
        notebook = Notebook(lab, "01-play.ipynb")
        notebook.command("notebook:run-all-cells")
        assert notebook.value("cruel.__file__").startswith(str(programs.parent))
        notebook.page.evaluate("liveLab.goToCell(0)")
        board = Board(notebook.page.locator(".cruel-board").first)
        board.click_through("2H-F")
        board.click_through("redeal")
        board.expect_position(Position.deal(1).play("2H-F redeal"))
        assert notebook.value("board.game.moves") == ["2H-F", "redeal"]
        notebook.close()


@pytest.mark.parametrize("form", ["wheel", "sdist", "git"])
def test_cruel_widget_lab_opens_a_playable_lesson(browser, form, tmp_path):
    # Older pips want a host in the address. It installs what is committed.
    repository = f"git+{ROOT.as_uri().replace('file://', 'file://localhost')}"
    source = repository if form == "git" else built(form, tmp_path)
    play_the_first_lesson(browser, installed(tmp_path, source))


def test_the_lowest_jupyterlab_plays_and_runs_the_lesson_that_plots(browser, tmp_path):
    pins = [floor.replace(">=", "==") for floor in FLOORS]
    programs = installed(tmp_path, built("wheel", tmp_path), *pins)
    play_the_first_lesson(browser, programs)
    lessons = (ROOT / "notebooks").glob("06-*.ipynb")
    subprocess.run([programs / "jupyter-execute", *lessons], cwd=tmp_path, check=True)
