"""The recipe in docs/homework.md, as it stands there."""

import re
import subprocess

import pytest

from scripts.environment import ROOT, install
from scripts.live_notebook import write_notebook

PAGE = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
STUDENTS_CELL, _, OTTERS_TEST = re.findall(r"```python\n(.*?)```", PAGE, re.S)
SOLVE = "for homework.index in range({}):\n    homework.play(puzzles[homework.index].solution)"


@pytest.mark.parametrize(("solved", "said"), [(3, "All tests passed"), (2, "Task 3: not tried")])
def test_otter_marks_a_notebook(tmp_path, solved, said):
    python = install("otter", venv=ROOT / ".venv-otter")
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/puzzles.py").write_text(OTTERS_TEST)
    write_notebook(tmp_path / "homework.ipynb", STUDENTS_CELL)
    # The student's kernel is gone by the time Otter runs the notebook again.
    work = STUDENTS_CELL + SOLVE.format(solved)
    subprocess.run([python, "-c", work], cwd=tmp_path, check=True)
    check = [python.with_name("otter"), "check", "homework.ipynb"]
    environment = {"PATH": str(python.parent), "HOME": str(tmp_path)}
    output = subprocess.check_output(check, cwd=tmp_path, env=environment, text=True)
    assert said in output
