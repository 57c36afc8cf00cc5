from cruel_widget import CruelWidget, Game, RedealWidget
from tests.reference import HARD_DEAL


def report(front, *, shown, view="one"):
    front.post({"view": view, "isShown": shown})


def test_a_board_follows_its_game_until_its_last_view_goes(board):
    game = Game(deal=1)
    w, front = board(game)
    for view, shown in [("one", True), ("two", True), ("one", False)]:
        report(front, shown=shown, view=view)
    game.play("2H-F")
    assert front.snapshot["foundations"]["H"] == ["AH", "2H"]
    report(front, shown=False, view="two")
    sent = len(front.updates)
    game.play("9C-TC")
    assert (len(front.updates), game._cursor.watchers) == (sent, [])
    assert w.position == game.position
    assert front.snapshot["piles"][7][-1] == "9C"


def test_an_observer_or_a_file_keeps_an_unseen_board_current(board, tmp_path):
    game, heard = Game(deal=1), []
    observed, front = board(game)
    report(front, shown=False)
    observed.observe(lambda change: heard.append(change.new), "position")
    report(front, shown=False)
    report(board(game, autosave=tmp_path / "game.json")[1], shown=False)
    game.play("2H-F")
    assert heard == [game.position] == [Game.load(tmp_path / "game.json").position]


def test_a_board_that_is_shown_again_follows_before_its_view_can_report(board):
    game = Game(deal=1)
    w, front = board(game)
    report(front, shown=False)
    w._repr_mimebundle_()
    RedealWidget(w).close()
    game.play("2H-F")
    assert front.snapshot["foundations"]["H"] == ["AH", "2H"]


def test_a_slow_motion_lets_go_of_its_board_and_catches_up(make):
    game = Game(deal=1)
    w, front = make(CruelWidget, game)
    slow, its_front = make(RedealWidget, w, playing=True)
    for each in (front, its_front):
        report(each, shown=False)
    assert game._cursor.watchers == []
    game.play("2H-F")
    assert (slow.position, slow.playing) == (game.position, False)


def test_a_search_ends_with_the_last_view_even_of_an_observed_board(board):
    w, front = board(deal=HARD_DEAL, rules="aisleriot")
    w.observe(print, "position")
    front.send("hint")
    assert front.think()
    report(front, shown=False)
    assert (front.think(), front.notice) == (False, "Stopped.")


def test_a_closed_board_is_not_woken(board):
    game = Game(deal=1)
    w, front = board(game)
    report(front, shown=False)
    w.close()
    assert (w.game, game._cursor.watchers) == (game, [])
