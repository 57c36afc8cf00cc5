from functools import partial
from types import SimpleNamespace

import ipywidgets
import pytest
from traitlets import TraitError

from cruel_widget import CruelError, Game, Position, RedealWidget
from cruel_widget.game.game import cursor_of
from tests.reference import A_DOZEN


@pytest.fixture
def slow(make):
    return partial(make, RedealWidget)


def test_each_step_has_its_caption(slow):
    widget, front = slow(A_DOZEN)
    captions = [front.notice]
    for step in range(1, widget.last_step + 1):
        front.send("go", by=1)
        assert (widget.step, front.state["step"]) == (step, step)
        captions.append(front.notice)
    assert captions == [
        "A redeal never shuffles. It picks up the piles one by one, from left to right.",
        "Pick up pile 1, exposed card first. It takes places 0 to 2.",
        "Pick up pile 2, exposed card first. After 3 cards, it takes places 3 to 7.",
        "Pick up pile 4, exposed card first. After 8 cards, it takes places 8 to 9.",
        "Pick up pile 5, exposed card first. After 10 cards, it takes places 10 to 11.",
        "Cut after every fourth card. The first card of each pack will be exposed.",
        "Lay down places 0 to 3 as pile 1, with Q♦ from place 0 exposed.",
        "Lay down places 4 to 7 as pile 2, with K♦ from place 4 exposed.",
        "Lay down places 8 to 11 as pile 3, with K♣ from place 8 exposed.",
        "The redeal has uncovered K♦.",
    ]
    front.send("go", by=1)
    assert (widget.step, front.notice) == (9, captions[-1])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("step", 10, "they run from 0 to 9"),
        ("step", -1, "they run from 0 to 9"),
        ("step", 1.5, "is no step"),
        ("playing", "yes", "True or False"),
        ("selected_card", "2H", "on its foundation"),
    ],
)
def test_an_impossible_value_changes_nothing(slow, name, value, cause):
    widget, front = slow(A_DOZEN, step=2, selected_card="KD")
    with pytest.raises(TraitError, match=cause):
        setattr(widget, name, value)
    front.write(**{name: value})
    assert cause in front.notice
    for state in (widget.get_state(), front.state):
        assert (state["step"], state["playing"], state["selected_card"]) == (2, False, "KD")


def test_it_plays_to_the_end_once_however_many_views_tick(slow):
    widget, front = slow(A_DOZEN, step=7)
    slider = ipywidgets.IntSlider(max=widget.last_step)
    ipywidgets.link((widget, "step"), (slider, "value"))
    front.send("play")
    front.send("tick", step=7)
    front.send("tick", step=7)
    assert (slider.value, widget.playing) == (8, True)
    front.send("tick", step=8)
    assert (widget.step, widget.playing) == (9, False)
    widget.playing = True
    assert widget.step == 0
    front.send("go", by=1)
    front.send("tick", step=1)
    assert (widget.step, widget.playing) == (1, False)


def test_the_selected_card_comes_with_its_formula(slow):
    widget, front = slow(A_DOZEN, rules="aisleriot")
    front.send("follow", card="QH")
    assert widget.selected_card == "QH"
    assert [tuple(part.values()) for part in front.snapshot["formula"]] == [
        ("Place", "3 + 2 = 5", "3 in earlier piles, 2 beneath it"),
        ("New pile", "5 // 4 + 1 = 2", "1 full pack before it"),
        ("Cards beneath it afterwards", "5 % 4 = 1", "buried"),
    ]


def test_it_follows_a_board_and_shares_its_selection(slow, board):
    playing, _ = board(deal=1, selected_card="7H")
    widget, front = slow(playing, step=3)
    assert widget.selected_card == "7H"
    front.send("follow", card="2H")
    assert playing.selected_card == "2H"
    playing.play("2H-F")
    assert (widget.position, widget.selected_card) == (playing.position, None)
    assert front.snapshot["phase"] == "cut"
    widget.step = widget.last_step
    playing.new_game(2)
    assert (widget.position, front.snapshot["phase"]) == (Position.deal(2), "end")
    widget.position = A_DOZEN
    playing.new_game(3)
    widget.selected_card = "KD"
    assert (widget.position, playing.selected_card) == (Position(A_DOZEN), None)


def test_a_followed_card_outlasts_the_boards_moves_and_is_not_played_by_a_click(slow, board):
    playing, its_front = board(deal=1)
    widget, front = slow(playing)
    front.send("follow", card="9C")
    its_front.tap("TC", held="9C")
    assert playing.game.moves == []
    its_front.tap("2H", held="TC")
    assert widget.selected_card == "2H"
    its_front.send("quick_move", card="2H")
    assert (playing.game.moves, widget.selected_card) == (["2H-F"], "9C")
    widget.selected_card = "7H"
    playing.selected_card = None
    assert widget.selected_card is None
    playing.selected_card = "8C"
    playing.redeal()
    assert widget.selected_card == "8C"


def test_it_follows_a_game_to_its_end_and_lets_go_when_closed(slow):
    game = Game("KS QS")
    widget, front = slow(game, selected_card="KS", step=2)
    game.play("QS-F")
    assert widget.selected_card == "KS"
    game.play("KS-F")
    widget.playing = True
    assert (widget.step, widget.last_step, widget.playing) == (0, 0, False)
    assert "nothing to redeal" in front.notice
    widget.close()
    assert not cursor_of(game).watchers


def test_a_bad_position_leaves_it_following(slow):
    game = Game(deal=1)
    widget, _ = slow(game)
    with pytest.raises(CruelError, match="listed twice"):
        widget.position = "KS KS"
    with pytest.raises(CruelError, match="is no step"):
        slow(game, step=99)
    game.play("2H-F")
    assert (widget.position, len(cursor_of(game).watchers)) == (game.position, 1)


def test_readers_without_a_kernel_get_the_derivation(slow):
    shown, _ = slow(A_DOZEN)[0]._repr_mimebundle_()
    assert "The packet" in shown["image/svg+xml"]
    assert "uncovers K♦" in shown["text/plain"]


def test_it_follows_a_board_through_a_hosts_wrapper(make, board):
    w, _ = board(deal=1)
    slow, _ = make(RedealWidget, SimpleNamespace(widget=w, position=w.position))
    w.play("2H-F")
    slow.selected_card = "9C"
    assert (slow.position, w.selected_card) == (w.position, "9C")


def test_it_pauses_when_the_game_moves(slow):
    game = Game(deal=1)
    widget, _ = slow(game, playing=True)
    game.play("2H-F")
    assert not widget.playing
