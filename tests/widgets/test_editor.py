import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import CruelError, CruelWidget, Game, Position
from tests.widgets.conftest import FrontEnd

SMALL = "KH QH JH / KS QS"
HOME = {"kind": "foundation", "suit": "C"}


@pytest.mark.parametrize(
    ("do", "fields", "result"),
    [
        ("place", {"card": "KH", "pile": 1, "onto": "KS"}, "QH JH / KS KH QS"),
        ("place", {"card": "JH", "pile": 0, "onto": None}, "JH KH QH / KS QS"),
        ("place", {"card": "TH", "pile": 3, "onto": None}, "KH QH JH / KS QS / - / TH"),
        ("move", {"card": "KH", "target": {"kind": "card", "card": "QS"}}, "QS QH JH / KS KH"),
        ("move", {"card": "QH", "target": {"kind": "empty", "pile": 2}}, "KH JH / KS QS / QH"),
        ("move", {"card": "QH", "target": HOME}, "KH / KS QS"),
        ("nudge", {"card": "KH", "way": "right"}, "QH JH / KS QS KH"),
        ("nudge", {"card": "KH", "way": "down"}, "QH KH JH / KS QS"),
        ("nudge", {"card": "JH", "way": "up"}, "KH JH QH / KS QS"),
        ("raise", {"suit": "S"}, "KH QH JH / KS"),
        ("lower", {"suit": "D"}, "KH QH JH / KS QS / KD"),
    ],
)
def test_each_edit_and_its_undo(board, do, fields, result):
    widget, front = board(SMALL, editing=True)
    front.send(do, **fields)
    assert widget.position == Position(result)
    front.send("undo")
    assert widget.position == Position(SMALL)
    front.send("redo")
    assert widget.position == Position(result)


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("lower", {"suit": "C"}, "the aces stay"),
        ("place", {"card": "JD", "pile": 12, "onto": None}, "no pile 13"),
        ("place", {"card": "JD", "pile": 1, "onto": "QC"}, "Q♣ is not in pile 2"),
        ("redeal", {}, "Press Done first"),
        ("play_out", {}, "Press Done or Cancel first"),
        ("paste", {"text": "2H-F"}, "Press Done before"),
    ],
)
def test_a_refused_edit_changes_nothing(board, do, fields, cause):
    widget, front = board(deal=1, editing=True)
    front.send(do, **fields)
    assert cause in front.notice
    assert widget.position == Position.deal(1)


def test_cancel_leaves_the_game_whole_and_done_keeps_it_to_bring_back(board):
    widget, front = board(deal=1, selected_card="9C")
    game = widget.game
    game.play("2H-F 9C-TC")
    game.comment = "mine"
    for end in ("cancel", "done"):
        front.send("edit")
        front.tap("JD")
        front.tap("6H", held="JD")
        assert widget.position.piles[0][0] == "6H"
        front.send(end)
        assert (widget.editing, widget.game is game) == (False, end == "cancel")
    assert (widget.game.moves, widget.earlier_games) == ([], [game])
    widget.bring_back()
    assert (widget.game, game.moves, game.comment) == (game, ["2H-F", "9C-TC"], "mine")
    widget.editing = True
    widget.editing = False
    assert widget.game is game


def test_previews_and_verdicts_follow_the_draft(board):
    widget, front = board("KS QS", editing=True, show_verdict=True, show_preview=True)
    front.settle()
    assert front.solver["verdict"] == "winnable"
    front.send("nudge", card="KS", way="down")
    front.settle()
    assert (front.solver["verdict"], front.snapshot["offer"]) == ("lost", None)
    assert front.snapshot["preview"]["now"]["piles"][0] == [[1, "QS"], [0, "KS"]]
    widget.position = "-"
    assert (widget.editing, front.snapshot["status"], front.snapshot["outcome"]) == (
        True,
        "playing",
        "",
    )


cards = st.sampled_from([rank + suit for rank in "A2TJQK" for suit in "HS"])
edits = st.one_of(
    st.fixed_dictionaries(
        {
            "do": st.just("place"),
            "card": cards,
            "pile": st.integers(-1, 3),
            "onto": st.none() | cards,
        }
    ),
    st.fixed_dictionaries(
        {
            "do": st.just("nudge"),
            "card": cards,
            "way": st.sampled_from(["up", "down", "left", "right"]),
        }
    ),
    st.fixed_dictionaries(
        {
            "do": st.just("move"),
            "card": cards,
            "target": st.just(HOME) | cards.map(lambda c: {"kind": "card", "card": c}),
        }
    ),
    st.fixed_dictionaries(
        {"do": st.sampled_from(["raise", "lower"]), "suit": st.sampled_from("HS")}
    ),
)


@given(st.lists(edits, max_size=25))
def test_any_edits_leave_a_valid_position(messages):
    widget = CruelWidget(SMALL, editing=True)
    front = FrontEnd(widget)
    for message in messages:
        front.send(**message)
        assert "Python raised" not in front.notice
        assert Position(front.snapshot["piles"]) == widget.position
    widget.cancel_edit()
    assert (widget.position, widget.earlier_games) == (Position(SMALL), [])
    widget.close()


def test_done_without_an_edit_keeps_a_game_that_moved_meanwhile(board):
    widget, _ = board(deal=1)
    game = widget.game
    widget.editing = True
    with pytest.raises(CruelError, match="being edited"):
        widget.play("2H-F")
    game.play("2H-F")
    widget.editing = False
    assert widget.game is game


def test_quick_edits_all_count_and_a_new_one_ends_redo(board):
    widget, front = board(SMALL, editing=True)
    seen = front.snapshot["game"]
    for suit in "HH":
        front.send("raise", suit=suit, game=seen)
    assert widget.position == Position("KH / KS QS")
    front.send("undo")
    front.send("raise", suit="S")
    front.send("redo")
    assert (front.notice, widget.position) == (
        "There is no edit to make again.",
        Position("KH QH / KS"),
    )


def test_a_draft_is_downloaded_and_is_kept_when_another_game_comes(board):
    widget, front = board(SMALL, editing=True)
    front.send("raise", suit="S")
    front.send("export", what="game")
    assert Game.from_json(front.progress[-1]["text"]).start == widget.position != Position(SMALL)
    widget.new_game(1)
    kept = [game.position for game in widget.earlier_games]
    assert (widget.editing, kept) == (False, [Position(SMALL), Position("KH QH JH / KS")])
