"""A program that follows the docs of a release keeps working in every later one."""

import ast
from pathlib import Path

import pytest

import cruel_widget
from tests.released.record import describe, public_things
from tests.released.test_stored import RELEASES, recorded

API = [(row[0], row[-1]) for release in RELEASES for row in recorded(release, "api")]


def check_parameters(old, new):
    """Every old call fits: nothing is renamed or moved, and whatever is new has a default."""
    assert [each for each in new if each in old] == old
    assert [each for each in new if each not in old and each[2] is None] == []
    positional = [each for each in old if each[1].startswith("POSITIONAL")]
    assert new[: len(positional)] == positional


@pytest.mark.parametrize(("name", "old"), API, ids=[row[0] for row in API])
def test_a_name_keeps_its_arguments_and_its_members(name, old):
    new = describe(public_things()[name])
    assert set(old.get("bases", [])) <= set(new.get("bases", []))
    check_parameters(old.get("parameters", []), new.get("parameters", []))
    for member, was in old.get("members", {}).items():
        if isinstance(was, list):
            check_parameters(was, new["members"][member])
        else:
            assert new["members"][member] == was or was is None, member


def used_names(source):
    """Those that the code reads, sets or passes. A comment, a text or an import does not count."""
    fields = {ast.Name: "id", ast.Attribute: "attr", ast.keyword: "arg"}
    nodes = ast.walk(ast.parse(source))
    return {getattr(node, fields[type(node)]) for node in nodes if type(node) in fields}


def test_the_program_uses_every_released_name():
    files = Path(__file__).parent.glob("test_program*.py")
    used = set().union(*(used_names(file.read_bytes()) for file in files))
    names = {name for name, _ in API if name in cruel_widget.__all__}
    names |= {member for _, old in API for member in old.get("members", [])}
    assert names - used == set()
