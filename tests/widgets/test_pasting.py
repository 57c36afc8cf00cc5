import pytest

from cruel_widget import CruelError, Game, Position, ReadingWarning

LAST_KING = Position("KS", "perseverance", redeals_left=0)


@pytest.mark.parametrize(
    ("text", "start", "moves"),
    [
        ("KS QS / KH\nQS-F KH-F", Position("KS QS / KH"), ["QS-F", "KH-F"]),
        ("> Position: KS QS\n> Moves: 1. QS-F", Position("KS QS"), ["QS-F"]),
        ("Perseverance\nKS; no redeals left Moves: KS-F", LAST_KING, ["KS-F"]),
        ("Deal 47\nTH-JH", Position.deal(47), ["TH-JH"]),
        ("Deal 47", Position.deal(47), []),
        ("Rules: aisleriot\n2H-F", Position.deal(1, "aisleriot"), ["2H-F"]),
        (f"```json\n{Game(deal=5).to_json()}```", Position.deal(5), []),
    ],
)
def test_a_text_that_says_where_it_starts_starts_that_game(board, text, start, moves):
    w, front = board(deal=1)
    front.send("paste", text=text)
    assert (w.game.start, w.game.moves, len(w.earlier_games)) == (start, moves, 1)


def test_moves_for_this_deal_join_its_game_and_illegal_ones_change_nothing(board):
    w, front = board(deal=1)
    w.play("2H-F")
    for text in ("Deal 1\n9C-TC", "Deal 47\nKS-F", "KS QS\nKS-F"):
        front.send("paste", text=text)
    assert (w.game.lines, w.earlier_games) == ([["2H-F"], ["9C-TC"]], [])


def test_the_board_says_how_it_read_a_grid_that_could_be_either(board):
    w, front = board(deal=1)
    front.send("paste", text="QS\tQH\nKS\tKH")
    assert w.position == Position("QS QH / KS KH")
    assert ("Each row was read as a pile" in front.notice, "header" in front.notice) == (True, True)
    w.position = "QS KS / KH"
    assert "row" not in front.notice


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "Monday\nKH QH / KS",
            "rules cruel, with each pile's exposed card last. Left out the title",
        ),
        ("Monday\n2H-F", "Played 1 move. Read under the rules cruel. Left out the title 'Monday'."),
        ("Deal 633, gathered bottom first\nJD-QD", "after 1 move. Read under the rules aisleriot."),
    ],
)
def test_the_board_says_how_it_read_a_paste(board, text, said):
    _, front = board(deal=1)
    front.send("paste", text=text)
    assert said in front.notice


@pytest.mark.parametrize("start", [{"deal": 47}, {"position": "KS QS / KH QH"}])
def test_copied_moves_name_their_game(board, start):
    w, front = board(**start, rules="perseverance")
    w.play(w.position.legal_moves()[0])
    front.send("export", what="moves")
    text = front.progress[-1]["text"]
    other, its_front = board(deal=1)
    its_front.send("paste", text=text)
    assert (other.deal, other.game.start, other.game.moves) == (w.deal, w.game.start, w.game.moves)
    assert w.game.start.play(text) == w.position
    with pytest.raises(CruelError, match="these moves are for"):
        Game(deal=1, rules="perseverance").play(text)


def test_a_paste_says_where_it_played_from_and_counts_only_what_it_played(board):
    _, front = board(deal=1, rules="aisleriot")
    for text, said in [
        ("redeal 2H-F", "Played 1 move. "),
        ("9C-TC", "Played 1 move. "),
        ("2H-F 8C-9C", "Played 2 moves from the start. "),
        ("Deal 47\nredeal TH-JH", "Playing deal 47, after 1 move. "),
    ]:
        front.send("paste", text=text)
        assert front.notice.startswith(said)


def test_an_assigned_text_is_warned_of_in_the_boards_words(board):
    w, front = board(deal=1)
    with pytest.warns(ReadingWarning) as caught:
        w.position = "HW 2\nKS"
    assert [(str(each.message) in front.notice, each.filename) for each in caught] == [
        (True, __file__)
    ]


def test_after_restart_the_listed_moves_are_copied(board):
    w, front = board(deal=1)
    w.play("2H-F 9C-TC redeal")
    w.restart()
    front.send("export", what="moves")
    assert front.progress[-1]["text"] == "Deal 1, rules: cruel\n2H-F 9C-TC redeal"
