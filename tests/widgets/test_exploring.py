import json
import os
from base64 import b64encode
from unittest.mock import Mock

import pytest
from traitlets import TraitError

from cruel_widget import CruelError, Game, Position
from tests.reference import DATA, long_game

FORMAT_1 = (DATA / "format_1.json").read_bytes()


def labels(front):
    return [row[2] for row in front.snapshot["moveList"]["rows"]]


def test_the_move_list_follows_python_and_python_follows_it(board):
    widget, front = board(deal=1, show_moves=True)
    widget.play("2H-F redeal")
    widget.restart()
    widget.play("8C-9C")
    assert labels(front) == ["Start", "2♥→F", "8♣→9♣", "Redeal 1"]
    widget.selected_card = "7H"
    node = front.snapshot["moveList"]["cursor"]
    front.send("comment", node=node, text="why not")
    front.send("promote", node=node)
    assert (widget.game.comment, widget.selected_card) == ("why not", "7H")
    assert labels(front) == ["Start", "8♣→9♣", "2♥→F", "Redeal 1"]
    for way, moves in [("down", ["2H-F"]), ("end", ["2H-F", "redeal"]), ("up", ["2H-F"])]:
        front.send("walk", way=way)
        assert widget.game.moves == moves
    widget.game.delete("8C-9C")
    front.send("goto", node=node)
    assert (front.notice, widget.game.moves) == ("That move has been deleted.", ["2H-F"])


def test_a_moves_message_does_not_grow_with_the_history(board):
    sizes = []
    for length in (200, 5000):
        widget, front = board(long_game(length), show_moves=True)
        widget.play(widget.position.legal_moves()[0])
        sizes.append(len(json.dumps(front.updates)))
    assert sizes[1] < 1.1 * sizes[0]


def test_assigning_a_position_starts_a_game_unless_it_is_equal(board):
    widget, front = board(deal=1, rules="aisleriot")
    game = widget.game
    game.play("2H-F")
    front.updates.clear()
    widget.position = str(widget.position)
    assert (widget.game, front.updates) == (game, [])
    widget.position = "KS QS"
    assert widget.game.start == Position("KS QS", "aisleriot")
    widget.position = Position("KS QS")
    assert str(widget.game.rules) == "cruel"
    for name, value in [("position", game), ("position", 7), ("game", "KS")]:
        with pytest.raises(TraitError):
            setattr(widget, name, value)
    widget.game = game
    assert (widget.game.moves, len(widget.earlier_games)) == (["2H-F"], 2)


def test_every_replaced_game_comes_round_again(board):
    widget, front = board(deal=1)
    front.send("bring_back")
    assert "no earlier game" in front.notice
    games = [widget.game]
    for do, fields in [("new_game", {"deal": "2"}), ("paste", {"text": "KS"})]:
        front.send(do, **fields)
        games.append(widget.game)
    for game in (games[1], games[0], games[2]):
        front.send("bring_back")
        assert widget.game is game


def test_what_is_copied_can_be_pasted(board):
    widget, front = board(deal=1, rules="aisleriot")
    widget.play("2H-F 9C-TC redeal")
    for what in ("moves", "position", "game"):
        front.send("export", what=what)
    moves, position, game = (reply["text"] for reply in front.progress)
    widget.game.goto("2H-F")
    front.send("paste", text=moves)
    assert widget.game.lines == [widget.game.moves] == [["2H-F", "9C-TC", "redeal"]]
    other, its_front = board(deal=5)
    its_front.send("paste", text=position)
    assert other.position == widget.position
    its_front.send("paste", text=game)
    assert (other.game.deal, other.game.moves) == (1, widget.game.moves)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FORMAT_1[:-20], "cut short"),
        (FORMAT_1.replace(b'"version": 1', b'"version": 7'), "upgrade"),
        (b"\x89PNG", "not text"),
        (b"", "no text"),
        (b"KS KS", "listed twice"),
        (b"9C-TC 6D-F", "move 2"),
    ],
    ids=range(6),
)
def test_a_bad_file_leaves_the_open_game_alone(board, data, cause):
    widget, front = board(deal=1)
    game = widget.game
    front.send("open", name="mine.json", data=b64encode(data).decode())
    assert front.notice.startswith("Cannot open 'mine.json'")
    assert cause in front.notice
    assert (widget.game, game.branches, widget.earlier_games) == (game, [], [])


def test_marks_last_until_the_position_changes(board):
    widget, front = board(deal=1)
    widget.annotate("7h", {"9C-TC": "this"})
    with pytest.raises(CruelError, match="needs two ends"):
        widget.annotate(arrows="7H")
    front.tap("2H")
    assert front.snapshot["highlight"] == ["7H"]
    assert front.snapshot["notes"] == [
        {"card": "9C", "onto": "TC", "kind": "note", "label": "this"}
    ]
    widget.play("2H-F")
    assert (front.snapshot["highlight"], front.snapshot["notes"]) == ([], [])


def game_files(folder):
    return sorted(path for path in folder.rglob("*.json") if path.read_text() != "my essay")


def test_autosave_carries_on_and_saves_no_draft(board, tmp_path):
    path = tmp_path / "auto.json"
    first, front = board(deal=1, autosave=path)
    first.new_game(2)
    first.play(first.position.legal_moves()[0])
    first.game.comment = "so far"
    moves = first.game.moves
    first.editing = True
    front.send("raise", suit="S")
    second, _ = board(deal=1, autosave=path)
    assert (second.game.deal, second.game.moves, second.game.comment) == (2, moves, "so far")
    first.editing = False
    assert Game.load(path).start == first.position


