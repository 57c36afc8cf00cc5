"""Colab's packages are the lowest that are supported, and an install must leave them alone."""

import subprocess
import sys

from scripts.environment import ROOT, python_of

COLABS = {
    "anywidget==0.9.21",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "traitlets==5.7.1",
}


def test_it_installs_beside_colabs_packages_and_its_widgets_pass_their_tests(tmp_path):
    python = python_of(tmp_path / "venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", python]
    for wanted in ([*COLABS, "hypothesis", "pandas", "pytest"], [ROOT]):
        subprocess.run([*pip, "install", "--quiet", "--no-compile", *wanted], check=True)
    assert set(subprocess.check_output([*pip, "freeze"], text=True).split()) >= COLABS
    tests = ["tests/widgets", "tests/released", f"--basetemp={tmp_path / 'runs'}"]
    subprocess.run([python, "-m", "pytest", "-q", *tests], cwd=ROOT, check=True)
