import re

import pytest

from cruel_widget import CruelError, Game, Position, autoplay, review
from cruel_widget.course.players import reserve_player
from cruel_widget.game.game import cursor_of
from tests.reference import WORKED


def cards(forecast):
    return tuple(tuple(card for _, card in pile) for pile in forecast["piles"])


def test_the_layers_start_off_and_send_nothing(board):
    widget, front = board(deal=1)
    assert (widget.show_preview, widget.show_what_if, widget.show_place) == (False, False, False)
    assert front.snapshot["preview"] is None


def test_the_preview_follows_every_move(board):
    widget, front = board(WORKED["start"])
    front.write(show_preview=True)
    assert "changes nothing" in front.snapshot["preview"]["now"]["caption"]
    for move in WORKED["first_round"].split():
        widget.play(move)
        assert cards(front.snapshot["preview"]["now"]) == widget.position.redeal().piles
    assert front.snapshot["preview"]["now"]["uncovered"] == ["5S", "7H", "QH", "8D", "9C", "6D"]
    assert front.snapshot["preview"]["ifMoved"] == []
    widget.show_preview = False
    assert front.snapshot["preview"] is None


def test_the_preview_says_when_the_redeal_must_wait(board):
    widget, front = board(deal=1, rules="cruel, when-stuck", show_preview=True, show_what_if=True)
    widget.play("2H-F")
    caption = front.snapshot["preview"]["now"]["caption"]
    assert caption.startswith("Now a redeal, if it were allowed, would uncover 7♦.\nThen 4 cards")
    # After 8C-9C no card can move, but after 9C-TC one can.
    captions = [forecast["caption"] for forecast in front.snapshot["preview"]["ifMoved"]]
    assert ["if it were allowed" in caption for caption in captions] == [False, True]


def test_what_if_covers_each_card_move(board):
    widget, front = board(deal=1, show_what_if=True)
    preview = front.snapshot["preview"]
    moves = [f"{each['move']['card']}-{each['move']['onto'] or 'F'}" for each in preview["ifMoved"]]
    assert moves == widget.position.legal_moves()
    for move, forecast in zip(moves, preview["ifMoved"], strict=True):
        assert cards(forecast) == Position.deal(1).play([move, "redeal"]).piles
    assert preview["ifMoved"][moves.index("9C-TC")]["caption"] == (
        "After 9♣ onto 10♣, the 8 cards from 10♣ to K♦ come one place later, "
        "and a redeal would uncover 5♥ and K♦.\n"
        "Then 3 cards could move: 8♣ onto 9♣, 5♥ onto 6♥, 2♥ home."
    )


def test_the_place_layer_shows_the_selected_card_alone(board):
    _, front = board(WORKED["before_redeal"], show_place=True)
    front.tap("7H")
    now = front.snapshot["preview"]["now"]
    assert [(i, *place) for i, pile in enumerate(now["piles"]) for place in pile if place[1]] == [
        (5, 20, "7H")
    ]
    assert now["uncovered"] == ["7H"]
    assert "16 + 4 = 20" in now["caption"]


def test_a_refused_selection_leaves_no_watcher(board):
    widget, _ = board(deal=1)
    before = dict(cursor_of(widget.game).watchers)
    with pytest.raises(CruelError, match="on its foundation"):
        board(widget.game, show_place=True, selected_card="AS")
    assert cursor_of(widget.game).watchers == before


@pytest.mark.parametrize(
    ("rules", "count", "said"),
    [
        ("cruel", 2, "Piles 1 and 2 are kept. In reserve, and still there after a redeal: 10♠ "),
        ("aisleriot", 1, "Pile 1 is kept. In reserve, and still there after a redeal: 10♠ to"),
        ("cruel, shuffled", 0, "This game's redeal shuffles, so no pile is kept"),
        ("cruel, no redeals", 0, "No redeal is left"),
    ],
)
def test_the_reserve_is_right_under_each_gather_order(board, rules, count, said):
    _, front = board("KS QS JS TS / KH QH / KD", rules=rules, show_reserve=True)
    reserve = front.snapshot["reserve"]
    assert (reserve["keptPiles"], reserve["text"].startswith(said)) == (count, True)
    assert (("Q♥" in reserve["text"]), "K♦" in reserve["text"]) == (count == 2, False)


def test_the_reserve_is_no_help_and_says_when_it_is_empty(board):
    w, front = board("QS KS / KH QH / JS", show_reserve=True)
    assert "No move is in reserve" in front.snapshot["reserve"]["text"]
    w.game = Game("KS QS")
    w.play("QS-F KS-F")
    assert front.snapshot["outcome"].endswith("unaided!")


@pytest.mark.parametrize("layer", ["show_what_if", "show_preview"])
def test_the_band_names_the_cards_that_could_move_after_each_redeal(board, layer):
    def check(forecast, line):
        said = forecast["caption"].splitlines()[1]
        cards = {move.card.label for move in w.position.play(line).legal_moves() if move.card}
        assert set(re.findall(r"[:,] (\S+)", said)) == cards
        assert said.startswith(f"Then {len(cards) or 'no'} card")

    why = review(autoplay(reserve_player, 1009)).why
    w, front = board(why.position, **{layer: True})
    for forecast in (forecasts := front.snapshot["preview"]["ifMoved"]):
        check(forecast, "{card}-{onto} redeal".format(**forecast["move"]).replace("None", "F"))
    assert layer == "show_preview" or any("6♠ home" in each["caption"] for each in forecasts)
    w.play(why.line[0])
    check(front.snapshot["preview"]["now"], "redeal")
