"""`solve?` in a notebook is how a student learns the API."""

import doctest
import inspect
import re
import sys
from dataclasses import dataclass

import pytest

from tests.released.record import members_of, public_things

THINGS = public_things()
MEMBERS = {
    f"{name}.{member}": getattr(thing, member, None)
    for name, thing in THINGS.items()
    for member in {*members_of(thing), *({"close"} & vars(thing).keys())}
}
CALLABLES = THINGS | {name: each for name, each in MEMBERS.items() if inspect.isroutine(each)}


def lacking(thing):
    """What a docstring leaves out. One that is inherited or generated has no example."""
    doc, is_error = thing.__doc__ or "", isinstance(thing, type) and issubclass(thing, Exception)
    wanted = [">>> "]
    if not is_error:
        signature = inspect.signature(thing)
        names = [name for name in signature.parameters if name != "self" and name[0] != "_"]
        wanted += [f"{name}: " for name in names]
        if not isinstance(thing, type) and signature.return_annotation not in (None, "None"):
            wanted.append("Returns:")
    return [each for each in wanted if not re.search(rf"^\s*\**{each}", doc, re.M)]


@pytest.mark.parametrize("name", sorted(CALLABLES))
def test_a_docstring_names_its_arguments_and_has_an_example_that_runs(name, tmp_path, monkeypatch):
    thing = CALLABLES[name]
    assert lacking(thing) == []
    monkeypatch.chdir(tmp_path)
    names = dict(vars(sys.modules[thing.__module__]))
    example = doctest.DocTestParser().get_doctest(thing.__doc__, names, name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_a_generated_docstring_is_not_enough():
    @dataclass
    class Undocumented:
        size: int

    assert lacking(Undocumented) == [">>> ", "size: "]


def test_every_property_has_a_docstring_and_every_trait_its_help():
    properties = {k: v.__doc__ for k, v in MEMBERS.items() if isinstance(v, property)}
    traits = {k: v.help for k, v in MEMBERS.items() if hasattr(v, "help")}
    assert {"Game.lines", "CruelWidget.deal", "RedealQuiz.size"} <= {*properties, *traits}
    assert [name for name, text in (properties | traits).items() if not text] == []
