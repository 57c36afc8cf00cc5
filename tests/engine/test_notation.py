import copy
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import Card, CruelError, Move, NotationError, Position, Rules
from tests.strategies import positions, rule_sets


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", "10♥\ufe0f", " T♥ ", Card("TH")])
def test_a_card_is_its_text(text):
    card = Card.parse(text)
    assert (card, card.rank, card.suit, card.label) == ("TH", 10, "H", "10♥")
    assert card in {"TH"}
    assert type(str(card)) is str


@pytest.mark.parametrize("text", ["", "9", "1H", "11H", "9X", "C9", "9C TC", None, 9, ["9C"]])
def test_bad_cards(text):
    with pytest.raises(NotationError, match=re.escape(f"{text!r} is not a card")):
        Card(text)


@pytest.mark.parametrize(
    ("text", "clean", "card", "onto", "label"),
    [
        ("9c-10♣", "9C-TC", "9C", "TC", "9♣ onto 10♣"),
        ("2h-f", "2H-F", "2H", None, "2♥ to its foundation"),
        ("Redeal", "redeal", None, None, "redeal"),
    ],
)
def test_a_move_is_its_text(text, clean, card, onto, label):
    move = Move.parse(text)
    assert (move, move.card, move.onto, move.label) == (clean, card, onto, label)


@pytest.mark.parametrize("text", ["", "9C", "9C-", "F-9C", "9C-TC-JC", "9C-XX", "undo", None])
def test_bad_moves(text):
    with pytest.raises(NotationError, match=re.escape(repr(text))):
        Move(text)


@pytest.mark.parametrize(
    ("text", "gather", "redeal"),
    [
        ("cruel", "top-first", "any-time"),
        ("aisleriot", "bottom-first", "any-time"),
        ("cruel, when-stuck", "top-first", "when-stuck"),
        ("aisleriot, when-stuck", "bottom-first", "when-stuck"),
    ],
)
def test_rules_have_names(text, gather, redeal):
    rules = Rules(gather=gather, redeal=redeal)
    assert (str(rules), Rules.parse(text)) == (text, rules)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("klondike", "'klondike' names no rules"),
        ("", "names no rules"),
        (None, "None names no rules"),
        ("cruel, never", "'never' is no rule option"),
        ("cruel, any-time, when-stuck", "both any-time and when-stuck"),
    ],
)
def test_bad_rules_text(text, message):
    with pytest.raises(NotationError, match=message):
        Rules.parse(text)


def test_rules_take_known_keywords_only():
    with pytest.raises(
        CruelError, match="gather must be 'top-first' or 'bottom-first' or 'shuffled', not 'top'"
    ):
        Rules(gather="top")
    with pytest.raises(TypeError):
        Rules("top-first")


def test_unlisted_cards_are_on_the_foundations():
    position = Position.parse("KH QH / QS KS")
    assert str(position) == "KH QH / QS KS" + " / -" * 10
    assert position.foundations == {"C": 13, "D": 13, "H": 11, "S": 11}
    assert position == Position([["KH", "QH"], ["QS", "KS"]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("KH / KH", "K♥ is listed twice: in pile 1 and in pile 2"),
        ("KH / JH", "Q♥ is missing: it cannot be on its foundation while J♥ is in pile 2"),
        ("KH AH", "A♥ is in pile 1, but the aces start on the foundations"),
        ("- / " * 12 + "KH", "there are 13 piles, but the game has 12"),
        ("KH / banana", "in pile 2, 'banana' is not a card"),
        ("KH - QH", "in pile 1, '-' is not a card"),
        ("KH / / QH", "pile 2 is blank"),
        ("", "pile 1 is blank"),
        (617, "cannot read piles from a value of type int"),
        ([1], "pile 1 is 1, which is not a list of cards"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(NotationError, match=message):
        Position.parse(text)


@pytest.mark.parametrize("number", [0, -1, 10**20, 1.0, True, None, "one", "1e3", "9" * 5000])
def test_bad_deal_numbers(number):
    with pytest.raises(CruelError, match="deal number"):
        Position.deal(number)


@given(positions)
def test_text_copies_and_pickles_round_trip(position):
    assert Position.parse(str(position), rules=str(position.rules)) == position
    for value in [position, *position.legal_moves(), *position.piles[0]]:
        for twin in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
            assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))
    for move in position.legal_moves():
        assert Move.parse(str(move)) == move


@given(st.text("AKQJT2910CDHS♥F-/ \n,"), rule_sets)
def test_any_text_is_read_or_refused(text, rules):
    try:
        position = Position.parse(text, rules)
    except NotationError:
        return
    assert position.cards_left == len(re.findall("[CDHS♥]", text))
