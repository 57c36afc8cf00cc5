import pytest

from cruel_widget import Position

HEARTS = {"kind": "foundation", "suit": "H"}


def test_two_taps_make_a_move(board):
    w, front = board(deal=1)
    front.tap("9C")
    assert (w.selected_card, front.notice) == ("9C", "9♣ can go onto 10♣.")
    front.tap("TC", held="9C")
    assert (w.game.moves, w.selected_card, front.notice) == (["9C-TC"], None, "9♣ onto 10♣.")
    assert len(front.updates) == 2


@pytest.mark.parametrize(
    ("first", "second", "selected", "notice"),
    [
        ("6D", "6C", "6C", "6♦ cannot go on 6♣: piles build down in the same suit."),
        ("6D", "2S", "2S", "2♠ is under 2 cards in pile 4."),
        ("2S", "6D", "6D", "6♦ has no move yet."),
        ("6D", "6D", None, "Select a card, then where it should go."),
    ],
)
def test_a_second_tap_that_is_no_move(board, first, second, selected, notice):
    w, front = board(deal=1)
    front.tap(first)
    front.tap(second, held=first)
    assert (w.game.moves, w.selected_card, front.notice) == ([], selected, notice)


@pytest.mark.parametrize(
    ("target", "notice"),
    [
        ({"kind": "empty", "pile": 11}, "Q♥ cannot go there: an empty pile takes no card."),
        (
            {"kind": "foundation", "suit": "S"},
            "Q♥ cannot go on the ♠ foundation: each foundation takes one suit.",
        ),
    ],
)
def test_refusals_that_only_a_board_can_meet(board, target, notice):
    w, front = board("QH / KH")
    front.send("move", card="QH", target=target)
    assert (w.game.moves, front.notice) == ([], notice)


@pytest.mark.parametrize(
    ("rules", "button", "notice"),
    [
        ("cruel", "redeal", "A redeal would change nothing: the piles already lie in fours."),
        ("cruel, when-stuck", "redeal", "only when no card can move"),
        ("cruel", "undo", "no move to take back"),
        ("cruel", "redo", "no move to play again"),
        ("cruel", "restart", "at its start"),
    ],
)
def test_a_button_that_would_do_nothing_says_why(board, rules, button, notice):
    w, front = board(deal=1, rules=rules)
    front.send(button)
    assert notice in front.notice
    assert front.notice == front.snapshot["unavailable"][button] + "."
    assert w.game.moves == []


def test_a_selection_that_the_player_has_not_seen_plays_nothing(board):
    w, front = board(deal=1)
    front.tap("6D")
    w.selected_card = "9C"
    front.tap("TC", held="6D")
    assert (w.game.moves, w.selected_card) == ([], "TC")


def test_a_repeated_message_does_not_play_the_card_beneath(board):
    w, front = board("KH QH JH")
    for _ in range(2):
        front.send("move", card="JH", target=HEARTS)
    assert w.game.moves == ["JH-F"]


def test_a_message_for_an_earlier_game_plays_nothing(board):
    w, front = board(deal=1)
    earlier = front.snapshot["game"]
    w.new_game(1)
    front.send("move", card="2H", target=HEARTS, game=earlier)
    assert w.game.moves == []
    assert "not played" in front.notice


@pytest.mark.parametrize(
    "fields",
    [
        {"do": "move"},
        {"do": "move", "card": "2H"},
        {"do": "move", "card": "2H", "target": None},
        {"do": "move", "card": "2H", "target": {"kind": "foundation"}},
        {"do": "move", "card": "2H", "target": {"kind": "foundation", "suit": ["H"]}},
        {"do": "move", "card": "2H", "target": {"kind": "card", "card": None}},
        {"do": "move", "card": "2H", "target": HEARTS, "game": None},
        {"do": "move", "card": "2H-F 8C", "target": {"kind": "card", "card": "9C"}},
        {"do": "tap", "target": HEARTS},
        {"do": "new_game"},
        {"do": "new_game", "deal": "12x"},
        {"do": "new_game", "deal": ""},
        {"do": "close"},
        {"do": ["undo"]},
    ],
)
def test_a_malformed_message_changes_nothing(board, fields):
    w, front = board(deal=1, selected_card="2H")
    game = w.game
    front.send(**fields)
    assert (w.game, game.moves, w.selected_card) == (game, [], "2H")
    assert front.snapshot["notice"]["tone"] == "warning"
    assert "Python raised" not in front.notice


@pytest.mark.parametrize("content", [None, 7, "redeal", [], {}, {"id": 5}])
def test_a_message_that_is_no_command(board, content):
    w, front = board(deal=1)
    front.post(content)
    assert "cannot read" in front.notice
    assert w.position == Position.deal(1)


def test_an_observers_error_shows_on_the_board_and_stops_nothing(board):
    w, front = board(deal=1, selected_card="2H")
    heard = []
    w.observe(lambda _: 1 / 0, "position")
    w.observe(lambda change: heard.append(change.new), "selected_card")
    front.send("move", card="2H", target=HEARTS)
    assert front.notice == "Python raised ZeroDivisionError: division by zero"
    assert (front.snapshot["foundations"]["H"], heard) == (["AH", "2H"], [None])
