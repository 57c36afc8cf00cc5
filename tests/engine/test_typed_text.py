import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import Card, CruelError, Game, IllegalMoveError, NotationError, Position
from cruel_widget.engine.text.move_list import read_move_list
from tests.strategies import games, positions

pytestmark = pytest.mark.filterwarnings("ignore::cruel_widget.ReadingWarning")

CLEAN = Position([["KH", "TH", "QH"], [], ["JH", "KS"]])


def read_moves(text):
    return read_move_list(text).moves


MOVES = ["9C-TC", "2H-F", "redeal"]


@pytest.mark.parametrize(
    "text",
    [
        "kh th qh / - / jh ks",
        "K♥ 10♥ Q♥ | - | J♥ K♠",
        "K♥\ufe0f10♥\ufe0fQ♥\ufe0f/-/J♡ K♠\ufe0e /",
        "KH, 10H, QH / - / JH; KS",
        "KH\tTH\u00a0QH\u00a0/\u00a0\u2013\u00a0/\u202fJH KS",
        "KH TH QH; -; JH KS",
        "KH TH QH,,JH KS,,,",
        "KH,TH,QH;-;JH,KS",
        "\ufeffKH TH QH\r\n-\r\nJH KS\r\n",
        "My hard position\n\n# from class\nKH TH QH  # first\n\n(empty)\nJH KS\n\n",
        "Deal 617, as I left it\nKH TH QH /\n- / JH KS",
        "Pile 1: KH TH QH\nPile 2:\nPile 3: JH KS",
        "Pile #1: KH TH QH\nPile #3: JH KS",
        "Red cards first\nPile 1:\nK❤\ufe0f TH QH\nPile 3 - JH KS.",
        "Foundation practice\n| KH TH QH | - | JH KS |",
        "pile 3 JH KS\npile 1 KH TH QH",
        "Pile 1: KH TH QH  Pile 3: JH KS",
        "Pile 1: KH TH QH / Pile 2: - / Pile 3: JH KS",
        "1. KH TH QH\n2. -\n3) JH KS",
        'sep=;\nPile;Card 1;Card 2\n1;"KH";"TH";"QH"\n;;;\n3;JH;KS;',
        "king of hearts, 10 of Hearts, Q of hearts / - / jack of hearts, KS",
        "Foundations: K♣ K♦ 9♥ Q♠\nKH TH QH / - / JH KS",
    ],
)
def test_a_typed_position_equals_the_clean_one(text):
    assert Position.parse(text) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "9c->10c, 2h-f; REDEAL",
        "9♣ on 10♣\u00a02♥\ufe0f to foundation\tredeal",
        "9 of clubs onto 10 of clubs, two of hearts to its foundation, re-deal.",
        "9♣→10♣ | 2♥ \u2013 F / redeal",
        "1. 9C-TC 2. 2H-F 3. redeal",
        "Move 1: 9♣→10♣\nStep 2: 2♥→F\n3. Redeal 1",
        "#1 9C-TC #2 2H-F #3 redeal",
        "1.9C-TC\r\n2) 2H-F\r\n3: Redeal\r\n",
        "\ufeffDeal 1\n\n# my line\n9C - TC # builds\n2H-F\n\nredeal",
        'Number,Move\n1,"9C-TC"\n2,2H-F\n,\n3,redeal',
    ],
)
def test_typed_moves_equal_the_clean_ones(text):
    assert read_moves(text) == MOVES


@given(positions)
def test_the_products_own_words_read_back(position):
    assert Position.parse(repr(position)) == position
    moves = position.legal_moves()
    assert read_moves(", ".join(move.label for move in moves)) == moves


@given(games())
def test_a_games_text_board_reads_back_whatever_its_comment(game):
    assert Position.parse(repr(game)) == game.position


@pytest.mark.parametrize("comment", ["Perseverance", "rules: mine", "Deal 5", "won · rules: cruel"])
def test_a_comment_on_the_rules_does_not_change_a_text_board(comment):
    game = Game("KH QH", rules="aisleriot")
    game.comment = comment
    assert Position.parse(f"# Mine\n{game!r}") == game.position


def test_a_first_line_that_says_empty_is_a_pile():
    assert Position.parse("empty\nKS") == Position("- / KS")


@pytest.mark.parametrize(
    "text",
    [
        "KS # Rules: Aisleriot",
        "KS # rules: bottom-first",
        "AisleRiot\r\nKS",
        "# House rules: none\n## Aisleriot\nKS",
        "Puzzle (rules: cruel, Bottom-First)\nKS",
    ],
)
def test_rules_are_read_wherever_they_are_named(text):
    assert Position.parse(text) == Position("KS", "aisleriot")
    assert Position.parse("KS # house rules: none") == Position("KS")


@pytest.mark.parametrize("typed", ["perseverence", "cruel, shufled", "perseverance; 1 redeal left"])
@pytest.mark.parametrize("form", ["KS # rules: {}", "Puzzle (rules: {})\nKS", "Rules: {}\nKS"])
def test_mistyped_rules_are_refused_wherever_they_are_named(form, typed):
    with pytest.raises(NotationError, match="rule"):
        Position.parse(form.format(typed))


