import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import IllegalMoveError, NotationError, Position
from tests.reference import LONGEST_PILE, STUCK_AFTER_2H
from tests.strategies import positions, scattered

DECK = sorted(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")


def all_cards(position):
    up = [r + suit for suit, top in position.foundations.items() for r in "A23456789TJQK"[:top]]
    return sorted(up + [card for pile in position.piles for card in pile])


def packet(position):
    order = -1 if position.rules.gather == "top-first" else 1
    return [card for pile in position.piles for card in pile[::order]]


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("6D-6C", "6♦ cannot go on 6♣: piles build down in the same suit"),
        ("6C-8C", "6♣ cannot go on 8♣: piles build down one rank at a time, so it needs 7♣"),
        ("2S-F", "2♠ is under 2 cards in pile 4"),
        ("2C-F", "2♣ is under 1 card in pile 10"),
        ("6C-7C", "6♣ cannot go on 7♣: 7♣ is under 3 cards in pile 7"),
        (
            "6H-F",
            "6♥ cannot go to its foundation yet: foundations build up in suit, and 2♥ is next",
        ),
        ("AH-2H", "A♥ is on its foundation, and no card leaves a foundation"),
        ("2H-AH", "2♥ cannot go on A♥: A♥ is on its foundation (write 2H-F to play there)"),
        ("9C-9C", "9♣ cannot go on itself"),
        ("2H-F 2S-F", "move 2 (2S-F): 2♠ is under 2 cards in pile 4"),
    ],
)
def test_an_illegal_move_names_its_rule(move, message):
    with pytest.raises(IllegalMoveError) as refused:
        Position.deal(1).play(move)
    assert str(refused.value) == message


def test_a_king_goes_on_no_card():
    with pytest.raises(IllegalMoveError, match="no card ranks above a king"):
        Position.parse("KH / QH").play("KH-QH")


@pytest.mark.parametrize("moves", ["2H-X", "2H-F hello", 5, None, [None]])
def test_bad_notation_is_no_illegal_move(moves):
    with pytest.raises(NotationError):
        Position.deal(1).play(moves)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("cruel", "5H 6H 7H 8H / 9H TH JH 4H / QH KH"),
        ("aisleriot", "4H 5H 6H 7H / 8H 9H TH JH / QH KH"),
    ],
)
def test_gather_orders(rules, expected):
    before = Position.parse("4H 5H 6H 7H 8H / 9H TH JH / QH KH", rules)
    assert before.redeal() == Position.parse(expected, rules)


def test_when_stuck_forbids_a_redeal_while_a_card_can_move():
    position = Position.deal(1, "cruel, when-stuck").play("2H-F")
    assert position.legal_moves() == ["8C-9C", "9C-TC"]
    with pytest.raises(IllegalMoveError, match=r"only when no card can move.*8♣ onto 9♣"):
        position.redeal()
    assert Position.parse("- / QH KH", "cruel, when-stuck").legal_moves() == ["redeal"]


def test_a_forbidden_redeal_raises_even_if_it_would_change_nothing():
    with pytest.raises(IllegalMoveError):
        Position.deal(1, "cruel, when-stuck").redeal()


def test_a_redeal_that_changes_nothing_is_harmless():
    position = Position.deal(1)
    assert position.redeal() == position
    assert "redeal" not in position.legal_moves()


def test_status():
    assert Position.parse(STUCK_AFTER_2H).status == "playing"
    assert Position.parse(STUCK_AFTER_2H).play("2H-F").status == "stuck"
    assert Position.parse("- / QH KH").status == "playing"
    assert Position.parse("- / QH KH").redeal().status == "stuck"
    assert Position.parse("KH").play("KH-F").status == "won"


def test_a_position_is_an_immutable_value():
    position = Position.parse(LONGEST_PILE)
    with pytest.raises(AttributeError):
        position.piles = ()
    position.foundations["S"] = 13
    assert position.foundations["S"] == 1
    same_cards = [Position.parse(LONGEST_PILE, rules) for rules in ("cruel", "aisleriot")]
    assert len({position, *same_cards}) == 2


@given(positions, st.randoms(use_true_random=False))
def test_no_card_is_lost_or_doubled(position, random):
    for _ in range(40):
        assert all_cards(position) == DECK
        assert len(position.piles) == 12
        if not position.legal_moves():
            break
        position = position.play(random.choice(position.legal_moves()))


@given(scattered(st.sampled_from(["cruel", "aisleriot"])))
def test_a_redeal_keeps_the_gathered_order_and_a_second_changes_nothing(position):
    after = position.redeal()
    assert packet(after) == packet(position)
    assert list(map(len, after.piles)) == [
        min(4, max(0, position.cards_left - 4 * pile)) for pile in range(12)
    ]
    assert after.redeal() == after


@given(positions)
def test_play_accepts_exactly_the_legal_moves(position):
    near_the_top = [card for pile in position.piles for card in pile[-2:]] + ["AH"]
    accepted = set()
    for move in ["redeal", *(f"{a}-{b}" for a in near_the_top for b in [*near_the_top, "F"])]:
        try:
            if position.play(move) != position:
                accepted.add(move)
        except IllegalMoveError:
            continue
    assert accepted == set(position.legal_moves())
