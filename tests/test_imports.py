import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cruel_widget

PACKAGE = Path(cruel_widget.__file__).parent
LAYERS = ["engine", "game", "solver", "teaching", "explaining", "surveys", "players", "tasks"]
LAYERS += ["homework", "course", "display", "widgets", "cli"]
DRAWING_METHODS = {"__repr__", "_repr_svg_", "_repr_html_", "widget"}


def imports(node):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        # Only `Homework.widget` needs a type from a later layer.
        yield from (each for line in node.body for each in imports(line) if ".widgets." not in each)
    elif getattr(node, "name", None) not in DRAWING_METHODS:
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    allowed = {*sys.stdlib_module_names, *LAYERS[: LAYERS.index(layer) + 1]}
    if layer == "solver":
        allowed |= {"networkx"}
    if layer == "surveys":
        allowed |= {"cloudpickle", "loky", "tqdm"}
    if layer == "cli":
        # The package itself is for its version.
        allowed |= {"cruel_widget", "jupyter_core", "jupyter_server"}
    if layer == "widgets":
        allowed |= {"anywidget", "ipywidgets", "traitlets"}
    used = {
        module.removeprefix("cruel_widget.").partition(".")[0]
        for file in (PACKAGE / layer).rglob("*.py")
        for module in imports(ast.parse(file.read_bytes()))
    }
    assert "engine" in used
    assert used - allowed == set()


def test_every_module_is_in_a_layer():
    tops = {file.relative_to(PACKAGE).parts[0] for file in PACKAGE.rglob("*.py")}
    assert tops == {*LAYERS, "__init__.py", "__main__.py"}


@pytest.mark.parametrize("layer", LAYERS)
def test_no_module_uses_anothers_private_members(layer):
    for file in (PACKAGE / layer).rglob("*.py"):
        used, own = set(), {"_asdict", "_replace", "_fields"}
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.FunctionDef):
                own.add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                own.add(node.id)
            elif isinstance(node, ast.Attribute) and re.fullmatch("_.*[^_]", node.attr):
                (own if ast.unparse(node.value) in ("self", "cls", "super()") else used).add(
                    node.attr
                )
        assert used - own == set(), file


def test_the_engine_loads_no_widget_library():
    program = (
        "import sys, cruel_widget\n"
        "game = cruel_widget.Game(deal=1); game.play('2H-F redeal')\n"
        "repr(game); game._repr_svg_()\n"
        "print({'anywidget', 'ipywidgets', 'traitlets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
