"""mypy holds Python to the protocol's types, and tsc the page. These close the gaps between."""

import json
from types import UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, is_typeddict

import pytest

from cruel_widget import Card, GraphWidget, Puzzle, PuzzleWidget, RedealQuiz, RedealWidget
from cruel_widget.widgets import protocol
from scripts.protocol import TARGET, typescript


def fits(value, kind):
    """Whether JSON has exactly the form of a type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType, NotRequired):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if is_typeddict(kind):
        fields = kind.__annotations__
        has_keys = isinstance(value, dict) and kind.__required_keys__ <= set(value) <= set(fields)
        return has_keys and all(fits(value[name], fields[name]) for name in value)
    if origin is dict:
        return set(value) == set(get_args(parts[0])) and all(
            fits(each, parts[1]) for each in value.values()
        )
    if origin is list:
        return isinstance(value, list) and all(fits(each, parts[0]) for each in value)
    if origin is tuple or issubclass(kind, tuple):
        parts = parts or kind.__annotations__.values()
        return len(value) == len(parts) and all(map(fits, value, parts))
    return type(value) is (str if kind is Card else kind)


def check(front, kind):
    snapshots = [json.loads(each["_snapshot"]) for each in front.updates if "_snapshot" in each]
    assert len(snapshots) > 1
    for snapshot in snapshots:
        receipt = {name: snapshot.pop(name) for name in protocol.Receipt.__annotations__}
        assert fits(receipt, protocol.Receipt)
        assert fits(snapshot, kind)
        assert not fits({**snapshot, "piles": [[1]]}, kind)


def test_the_pages_types_are_written_from_pythons():
    assert TARGET.read_text(encoding="utf-8") == typescript(), "run python -m scripts.protocol"


def test_a_boards_real_snapshots_have_their_type(board):
    w, front = board(deal=1, budget=5_000)
    for name in w.trait_names(option=True):
        front.write(**{name: "large" if name == "size" else True})
    front.tap("9C")
    w.annotate("7H", {"9C-TC": "this"})
    front.ask("play_out")
    front.send("edit")
    w.new_game(369)
    front.ask("hint")
    w.new_game(1, "la-belle-lucie")
    front.send("export", what="game")
    check(front, protocol.BoardSnapshot)
    assert {fits(reply, protocol.Reply) for reply in front.progress} == {True}


def test_a_puzzles_and_a_graphs_real_snapshots_have_their_type(make, board):
    _, front = make(PuzzleWidget, Puzzle("KS QS", "home QS"))
    front.ask("hint")
    front.send("quick_move", card="QS")
    check(front, protocol.PuzzleSnapshot)
    _, front = make(GraphWidget, board(deal=1)[0])
    for _ in range(2):
        front.send("search")
    check(front, protocol.GraphSnapshot)
    assert fits(json.loads(front.state["_drawing"]), protocol.GraphDrawing)


def test_a_slow_motions_real_snapshots_have_their_type(make):
    slow, front = make(RedealWidget, "KH QH JH / KS QS", selected_card="KS")
    for _ in range(slow.last_step):
        front.send("go", by=1)
    check(front, protocol.SlowMotionSnapshot)


@pytest.mark.parametrize("level", ["easy", "hardest"])
def test_a_quizs_real_snapshots_have_their_type(make, level):
    quiz, front = make(RedealQuiz, level)
    front.send("toggle", choice=quiz.question.solution[0])
    front.send("check")
    check(front, protocol.QuizSnapshot)
