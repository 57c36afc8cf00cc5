import copy
import json
import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import CruelError, CruelWidget, Game, Position
from tests.reference import DATA, long_game
from tests.strategies import games

FORMAT_1 = (DATA / "format_1.json").read_text(encoding="utf-8")


def whole(game):
    """All that can be seen of a game, through its public members."""
    seen = [game.deal, game.start, game.moves, game.lines]
    for _ in range(45):
        game.redo()
        seen.append(game.moves)
    for line in game.lines:
        for length in range(len(line) + 1):
            game.goto(line[:length])
            seen.append(game.comment)
    return seen


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    return Game.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_file_of_format_1_opens_whole_as_any_editor_saves_it(tmp_path, encoding, newline):
    game = load(tmp_path, FORMAT_1.replace("\n", newline), encoding)
    assert (game.deal, game.moves) == (1, ["8C-9C"])
    assert game.lines == [["2H-F", "9C-TC", "redeal"], ["8C-9C", "redeal"]]
    game.restart()
    assert (game.position, game.comment) == (Position.deal(1), "Deal 1, two ways")
    game.redo()
    assert game.moves == ["8C-9C"]
    game.goto("2H-F 9C-TC redeal")
    assert game.comment == "Too early? K♦ is free."


@given(games())
def test_any_tree_round_trips_through_its_file(tmp_path_factory, game):
    path = tmp_path_factory.getbasetemp() / "tree.json"
    game.save(path)
    assert whole(Game.load(path)) == whole(game)


def test_10_000_moves_save_load_copy_pickle_and_show(tmp_path):
    game = long_game(10_000)
    game.save(tmp_path / "long.json")
    twins = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for twin in (*twins, Game.load(tmp_path / "long.json")):
        assert twin.lines == [game.moves]
        twin.delete(twin.moves[:1])
        assert (twin.move_count, game.move_count, len(game.lines[0])) == (0, 10_000, 10_000)
    widget = CruelWidget(game, show_moves=True)
    assert "10,000 moves" in widget._repr_mimebundle_()[0]["image/svg+xml"]
    widget.close()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 4', "has format 4, and this release reads up to 3"),
        ('"version": 1', '"version": 0', "there is no format 0"),
        ('"version": 1', '"version": true', "the field 'version' cannot be"),
        ("cruel-widget game", "notebook", "it is no game file"),
        ('"9C-TC"', '"9C-JC"', "move 2: 9♣ cannot go on J♣"),
        ('"9C-TC"', '"fly"', "move 2: 'fly' is not a move"),
        ('"2H-F"', '"redeal"', "move 1: that redeal changes nothing"),
        ('"8C-9C"', '"2H-F"', "move 4: 2H-F is listed twice"),
        ('"deal": "1"', '"deal": "2"', "its starting cards are not those of deal 2"),
        ("JD QC", "JD JD", "J♦ is listed twice"),
        ('"cursor": 4', '"cursor": 9', "its cursor is at move 9"),
        ('"cursor": 4', '"cursor": 4, "cursor": 1', "the field 'cursor' is given twice"),
        ('"cursor": 4,', "", "the field 'cursor' is missing"),
        ('"cursor"', '"score": 9, "cursor"', "the field 'score' is unknown"),
        ('"after": 1', '"after": 3', "move 2: it follows move 3"),
        ('"n": 2', '"n": 3', "move 2: it is numbered 3"),
        ("Too early", "\\ud800", "move 3: a comment cannot hold"),
        ("[", "[" * 100_000, "nested"),
        ("Too early", "x" * 6_000_000, "larger than the limit of 6 MB"),
    ],
    ids=lambda value: value[:25],
)
def test_an_edited_file_is_refused_with_its_name_and_the_cause(tmp_path, old, new, message):
    assert old in FORMAT_1
    with pytest.raises(CruelError, match=rf"cannot load .*game\.json: .*{re.escape(message)}"):
        load(tmp_path, FORMAT_1.replace(old, new, 1))


def test_every_truncation_is_refused(tmp_path):
    data = FORMAT_1.rstrip().encode()
    for length in range(len(data)):
        (tmp_path / "cut.json").write_bytes(data[:length])
        with pytest.raises(CruelError, match="cut short"):
            Game.load(tmp_path / "cut.json")


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(any_json)
def test_any_json_in_any_field_is_refused_or_gives_a_sound_game(value):
    good = json.loads(FORMAT_1)
    rows = [value, *({**good["moves"][0], key: value} for key in ("n", "after", "move", "redo"))]
    changed = [{**good, key: value} for key in good]
    for data in [value, *changed, *({**good, "cursor": 0, "moves": [row]} for row in rows)]:
        with suppress(CruelError):
            game = Game.from_json(json.dumps(data))
            assert game.start.play(game.moves) == game.position


def test_a_game_too_large_to_load_is_not_saved(tmp_path):
    game = long_game(700)
    while game.move_count:
        game.comment = "x" * 10_000
        game.undo()
    with pytest.raises(CruelError, match="cannot be saved, as it is larger"):
        game.save(tmp_path / "big.json")
    assert list(tmp_path.iterdir()) == []