def test_autosave_never_overwrites_what_it_cannot_read(board, tmp_path):
    path = tmp_path / "auto.json"
    widget, front = board(deal=1, autosave=path)
    path.write_text("my essay")
    widget.play("2H-F")
    widget.play("9C-TC")
    assert front.snapshot["saveError"].startswith("Something else has changed auto.json")
    with pytest.raises(CruelError, match="cannot load"):
        board(autosave=path)
    assert path.read_text() == "my essay"
    widget.redeal()
    [copy] = (tmp_path / "auto.json.games").iterdir()
    assert Game.load(copy).moves == ["2H-F", "9C-TC", "redeal"]
    with pytest.raises(FileNotFoundError):
        board(autosave=tmp_path / "no folder/auto.json")


def test_autosave_leaves_another_boards_newer_game_alone(board, tmp_path):
    (first, front), (second, _) = (board(deal=1, autosave=tmp_path / "auto.json") for _ in "ab")
    second.play("2H-F")
    first.play("8C-9C")
    assert "now saved in auto.json.games" in front.snapshot["saveError"]
    assert Game.load(tmp_path / "auto.json").lines == [["2H-F"]]


def test_autosave_gives_a_replaced_game_a_file_of_its_own(board, tmp_path):
    widget, _ = board(deal=1, autosave=tmp_path / "auto.json")
    widget.play("2H-F")
    widget.new_game(2)
    for _ in range(4):
        widget.bring_back()
    saved = [(path.parent.name, Game.load(path).moves) for path in game_files(tmp_path)]
    assert saved == [(tmp_path.name, []), ("auto.json.games", ["2H-F"])]


@pytest.mark.parametrize("refused", [{"four_color": True}, {"size": "huge"}, {"budget": 0}])
def test_a_refused_call_writes_no_autosave(board, tmp_path, refused):
    with pytest.raises((TypeError, TraitError)):
        board(deal=5, autosave=tmp_path / "a.json", **refused)
    assert list(tmp_path.iterdir()) == []
    board(deal=5, autosave=tmp_path / "a.json", editing=True)
    assert Game.load(tmp_path / "a.json").deal == 5


@pytest.mark.parametrize(
    "work",
    [lambda game: (game.play("2H-F"), game.undo()), lambda game: setattr(game, "comment", "Hm")],
)
def test_a_replaced_game_with_any_work_in_it_is_pointed_to_and_left_alone(board, work):
    widget, front = board(deal=1, budget=77)
    first = widget.game
    work(first)
    widget.new_game(2)
    assert "Bring back" in front.notice
    piles = front.snapshot["piles"]
    first.play("9C-TC")
    assert (front.snapshot["piles"], "Bring back" in front.notice) == (piles, True)
    assert widget.budget == 77
    widget.new_game(3)
    assert "Bring back" not in front.notice


def test_the_arrows_stop_at_the_ends_of_the_list(board):
    widget, front = board(deal=1, show_moves=True)
    widget.play("2H-F")
    for way, count in [("down", 1), ("up", 0), ("up", 0)]:
        front.send("walk", way=way)
        assert widget.game.move_count == count


def test_not_saved_stays_until_a_save_succeeds_and_no_game_is_kept_stale(
    board, tmp_path, monkeypatch
):
    path = tmp_path / "auto.json"
    widget, front = board(deal=1, autosave=path)
    widget.play("2H-F")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(5, "Input/output error")))
    widget.play("9C-TC")
    widget.new_game(47)
    widget.play("TH-JH")
    widget.new_game(3)
    front.tap(widget.position.piles[0][0])
    assert front.snapshot["saveError"].startswith("Not saved: [Errno 5] Input/output error")
    monkeypatch.undo()
    front.send("deselect")
    assert front.snapshot["saveError"] is None
    saved = sorted(Game.load(file).moves for file in game_files(tmp_path))
    assert saved == [[], ["2H-F", "9C-TC"], ["TH-JH"]]


def test_earlier_games_come_back_after_a_restart_and_make_no_more_files(board, tmp_path):
    first, _ = board(deal=1, autosave=tmp_path / "auto.json")
    for deal in (2, 3):
        first.play(first.position.legal_moves()[0])
        first.new_game(deal)
    first.close()
    for name in ("auto.earlier-3.json", "auto.json.games/essay.json"):
        (tmp_path / name).write_text("my essay")
    second, _ = board(autosave=tmp_path / "auto.json")
    seen = []
    for _ in range(6):
        second.bring_back()
        second.game.comment += "!"
        seen.append(second.deal)
    assert seen == [2, 1, 3] * 2
    games = map(Game.load, game_files(tmp_path))
    assert sorted((game.deal, game.comment) for game in games) == [(n, "!!") for n in (1, 2, 3)]


def test_the_panel_of_moves_says_what_it_did(board):
    w, front = board(deal=1, show_moves=True)
    w.play("2H-F 9C-TC redeal")
    front.send("promote", node=None)
    assert front.notice == "That line is the main one already."
    w.game.goto("2H-F")
    w.play("8C-9C")
    assert not front.snapshot["moveList"]["isOnMainLine"]
    w.game.delete("2H-F 9C-TC")
    assert front.notice == "Deleted 9♣ onto 10♣, and 1 move after it."
    assert front.snapshot["moveList"]["isOnMainLine"]
