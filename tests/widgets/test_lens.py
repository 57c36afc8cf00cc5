import pytest

from cruel_widget import CruelError, Position
from tests.reference import WORKED


def cards(forecast):
    return tuple(tuple(card for _, card in pile) for pile in forecast["piles"])


def test_the_layers_start_off_and_send_nothing(board):
    widget, front = board(deal=1)
    assert (widget.show_preview, widget.show_what_if, widget.show_place) == (False, False, False)
    assert front.snapshot["lens"] is None


def test_the_preview_follows_every_move(board):
    widget, front = board(WORKED["start"])
    front.write(show_preview=True)
    assert "changes nothing" in front.snapshot["lens"]["now"]["caption"]
    for move in WORKED["first_round"].split():
        widget.play(move)
        assert cards(front.snapshot["lens"]["now"]) == widget.position.redeal().piles
    assert front.snapshot["lens"]["now"]["uncovered"] == ["5S", "7H", "QH", "8D", "9C", "6D"]
    assert front.snapshot["lens"]["ifMoved"] == []
    widget.show_preview = False
    assert front.snapshot["lens"] is None


def test_the_preview_says_when_the_redeal_must_wait(board):
    widget, front = board(deal=1, rules="cruel, when-stuck", show_preview=True, show_what_if=True)
    widget.play("2H-F")
    caption = front.snapshot["lens"]["now"]["caption"]
    assert caption == "Now a redeal, if it were allowed, would uncover 7♦."
    # After 8C-9C no card can move, but after 9C-TC one can.
    captions = [forecast["caption"] for forecast in front.snapshot["lens"]["ifMoved"]]
    assert ["if it were allowed" in caption for caption in captions] == [False, True]


def test_what_if_covers_each_card_move(board):
    widget, front = board(deal=1, show_what_if=True)
    lens = front.snapshot["lens"]
    moves = [f"{each['move']['card']}-{each['move']['onto'] or 'F'}" for each in lens["ifMoved"]]
    assert moves == widget.position.legal_moves()
    for move, forecast in zip(moves, lens["ifMoved"], strict=True):
        assert cards(forecast) == Position.deal(1).play([move, "redeal"]).piles
    assert lens["ifMoved"][moves.index("9C-TC")]["caption"] == (
        "After 9♣ onto 10♣, the 8 cards from 10♣ to K♦ come one place later, "
        "and a redeal would uncover 5♥ and K♦."
    )


def test_the_place_layer_shows_the_selected_card_alone(board):
    _, front = board(WORKED["before_redeal"], show_place=True)
    front.tap("7H")
    now = front.snapshot["lens"]["now"]
    assert [(i, *seat) for i, pile in enumerate(now["piles"]) for seat in pile if seat[1]] == [
        (5, 20, "7H")
    ]
    assert now["uncovered"] == ["7H"]
    assert "16 + 4 = 20" in now["caption"]


def test_a_refused_selection_leaves_no_watcher(board):
    widget, _ = board(deal=1)
    with pytest.raises(CruelError, match="on its foundation"):
        board(widget.game, show_place=True, selected_card="AS")
    assert len(widget.game._cursor.watchers) == 1
