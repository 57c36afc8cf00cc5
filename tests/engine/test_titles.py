"""A title is read, or refused with advice, or left out with a word."""

import pytest

from cruel_widget import Game, NotationError, Position, ReadingWarning, Rules
from cruel_widget.game.pasted import read_pasted

PLAIN = [
    *["Game: Monday", "Game: Klondike", "Variant: B", "Homework 3b", "Homework 3c", "Aufgabe 12A"],
    *["My first game", "Top ten", "The top left pile", "Red cards first", "Bottom of the class"],
    *["Exposed card last", "HW 2", "Q1", "2026-12-29", "29.12.2026", "10:30", "7", "作业"],
    *["Rules of thumb", "Rule: keep kings free", "After the second redeal", "Homework #3"],
    *["Cruel homework", "Not cruel at all", "Tom Baker's game", "Pile,Bottom,Middle,Top"],
    *["Problem 2 of 5", "Part 2 of Homework", "1. Warm-up", "♠ Monday ♥", "Deal 2 was fun", "e4"],
]


@pytest.mark.parametrize("title", PLAIN)
def test_a_plain_title_is_left_out_and_that_is_said(title):
    pasted = read_pasted(f"{title}\nKH QH / KS", Rules())
    with pytest.warns(ReadingWarning) as caught:
        assert (
            Position.parse(f"{title}\nKH QH / KS") == pasted.game.position == Position("KH QH / KS")
        )
    assert [(str(each.message), each.filename) for each in caught] == [(pasted.note, __file__)]
    assert pasted.note == (
        f"Read under the rules cruel, with each pile's exposed card last. "
        f"Left out the title {title!r}."
    )


@pytest.mark.parametrize("join", [" ", "-"])
@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Aisle_Riot", "aisleriot"),
        ("Bottom_first rules", "aisleriot"),
        ("Deal 633, gathered bottom_first", "aisleriot"),
        ("Cruel, when_stuck, bottom_first", "aisleriot, when-stuck"),
        ("Cruel, gathered bottom_first", "aisleriot"),
        ("Cruel, top_first", "cruel"),
        ("Deal 5 (when_stuck, any_suit)", "cruel, any-suit, when-stuck"),
        ("Rules: cruel any_suit", "cruel, any-suit"),
        ("Game: Perseverance, any_suit", "perseverance, any-suit"),
        ("Rules: cruel (when_stuck)", "cruel, when-stuck"),
        ("A lost Perseverance game", "perseverance"),
        ("2_redeals", "cruel, 2 redeals"),
    ],
)
def test_rules_are_read_with_spaces_or_hyphens(title, rules, join):
    pasted = read_pasted(f"{title.replace('_', join)}\nKS", Rules.parse("aisleriot, 7 redeals"))
    assert str(pasted.rules) == rules


@pytest.mark.parametrize(
    "title",
    [
        *["Exposed card first", "Top card first:", "top cards listed first", "Exposed first"],
        *["Piles from top to bottom", "The first card is on top", "Piles listed top-first"],
        *["Pile, Exposed, Under it", "Pile;Top;Middle;Bottom", "Pile,Card 1 (top),Card 2"],
        *["My position (bottom first)", "Top first", "Deal 633, bottom-first", "Not bottom-first"],
        "Cruel position, top first",
    ],
)
def test_a_title_on_another_order_of_the_cards_is_refused(title):
    with pytest.raises(NotationError, match="write each pile with its exposed card last"):
        Position.parse(f"{title}\nQH KH / KS")


@pytest.mark.parametrize(
    "title",
    [
        *["Not Perseverance", "Perseverence", "Perseverance with shuffled cards"],
        *["Build in any suit", "Deal only when stuck", "You have 2 redeals"],
        "# rules: see the handout",
        *[
            "Perseverance pays off",
            "Par: 2 redeals",
            "Won with 2 redeals",
            "Redeals: 2",
            "Long runs",
        ],
        *["Rules: see the handout", "Cruel or Perseverance", "Perseverance, aisleriot"],
    ],
)
def test_a_phrase_on_the_rules_that_is_not_read_exactly_is_refused(title):
    with pytest.raises(NotationError, match=r"line 1, .*as in 'Rules: perseverance, when stuck'"):
        Position.parse(f"{title}\nKS")


@pytest.mark.parametrize("top", ["HW 2", "Gathering dust", "Deal 2 was fun"])
def test_a_title_above_moves_is_left_out_and_that_is_said(top):
    with pytest.warns(
        ReadingWarning, match=f"Read under the rules cruel. Left out the title '{top}'"
    ):
        assert Position.deal(1).play(f"{top}\n2H-F") == Position.deal(1).play("2H-F")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    ["# Cruel pays off\n2H-F", "2H-F # shuffled", "2H-F\n# Deal 2", "# Exposed first\n2H-F"],
)
def test_a_comment_on_moves_says_nothing(text):
    assert Position.deal(1).play(text) == Position.deal(1).play("2H-F")


