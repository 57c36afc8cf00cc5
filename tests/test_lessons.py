import ast
import json
import re

import pytest

from scripts.environment import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def results(name, solved):
    """The value of each cell that ends in a test, with the exercises done or left as they are."""
    cells = json.loads((ROOT / "notebooks" / name).read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    solutions = [
        ast.parse(code).body[0]
        for code in re.findall(r"```python\n(.*?)```", "".join(sources), re.DOTALL)
    ]
    solution_of = {defined(statement): statement for statement in solutions if solved}
    names, values = {}, []
    for cell, source in zip(cells, sources, strict=True):
        for statement in ast.parse(source).body if cell["cell_type"] == "code" else []:
            if isinstance(statement, ast.Expr):
                values.append(eval(ast.unparse(statement), names))
            else:
                exec(ast.unparse(solution_of.get(defined(statement), statement)), names)
    return [value for value in values if isinstance(value, bool | tuple)]


def defined(statement):
    return re.split(r" = |\(piles", ast.unparse(statement))[0]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_a_lesson_is_committed_without_outputs(path):
    lesson = json.loads(path.read_bytes())
    assert "widgets" not in lesson["metadata"]
    assert [cell["id"] for cell in lesson["cells"] if cell.get("outputs")] == []


@pytest.mark.parametrize("solved", [False, True])
def test_the_redeal_lessons_claims_hold_and_its_exercises_need_their_solutions(solved):
    *exercises, twice, first_pile, backwards, twin = results("02-deriving-the-redeal.ipynb", solved)
    assert [*exercises, twin] == [solved] * 4
    assert (twice, first_pile, backwards) == (True, True, (False, True))
