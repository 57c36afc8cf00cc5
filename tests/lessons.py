"""Runs a lesson as a student would, and keeps what each cell shows."""

import ast
import io
import json
from contextlib import chdir, redirect_stdout
from functools import cache
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scripts.environment import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("0*.ipynb"))
OTHERS = ["how-to-win", "first-class"]


def path_of(number):
    """A lesson's file, or that of a notebook without a number."""
    return ROOT / f"notebooks/{number}.ipynb" if number in OTHERS else LESSONS[number - 1]


def notebook(number):
    return json.loads(path_of(number).read_bytes())


def sources(number, kind):
    cells = notebook(number)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def run_cell(source, names):
    """What the cell prints and then shows, as text."""
    *statements, last = ast.parse(source).body
    with redirect_stdout(io.StringIO()) as printed:
        exec(ast.unparse(statements), names)
        value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
    return printed.getvalue() + ("" if value is None else repr(value))


class Run(NamedTuple):
    names: dict
    outputs: dict
    text: str

    def shows(self, code):
        """The output of the one cell that holds this code."""
        [output] = [output for source, output in self.outputs.items() if code in source]
        return output


@cache
def run(number):
    names = {"__name__": "__main__"}
    with TemporaryDirectory() as folder, chdir(folder):
        outputs = {source: run_cell(source, names) for source in sources(number, "code")}
    return Run(names, outputs, "\n".join(sources(number, "markdown")))
