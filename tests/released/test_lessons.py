"""A folder of lessons that an earlier release copied."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cruel_widget.cli.lab import copy_lessons, lessons

FOLDERS = sorted(Path(__file__).parent.glob("*/lessons"))
each_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)


@each_release
def test_it_gets_the_new_lessons_and_loses_nothing(folder, tmp_path):
    shutil.copytree(folder, tmp_path, copy_function=shutil.copyfile, dirs_exist_ok=True)
    copy_lessons(tmp_path)
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert files == {file.name: file.read_bytes() for file in [*lessons(), *folder.iterdir()]}


@pytest.mark.soak
@each_release
def test_its_notebooks_still_run(folder, tmp_path):
    for file in sorted(folder.iterdir()):
        cells = [cell for cell in json.loads(file.read_bytes())["cells"] if "outputs" in cell]
        code = "\n".join("".join(cell["source"]) for cell in cells)
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