@pytest.mark.parametrize("mark", ["", "# ", "## ", "**"])
@pytest.mark.parametrize("title", ["Deal 2", "Deal # 00002", "My win at deal 2", "Cruel #2"])
def test_a_mark_in_front_makes_no_difference(mark, title):
    assert read_pasted(f"{mark}{title}\nredeal", Rules()).game.deal == 2


def test_python_warns_of_a_grid_that_could_be_either():
    with pytest.warns(ReadingWarning, match="Each row was read as a pile"):
        assert Game("QS QH\nKS KH").position == Position("QS QH / KS KH")


def test_a_title_that_is_wholly_read_is_not_called_left_out():
    pasted = read_pasted("Deal 633, gathered bottom first\nJD-QD", Rules())
    assert (pasted.game.deal, pasted.note) == (633, "Read under the rules aisleriot.")


@pytest.mark.parametrize("first", ["redeal", "1. Redeal", "Move 1: redeal", "redeal re-deal"])
def test_a_redeal_on_the_first_line_is_a_move(first):
    assert read_pasted(f"Deal 1\n{first}\n2H-F", Rules()).moves[0] == "redeal"


@pytest.mark.parametrize("first", ["redael", "Now redeal", "Play 2X-F", "Play 2h"])
def test_what_may_be_a_mistyped_move_is_no_title(first):
    with pytest.raises(NotationError, match="line 1"):
        Game(deal=1).play(f"{first}\n2H-F")


@pytest.mark.parametrize(
    "text", ["1.0,2H-F\n2.0,9C-TC", "1,0;2H-F\n2,0;9C-TC", "1.00 2H-F 2.00 9C-TC"]
)
def test_moves_may_be_numbered_as_a_spreadsheet_writes_numbers(text):
    assert Position.deal(1).play(text) == Position.deal(1).play("2H-F 9C-TC")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("comment", ["Perseverance", "rules: perseverance"])
def test_a_comment_that_is_wholly_rules_sets_them(comment):
    for text in (f"KS  # {comment}", f"# {comment}\nKS"):
        assert str(Position.parse(text).rules) == "perseverance"
    assert str(Position.parse("KS # gathered bottom-first").rules) == "aisleriot"


@pytest.mark.parametrize("form", ["# {}\nKH QH / KS", "KH QH / KS  # {}", "KH QH / KS\n#{}"])
@pytest.mark.parametrize(
    "comment",
    [
        *["I prefer this to Perseverance", "first card is exposed", "Top first", "bottom-first"],
        *["exposed card first", "Perseverance, 1 redeal left", "not gathered top-first", "HW 2"],
    ],
)
def test_any_other_comment_on_a_position_is_left_out_and_that_is_said(form, comment):
    text, said = form.format(comment), f"Left out the comment {comment!r}."
    with pytest.warns(ReadingWarning, match=said):
        assert Position.parse(text) == Position("KH QH / KS")
    assert read_pasted(f"{text}\nQH-F # not this one", Rules()).note.endswith(said)


@pytest.mark.parametrize("text", ["1. 2H\n2. 9C-TC\n3. redeal", "9C-10 2H-F", "2H 9C-TC"])
def test_a_slip_in_the_first_move_gets_the_error_that_play_gives(text):
    with pytest.raises(NotationError, match="is not a move") as played:
        Game(deal=1).play(text)
    with pytest.raises(NotationError) as pasted:
        read_pasted(text, Rules())
    assert str(pasted.value) == str(played.value)


@pytest.mark.parametrize("moves", ["", "2H-F"])
def test_a_deal_above_other_piles_is_left_out_and_that_is_said(moves):
    notes = [read_pasted(f"Deal {n}\n{Position.deal(1)}\n{moves}", Rules()).note for n in (617, 1)]
    assert ["Left out 'Deal " in note for note in notes] == [True, False]


@pytest.mark.parametrize("mark", ["--", "_", "[]", "()", "."])
def test_a_sign_for_an_empty_pile_is_refused_in_the_first_line_as_in_any_other(mark):
    for number, text in enumerate([f"{mark}\nKS\nKH", f"KS\n{mark}\nKH"], 1):
        with pytest.raises(NotationError, match=rf"in pile {number} \(line {number}\)"):
            Position.parse(text)
    assert Position.parse("---\nKS") == Position("KS")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2H home", "'2H home' is not a move"),
        ("2H F", "'2H F' is not a move"),
        ("Game 617", "no card, move or deal.*'Deal 617'"),
        ("Rules: aisleriot", "names rules, but no cards"),
    ],
)
def test_a_paste_that_is_no_position_is_not_refused_as_one(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_pasted(text, Rules())
