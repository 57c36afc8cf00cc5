import gc
import weakref

import pytest
from IPython.core.formatters import DisplayFormatter

from cruel_widget import CruelWidget, Game, RedealQuiz, RedealWidget
from tests.reference import A_DOZEN, HARD_DEAL


def report(front, *, shown, view="one"):
    front.post({"view": view, "isShown": shown})


def test_a_search_ends_with_the_last_view(board):
    _, front = board(deal=HARD_DEAL, rules="aisleriot")
    front.send("hint")
    for view, shown in [("one", True), ("two", True), ("one", False)]:
        report(front, shown=shown, view=view)
    assert front.search()
    report(front, shown=False, view="two")
    assert (front.search(), front.notice) == (False, "Stopped.")


def test_a_slow_motion_pauses_with_its_last_view(make):
    slow, front = make(RedealWidget, A_DOZEN, playing=True)
    report(front, shown=False)
    assert not slow.playing


def test_a_board_follows_its_game_with_no_view_until_it_is_closed(board):
    game = Game(deal=1)
    w, front = board(game)
    report(front, shown=False)
    game.play("2H-F")
    assert front.snapshot["foundations"]["H"] == ["AH", "2H"]
    w.close()
    game.undo()
    assert w.position.cards_left == 47


@pytest.mark.parametrize("kind", [CruelWidget, RedealWidget, lambda _: RedealQuiz()])
def test_a_closed_widget_is_freed(kind):
    game = Game(deal=1)
    widget = kind(game)
    widget._repr_mimebundle_()
    widget.close()
    gone = weakref.ref(widget)
    del widget
    gc.collect()
    assert gone() is None


def test_ipython_shows_a_widget_with_its_picture(board):
    shown, _ = DisplayFormatter().format(board(deal=1)[0])
    assert {"application/vnd.jupyter.widget-view+json", "image/svg+xml"} <= set(shown)
