"""Perseverance, La Belle Lucie and Baker's Dozen, and the rule options that make them."""

import re
from itertools import product

import pytest
from hypothesis import given

from cruel_widget import CruelError, Game, IllegalMoveError, NotationError, Position, Rules
from tests.reference import DATA, RELATIVES
from tests.strategies import any_rules, scattered

A_RUN = "KH JS QH JH / KS / TH QS"
each_relative = pytest.mark.parametrize("rules", RELATIVES)


@given(any_rules)
def test_any_rules_round_trip(rules):
    assert Rules.parse(str(rules)) == eval(repr(rules)) == rules


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *((name, name) for name in RELATIVES),
        ("La Belle Lucie", "la-belle-lucie"),
        ("Baker\u2019s Dozen, 1 redeal", "bakers-dozen, 1 redeal"),
        ("cruel, runs, 2 redeals", "perseverance"),
        ("perseverance unlimited redeals", "perseverance, unlimited redeals"),
        ("cruel, 0 redeals, bottom-first", "aisleriot, no redeals"),
    ],
)
def test_rules_are_written_from_the_nearest_name(typed, clean):
    assert str(Rules.parse(typed)) == clean


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cruel, 2 redeals, no redeals", "both 2 redeals and no redeals"),
        ("cruel, 51 redeals", "from 0 to 50"),
        ("cruel, -1 redeals", "'-1' is no rule option"),
        ("lucie", "perseverance, la-belle-lucie or bakers-dozen"),
    ],
)
def test_bad_rules_are_refused(text, said):
    with pytest.raises(CruelError, match=said):
        Rules.parse(text)


@given(scattered(any_rules))
def test_any_position_round_trips_as_text_and_as_a_text_board(position):
    assert Position.parse(str(position), position.rules) == position
    assert Position.parse(repr(position)) == Position.parse(repr(Game(position))) == position
    assert Position.parse(f"{position}  # rules: {position.rules}") == position


@given(scattered(any_rules))
def test_the_legal_moves_are_those_that_are_not_refused(position):
    cards = [card for pile in position.piles for card in pile]
    pairs = [(a, b) for a, b in product(cards, repeat=2) if b.rank - a.rank in (1, 2)]
    played = set()
    for move in [*(f"{a}-{b}" for a, b in pairs), *(f"{card}-F" for card in cards), "redeal"]:
        try:
            after = position.play(move)
        except IllegalMoveError:
            continue
        assert after == Position(after.piles, after.rules, redeals_left=after.redeals_left)
        played |= {move} if after != position else set()
    assert played == set(position.legal_moves())


def test_the_redeals_left_are_part_of_a_position_and_its_text():
    start = Position(A_RUN, "perseverance")
    once = start.redeal()
    assert str(start).endswith("/ -; 2 redeals left")
    assert str(once).endswith("/ -; 1 redeal left")
    assert once.piles == Position(A_RUN).redeal().piles
    assert once != Position(once.piles, "perseverance")
    assert once.redeal() == once
    assert ";" not in str(Position.deal(1)) + str(Position.deal(1, "bakers-dozen"))


@pytest.mark.parametrize("said", ["; 1 redeal left", " (1 Redeal left)", "\nRedeals left: 1"])
def test_the_redeals_left_as_people_type_them(said):
    expected = Position("KH QH / KS", "perseverance", redeals_left=1)
    assert Position(f"KH QH / KS{said}", "perseverance") == expected
    with pytest.raises(NotationError, match="redeals_left is 2, but the text says 1"):
        Position(f"KH QH / KS{said}", "perseverance", redeals_left=2)


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        ("KH; 1 redeal left", "cruel", "cruel sets no limit"),
        ("KH; 3 redeals left", "perseverance", "perseverance has 2 redeals"),
        ("KH; 1 redeal left; 2 redeals left", "perseverance", "a second time"),
        ("KH; -1 redeals left", "perseverance", "'-1' is not a card"),
        ("KH; 1.1 redeals left", "perseverance", "'1' is not a card"),
        (str(Position.deal(1, "bakers-dozen")), None, "there are 13 piles.*name its rules"),
    ],
)
def test_a_count_or_a_layout_that_does_not_fit_the_rules_is_refused(text, rules, said):
    with pytest.raises(NotationError, match=said):
        Position(text, rules)


def test_a_run_in_suit_moves_as_one_in_perseverance_alone():
    text = "KS QH JH TH / KH"
    assert Position(text, "perseverance").play("QH-KH") == Position(
        "KS / KH QH JH TH", "perseverance"
    )
    with pytest.raises(IllegalMoveError, match=r"Q♥ is under 2 cards in pile 1$"):
        Position(text).play("QH-KH")


def test_bakers_dozen_builds_in_any_suit():
    position = Position("QH KH / QS / QD KD / KS JS", "bakers-dozen")
    assert position.legal_moves() == ["QS-KH", "QS-KD", "JS-F", "JS-QS"]


@pytest.mark.parametrize(
    ("text", "rules", "move", "said"),
    [
        ("QH KS / KH", "perseverance", "QH-KH", "only a run in suit moves as one"),
        ("KH QH JH", "perseverance", "QH-F", "Q♥ is under 1 card"),
        (f"{A_RUN}; 0 redeals left", "perseverance", "redeal", "No redeal is left"),
        (A_RUN, "bakers-dozen", "redeal", "allow no redeal"),
        (A_RUN, "bakers-dozen", "JH-KS", "so it needs any Q"),
        (A_RUN, "la-belle-lucie", "QS-KH", "same suit"),
    ],
)
def test_an_illegal_move_names_the_rule(text, rules, move, said):
    with pytest.raises(IllegalMoveError, match=re.escape(said)):
        Position(text, rules).play(move)


def test_an_ace_starts_its_foundation():
    start = Position.deal(1, "bakers-dozen")
    assert start.foundations == dict.fromkeys("CDHS", 0)
    assert start.play("AD-F").foundations["D"] == 1
    assert Position.endgame(52, rules="bakers-dozen").foundations == start.foundations


def test_a_shuffle_is_a_pure_function_that_deals_threes():
    start = Position.deal(1, "la-belle-lucie").play("9C-TC")
    after = start.redeal()
    assert after == Position(str(start), start.rules).redeal()
    assert list(map(len, after.piles)) == [3] * 17 + [1]
    assert len({start.piles, after.piles, after.redeal().piles}) == 3
    assert after.redeal().redeals_left == 0


def test_no_game_is_stuck_with_a_shuffle_in_hand():
    for suit, left in product("CDHS", [1, 2]):
        blocked = Position(f"Q{suit} K{suit}", "la-belle-lucie", redeals_left=left)
        assert blocked.play(f"redeal Q{suit}-F K{suit}-F").status == "won"
    assert Position("QS KS; no redeals left", "la-belle-lucie").status == "stuck"


def test_a_saved_shuffle_gives_the_same_cards_for_good():
    game = Game.load(DATA / "format_1_shuffled.json")
    assert str(game.position) == game.comment
    assert game.redeal_count == 2


@each_relative
def test_a_game_survives_undo_redo_and_its_file(rules, tmp_path):
    game = Game(deal=5, rules=rules)
    while game.position.legal_moves() and game.move_count < 40:
        game.play(game.position.legal_moves()[0])
    end = game.position
    game.restart()
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    for _ in loaded.lines[0]:
        loaded.redo()
    assert (loaded.position, loaded.position.redeals_left) == (end, 0)
