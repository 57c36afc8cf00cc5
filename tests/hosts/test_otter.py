"""The recipe in docs/homework.md, from the student's export to the grader's result."""

import json
import subprocess

import pytest

from scripts.environment import ROOT, install
from scripts.live_notebook import write_notebook
from tests.homework.documented import EXPORT_CELL, OTTERS_TEST, STUDENTS_CELL

CELL = STUDENTS_CELL.replace('name = ""', 'name = "Desk 4/5"')
SOLVE = """
for homework.index in range({}):
    homework.play(homework.puzzles[homework.index].solution)
"""


@pytest.mark.parametrize("solved", [3, 2, 0])
def test_otter_gives_a_point_for_each_solved_puzzle(tmp_path, solved):
    python = install("otter", venv=ROOT / ".venv-otter")
    student, teacher = tmp_path / "student", tmp_path / "teacher"

    def run(folder, *command):
        environment = {"PATH": str(python.parent), "HOME": str(tmp_path)}
        subprocess.run(command, cwd=folder, env=environment, check=True)

    student.mkdir()
    write_notebook(student / "homework.ipynb", CELL, EXPORT_CELL)
    run(student, python, "-c", CELL + SOLVE.format(solved) + EXPORT_CELL)
    [submission] = student.glob("*.zip")
    (teacher / "tests").mkdir(parents=True)
    (teacher / "tests/puzzles.py").write_text(OTTERS_TEST)
    run(teacher, "otter", "generate")
    run(teacher, "otter", "run", "--autograder", "autograder.zip", submission)
    tests = json.loads((teacher / "results.json").read_bytes())["tests"]
    assert sum(test.get("score", 0) for test in tests) == solved
