"""Colab's Python and packages, and the stored seeds on the oldest and the newest Python."""

import subprocess

import pytest

from scripts.environment import ROOT, python_of
from scripts.programs import other_python

# These are also the lowest versions that are supported.
COLABS = {
    "anywidget==0.9.21",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "traitlets==5.7.1",
}


def run_tests(folder, version, packages, *tests):
    """Install the packages and then the project, which must leave them alone."""
    base, python = python_of(other_python(version)), python_of(folder / "venv")
    subprocess.run([base, "-m", "venv", folder / "venv"], check=True)
    pip = [python, "-m", "pip"]
    for wanted in ([*packages, "hypothesis", "networkx", "pandas", "pytest"], [ROOT]):
        subprocess.run([*pip, "install", "--quiet", "--no-compile", *wanted], check=True)
    assert set(subprocess.check_output([*pip, "freeze"], text=True).split()) >= packages
    command = [python, "-m", "pytest", "-q", f"--basetemp={folder / 'runs'}", *tests]
    subprocess.run(command, cwd=ROOT, check=True)


@pytest.mark.time_limit(minutes=20)
def test_the_widgets_pass_their_tests_with_colabs_python_and_packages(tmp_path):
    run_tests(tmp_path, "3.13", COLABS, "tests/widgets", "tests/released")


@pytest.mark.parametrize("version", ["3.11", "3"], ids=["oldest", "newest"])
def test_deal_numbers_and_seeds_give_what_they_gave(tmp_path, version):
    stored = ["released", "engine/test_reference.py", "homework/test_assignment.py"]
    run_tests(tmp_path, version, set(), *(f"tests/{each}" for each in stored))
