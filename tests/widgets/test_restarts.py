"""To run a board's cell again changes nothing, and a changed cell gets what it asks for."""

import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from cruel_widget import CruelError, Game, Position, solve
from cruel_widget.game import game_file

TINY = "KC KS / QH KH QS"


@pytest.fixture
def saving(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(board, autosave="mine.json")


def built():
    (game := Game(deal=21)).play(solve(game, short=True).moves[:4])
    game.comment = "from the cell"
    return game


def tally(front):
    return re.search(r"\d+ played, \d+ won", front.snapshot["tally"])[0]


def playing(request):
    def play(w, front, rng):
        front.send(request)
        for _ in range(rng.choice([1, 2, 99])):
            front.settle()
            if playback := front.snapshot["playback"]:
                front.send("play_on", moveCount=playback["moveCount"])
        front.send("stop")

    return play


def move(w, front, rng):
    w.play(rng.sample(moves := w.position.legal_moves(), min(1, len(moves))))


def winning_moves(w, front, rng):
    w.play(solve(w).moves[: rng.choice([2, 99])])


def new_game(w, front, rng):
    if rng.random() < 0.3:
        w.new_game(rng.choice([1, 3]))
    else:
        w.game = Game(Position.endgame(rng.choice([6, 9]), rng.randrange(3)))


ACTIONS = [
    *[move, winning_moves, playing("play_out"), playing("finish"), new_game] * 2,
    lambda w, front, rng: w.undo(),
    lambda w, front, rng: w.redo(),
    lambda w, front, rng: w.restart(),
    lambda w, front, rng: w.bring_back(),
    lambda w, front, rng: w.game.promote(),
    lambda w, front, rng: w.game.delete(),
    lambda w, front, rng: setattr(w.game, "comment", f"note {rng.random()}"),
    lambda w, front, rng: front.ask("hint"),
]


def all_about(w, front):
    verdict = re.sub(r", in [\d hmins]+(?=,)| Par .*", "", front.snapshot["outcome"])
    return [each.to_json() for each in (*w.earlier_games, w.game)], verdict, front.snapshot["tally"]


@pytest.mark.parametrize("seed", range(12))
def test_a_restart_changes_no_tree_no_verdict_and_no_tally(board, tmp_path, seed):
    def cell(name):
        start = Position.endgame(9, seed)
        return board(Game(start) if seed % 3 == 0 else start, autosave=tmp_path / name)

    steady, restarted, rng = cell("a.json"), cell("b.json"), Random(seed)
    # A cell's own `Game` is always the one that is shown, so its player stays with that.
    for step in range(45):
        action = rng.choice([each for each in ACTIONS if seed % 3 or each is not new_game])
        for w, front in (steady, restarted):
            with suppress(CruelError):
                action(w, front, Random(f"{seed} {step}"))
        if rng.random() < 0.4:
            if rng.random() < 0.5:
                restarted[0].close()
            restarted = cell("b.json")
        assert all_about(*restarted) == all_about(*steady), step
        assert restarted[1].snapshot["saveError"] is None


def test_a_built_game_keeps_its_promotion_its_deletion_and_its_new_comment(saving):
    w, _ = saving(game := built())
    game.comment = "mine"
    line = game.moves
    game.restart()
    game.play(next(each for each in game.position.legal_moves() if each != line[0]))
    game.promote()
    for change in (lambda: None, lambda: game.delete(line[:2])):
        change()
        text, file = game.to_json(), Path("mine.json").read_bytes()
        w.close()
        w, _ = saving(game := built())
        assert (w.game is game, game.to_json(), w.earlier_games) == (True, text, [])
        assert Path("mine.json").read_bytes() == file


def test_a_built_game_is_shown_again_and_the_later_one_is_kept_and_not_left(saving):
    w, front = saving(built())
    w.undo()
    w.new_game(1)
    w.play("2H-F")
    before = tally(front)
    w, front = saving(game := built())
    assert (w.game is game, game.move_count, tally(front)) == (True, 3, before)
    assert [each.moves for each in w.earlier_games] == [["2H-F"]]


def test_the_same_game_keeps_the_moves_that_were_made_with_no_board_open(saving):
    w, _ = saving(game := Game(deal=1))
    game.play("2H-F")
    w.close()
    game.play("9C-TC")
    w, _ = saving(game)
    assert (w.game is game, w.earlier_games) == (True, [])
    assert Game.load("mine.json").moves == game.moves == ["2H-F", "9C-TC"]


@pytest.mark.parametrize("deal", [1, 2])
def test_any_other_game_is_shown_as_it_is_and_saved(saving, deal):
    saving(deal=1)[0].play("2H-F")
    (game := Game(deal=deal)).comment = "another"
    w, _ = saving(game)
    game.play(game.position.legal_moves()[-1])
    assert (w.game is game, len(game.lines)) == (True, 1)
    assert Game.load("mine.json").to_json() == game.to_json()
    assert [each.moves for each in saving()[0].earlier_games] == [["2H-F"]]


def test_other_cards_or_rules_give_their_newest_saved_game_or_a_new_one(saving):
    saving(deal=1)[0].play("2H-F")
    w, front = saving(deal=2, rules="aisleriot")
    assert (w.deal, str(w.rules), "a new game" in front.notice) == (2, "aisleriot", True)
    w, front = saving(deal=1)
    assert (w.game.moves, "its saved game" in front.notice) == (["2H-F"], True)
    assert saving()[0].game.moves == saving(deal=1)[0].game.moves == ["2H-F"]


def test_a_comment_on_an_earlier_game_is_saved(saving):
    w, _ = saving(deal=1)
    w.play("2H-F")
    w.new_game(2)
    for note in ("first", "second"):
        w.earlier_games[0].comment = note
        w.close()
        w, _ = saving()
        assert [game.comment for game in w.earlier_games] == [note]


def test_finish_after_a_restart_wins_the_game(saving):
    saving("KS QS JS")[0].play("JS-F")
    _, front = saving("KS QS JS")
    front.send("finish")
    front.play_back()
    assert front.snapshot["tally"] == "On this board: 1 played, 1 won, 1 won unaided."


def test_the_solvers_win_stays_the_solvers_after_a_restart(saving):
    _, front = saving(TINY)
    front.ask("play_out")
    while front.snapshot["playback"]:
        front.send("play_on", moveCount=front.widget.game.move_count)
        front.settle()
    w, front = saving(TINY)
    last = w.game.moves[-1]
    w.undo()
    w.play(last)
    assert (front.snapshot["outcome"][:14], tally(front)) == ("The solver won", "1 played, 0 won")


def test_a_win_that_two_boards_hold_counts_once(saving):
    first, _ = saving(deal=1)
    first.play(solve(first).moves)
    second, _ = saving(deal=1)
    for w in (first, second):
        w.new_game(2)
    assert tally(saving(deal=1)[1]) == "1 played, 1 won"


def test_to_save_a_game_over_its_own_autosave_keeps_its_win(saving):
    w, front = saving("KS")
    w.play("KS-F")
    w.game.save("mine.json")
    assert tally(saving()[1]) == "1 played, 1 won"
    w.game.comment = "won"
    assert front.snapshot["saveError"] is None


def test_a_deal_that_was_never_played_makes_no_file(saving, tmp_path):
    w, front = saving(deal=1, show_verdict=True)
    for deal in range(2, 20):
        w.new_game(deal)
    assert [file.name for file in tmp_path.iterdir()] == ["mine.json"]
    w, front = saving()
    w.bring_back()
    w.play(solve(w).moves)
    assert (w.deal, "helped by the solver" in front.snapshot["outcome"]) == (18, True)


def test_opening_replays_only_the_game_that_is_shown(saving, tmp_path, monkeypatch):
    w, _ = saving(deal=1)
    for deal in range(2, 7):
        w.play(w.position.legal_moves()[0])
        w.new_game(deal)
    monkeypatch.setattr(game_file, "_replay", replay := Mock(wraps=game_file._replay))
    assert (tally(saving()[1]), replay.call_count) == ("5 played, 0 won", 1)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["mine.json", "mine.json.games"]


def test_an_earlier_game_with_a_damaged_move_is_named_and_blocks_no_other(saving, tmp_path):
    w, _ = saving(deal=3)
    for deal in (1, 2):
        w.play(w.position.legal_moves()[0])
        w.new_game(deal)
    [file] = (f for f in tmp_path.glob("*/*.json") if json.loads(f.read_bytes())["deal"] == "1")
    file.write_text(damaged := re.sub('"move": "[^"]+"', '"move": "KS-F"', file.read_text()))
    w, front = saving()
    front.send("bring_back")
    assert (file.name in front.notice, w.deal) == (True, 2)
    w.bring_back()
    assert (w.deal, file.read_text()) == (3, damaged)
