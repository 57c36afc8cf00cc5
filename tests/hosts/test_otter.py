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
LATER = "for name in ['a', 'b']:\n    pass\n"
BY_HAND = "import shutil; shutil.make_archive('../work', 'zip'); shutil.move('../work.zip', '.')"


@pytest.mark.parametrize(("solved", "export"), [(3, EXPORT_CELL), (2, BY_HAND), (0, EXPORT_CELL)])
def test_otter_gives_a_point_for_each_solved_puzzle(tmp_path, solved, export):
    python = install("otter", venv=ROOT / ".venv-otter")
    student, teacher = tmp_path / "student", tmp_path / "teacher"

    def run(folder, *command):
        environment = {"PATH": str(python.parent), "HOME": str(tmp_path)}
        subprocess.run(command, cwd=folder, env=environment, check=True)

    student.mkdir()
    write_notebook(student / "homework.ipynb", CELL, LATER, EXPORT_CELL)
    run(student, python, "-c", CELL + SOLVE.format(solved) + export)
    [submission] = student.glob("*.zip")
    (teacher / "tests").mkdir(parents=True)
    (teacher / "tests/puzzles.py").write_text(OTTERS_TEST)
    run(teacher, "otter", "generate")
    run(teacher, "otter", "run", "--autograder", "autograder.zip", submission)
    tests = json.loads((teacher / "results.json").read_bytes())["tests"]
    assert sum(test.get("score", 0) for test in tests) == solved