def test_rules_that_are_given_outrank_those_in_the_text():
    assert str(Position.parse("Rules: aisleriot\nKS").rules) == "aisleriot"
    assert str(Position.parse("KS # rules: aisleriot", "cruel").rules) == "cruel"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("KH\n\nQH KH", "K♥ is listed twice: in pile 1 (line 1) and in pile 2 (line 3)"),
        (
            "# x\nKH\nJH",
            "Q♥ is missing: it cannot be on its foundation while J♥ is in pile 2 (line 3)",
        ),
        ("KH\nAH", "A♥ is in pile 2 (line 2), but the aces"),
        ("-\n" * 12 + "KH", "there are 13 piles, but the game has 12: pile 13 (line 13) holds KH"),
        ("Pile 13: KH", "there is a pile 13"),
        ("KH\nbanana\nQH", "in pile 2 (line 2), 'banana' is not a card"),
        ("2X\nKH", "in pile 1 (line 1), '2X' is not a card"),
        ("king of harts\nKS", "'king' is not a card"),
        ("Why is K♥ stuck?\nKS", "'Why' is not a card"),
        ("Pile 1: KH\nPile 1: KS", "pile 1 (line 2) is listed twice"),
        ("Pile 1: KH\nKS", "give every pile a number, or none"),
        ("KH / KS\nQS / QH", "line 2 may start a pile or go on with the one before it"),
        ("KH QH, KS QS\nKD", "line 1 may be one pile or several"),
        ("Foundations: 9♥\nKH QH JH", "10♥ is missing: it is in no pile, nor in the foundations"),
        ("Foundations: Q♥\nKH QH", "Q♥ is listed twice: in pile 1 (line 2) and in the foundations"),
        ("# nothing", "pile 1 is blank"),
        ("1,\n2,\n3,", "pile 1 (line 1) is blank"),
        ("King Hearts, Queen Hearts\nKS", "'King' is not a card"),
        ("KHQH\nKS", "'KHQH' is not a card"),
        ("KH QH; KS\nKD", "line 1 may be one pile or several"),
        ("\n".join(map(",".join, zip(*Position.deal(1).piles, strict=True))), "a row across"),
        ("KH\n#REF!,KS", "'#REF!' is not a card"),
        (" " * 100_001, "the limit is 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_position_is_refused_by_card_and_line(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("9C-TC\n\n2H-F oops", NotationError, "move 3 (line 3): 'oops' is not a move"),
        ("Then redeal\n2H-F", NotationError, "'Then redeal' is not a move"),
        ("two hearts to foundation\n9C-TC", NotationError, "'two' is not a move"),
        ("1. 2H-F\n3. 9C-TC", NotationError, "move 3 (line 2) follows move 1"),
        ("9C TC", NotationError, "move 1: '9C' is not a move"),
        ("redael\n2H-F", NotationError, "move 1 (line 1): 'redael' is not a move"),
        ("9C-TC-JC", NotationError, "'9C-TC-JC' is not a move"),
        ("2H-F 9", NotationError, "move 2: '9' is not a move"),
        ("1. 2H-F 2. 6♦ on 6♣", IllegalMoveError, "move 2 (6D-6C): 6♦ cannot go on 6♣"),
        (" " * 2_000_001, NotationError, "the limit is 2,000,000"),
        ("redeal " * 100_001, NotationError, "more than 100,000 moves"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_move_is_refused_by_its_number(text, error, message):
    game = Game(deal=1)
    with pytest.raises(error, match=re.escape(message)):
        game.play(text)
    assert game.branches == []


PIECES = "KH|qh|J♥|10 of hearts|KS|Pile 2:|3.|7|-|->|on|F|redeal|#|title|Foundations:|Rules:"
fragments = st.lists(
    st.sampled_from([*PIECES.split("|"), *' \n/|,;\t"\ufeff']) | st.text(max_size=2), max_size=14
).map(" ".join)


@given(st.lists(fragments | st.text(), min_size=25, max_size=25))
def test_any_text_is_read_with_all_its_cards_or_refused(texts):
    for text in texts:
        said = "\n".join(line.partition("#")[0] for line in text.splitlines())
        cards = {Card(word) for word in re.findall("KH|qh|J♥|10 of hearts|KS", said)}
        with suppress(CruelError):
            piles = Position.parse(text).piles
            assert "Foundations" in said or cards <= {card for pile in piles for card in pile}
        with suppress(CruelError):
            assert cards <= {card for move in read_moves(text) for card in (move.card, move.onto)}


@pytest.mark.parametrize("cards", [1, 7, 12, 48])
def test_an_endgame_has_its_cards_and_follows_its_seed(cards):
    endgames = [Position.endgame(cards, seed) for seed in range(20)]
    assert {position.cards_left for position in endgames} == {cards}
    assert endgames == [Position.endgame(cards, seed) for seed in range(20)]
    assert len(set(endgames)) >= min(4 * cards, 20)


@pytest.mark.parametrize("cards", [0, 49, 2.5, "7"])
def test_an_endgame_of_no_possible_size(cards):
    with pytest.raises(CruelError, match="from 1 to 48 cards"):
        Position.endgame(cards)
