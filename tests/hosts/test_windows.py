"""The wheel in Windows Python, under Wine."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from scripts.environment import ROOT, is_root
from scripts.programs import ensure_program, other_python
from tests.homework.documented import STUDENTS_CELL

# pip reads the packages' conditions for Linux, so the last two must be named.
# Wine 8 lacks a function that NumPy 2 calls.
PACKAGES = [
    "hypothesis",
    "ipykernel",
    "jupyter_server",
    "networkx",
    "numpy<2",
    "pandas",
    "pytest",
    "colorama",
    "tzdata",
]
WITH_NO_BROWSER = (
    "cli course display engine explaining game homework players released solver tasks teaching "
    "widgets"
)
# Wine 8 can lose an empty message in a pipe, which hangs any ProcessPoolExecutor.
FOR_WINES_PIPES = """
from multiprocessing.connection import PipeConnection
send = PipeConnection.send_bytes
PipeConnection.send_bytes = lambda pipe, data, *rest: send(pipe, data or b"-", *rest)
"""
# The superuser could write to a read-only file.
AS_ANY_USER = ["setpriv", "--bounding-set=-dac_override"] if is_root() else []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the project that lacks the package itself."""
    folder = tmp_path_factory.mktemp("windows")
    for name in ("benchmarks", "docs", "notebooks", "scripts", "tests", "js"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


@pytest.fixture(scope="module")
def python(folder):
    """Runs Windows Python in that folder, and gives what it prints."""
    wine, home = ensure_program("wine", "wine", "wine64"), folder / ".python"
    shutil.copytree(other_python("3.12", "win-64"), home)
    # Wine 8 cannot serve this optional module.
    (home / "DLLs/_wmi.pyd").unlink()
    (home / "Lib/sitecustomize.py").write_text(FOR_WINES_PIPES)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    target = [f"--target={home}/Lib/site-packages", "--platform=win_amd64", "--python-version=3.12"]
    wanted = ["--only-binary=:all:", "--no-compile", wheel, *PACKAGES]
    subprocess.run([*pip, "install", "--upgrade", *target, *wanted], check=True)
    variables = {
        "PATH": os.environ["PATH"],
        "WINEPREFIX": folder / ".wine",
        "WINEDEBUG": "-all",
        "LANG": "C.UTF-8",
    }

    def run(*arguments):
        # Its output must be a pipe: under Wine, a file fails.
        command = [*AS_ANY_USER, wine, home / "python.exe", *arguments]
        done = subprocess.run(command, cwd=folder, env=variables, input=b"", capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode()

    assert run("-c", "import sys; print(sys.platform)").strip() == "win32"
    # Only Windows' own pip makes the command's .exe.
    run("-m", "ensurepip")
    run("-m", "pip", "install", "--no-index", "--no-deps", "--force-reinstall", wheel.name)
    return run


@pytest.mark.time_limit(minutes=30)
@pytest.mark.parametrize("layer", WITH_NO_BROWSER.split())
def test_the_tests_that_need_no_browser_pass(python, layer):
    # A crash under Wine can end the process with no error code.
    said = python("-m", "pytest", "-q", "--tb=short", f"tests/{layer}")
    assert re.search(r"^\d+ passed", said, re.M), said


def test_the_command_solves_and_surveys_in_several_processes(python):
    assert "K♠ covers Q♠" in python("-m", "cruel_widget", "solve", "369")
    counts = json.loads(python("-m", "cruel_widget", "survey", "1-1000", "--json"))["counts"]
    assert counts == {"winnable": 971, "lost": 29, "unknown": 0}


def test_a_homework_goes_from_the_students_cell_to_the_marks(python, folder):
    (folder / "class").mkdir()
    cell = STUDENTS_CELL.replace('name = ""', 'name = "Aux: Zoë 李/2"')
    play = "homework.play(homework.puzzles[0].solution)"
    (folder / "student.py").write_text(f"import os; os.chdir('class')\n{cell}\n{play}", "utf-8")
    python("student.py")
    marking = ["mark", "class", "--homework", "week 2", "--levels", "easy", "easy", "hard"]
    said = python("-m", "cruel_widget", *marking, "--totals", "--output", "marks.csv")
    assert "Aux: Zoë 李/2: 1 of 3" in said
    assert "Aux: Zoë 李/2" in (folder / "marks.csv").read_text(encoding="utf-8")
