"""A program that was written against a release keeps working in every later one."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from cruel_widget.former_names import FORMER_NAMES
from tests.released.record import describe, public_things
from tests.released.test_stored import RELEASES, recorded

API = [row for release in RELEASES for row in recorded(release, "api")]


def check_parameters(old, new):
    """Every old call fits: nothing is renamed or moved, and whatever is new has a default."""
    assert [each for each in new if each in old] == old
    assert [each for each in new if each not in old and each[2] is None] == []
    positional = [each for each in old if each[1].startswith("POSITIONAL")]
    assert new[: len(positional)] == positional


@pytest.mark.parametrize(("name", "module", "old"), API, ids=[row[0] for row in API])
def test_a_name_keeps_its_module_its_arguments_and_its_members(name, module, old):
    thing = getattr(import_module(module), name)
    assert thing is public_things()[name]
    new = describe(thing)
    assert set(old.get("bases", [])) <= set(new.get("bases", []))
    check_parameters(old.get("parameters", []), new.get("parameters", []))
    for member, was in old.get("members", {}).items():
        if isinstance(was, list):
            check_parameters(was, new["members"][member])
        else:
            assert new["members"][member] == was or was is None, member


def test_the_program_uses_every_released_name():
    files = Path(__file__).parent.glob("test_program*.py")
    program = "".join(file.read_text(encoding="utf-8") for file in files)
    names = {name for name, _, _ in API} | {m for _, _, old in API for m in old.get("members", [])}
    assert names - set(re.findall(r"\w+", program)) == set()


@pytest.mark.parametrize("former", FORMER_NAMES)
def test_a_former_module_or_name_can_be_the_first_thing_that_is_imported(former):
    module, _, name = f"cruel_widget.{former}".partition(":")
    program = f"from {module} import {name}" if name else f"import {module}; {module}.__name__"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
