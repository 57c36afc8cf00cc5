import json
import re
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import example, given

from cruel_widget import CruelError, Game, IllegalMoveError, NotationError, Position, explain_redeal
from cruel_widget.teaching.stages import stages
from cruel_widget.teaching.what_if import what_if
from tests.reference import A_DOZEN, WORKED
from tests.strategies import positions

EDGES = [
    Position(text, rules)
    for text in ("-", "KS", "- / - / KS", "- / KH QH / - / QS KS JS", A_DOZEN)
    for rules in ("cruel", "aisleriot")
]


def every_position(test):
    for position in EDGES:
        test = example(position)(test)
    return given(positions)(test)


def redealt(position):
    return Position(position.piles, replace(position.rules, redeal="any-time")).redeal().piles


@every_position
def test_the_formula_says_where_the_engine_puts_each_card(position):
    redeal, after = explain_redeal(position), redealt(position)
    top_first = position.rules.gather == "top-first"
    assert (redeal.before, redeal.after.piles) == (position, after)
    assert len(redeal.traces) == position.cards_left
    for index, pile in enumerate(position.piles):
        b = sum(map(len, position.piles[:index]))
        for beneath, card in enumerate(pile):
            d = len(pile) - 1 - beneath
            k = b + (d if top_first else beneath)
            trace = redeal.trace(card)
            assert (trace.pile, trace.depth, trace.cards_before, trace.place) == (index, d, b, k)
            assert trace.cards_ahead == k - b
            assert redeal.packet[k] == card
            assert trace.new_pile == k // 4
            assert after[k // 4][-1 - k % 4 if top_first else k % 4] == card
            assert after[k // 4][-1 - trace.new_depth] == card
            is_exposed = k % 4 == 0 if top_first else k % 4 == 3 or k == position.cards_left - 1
            assert (card in redeal.exposed) == is_exposed
            assert (card in redeal.newly_exposed) == (is_exposed and d > 0)
            assert (card in redeal.newly_buried) == (not is_exposed and d == 0)


@every_position
def test_the_permutation_turns_the_old_list_into_the_new(position):
    redeal = explain_redeal(position)
    cards = [card for pile in position.piles for card in pile]
    assert [cards[i] for i in redeal.permutation] == [c for pile in redealt(position) for c in pile]


@every_position
def test_every_sum_in_a_sentence_is_true(position):
    redeal = explain_redeal(position)
    for trace in redeal.traces:
        sentence = redeal.why(trace.card)
        sums = re.findall(r"(\d[\d +/%]*) = (\d+)", sentence)
        assert [eval(working) for working, _ in sums] == [int(result) for _, result in sums]
        assert [int(result) for _, result in sums[:2]] == [trace.place, trace.new_pile + 1]
        assert ("buried" in sentence) == (trace.new_depth > 0)


def test_the_worked_example_gives_its_11_pictured_cards():
    redeal = explain_redeal(WORKED["before_redeal"])
    assert [*redeal.exposed, "-"] == WORKED["exposed_after_redeal"].split()
    assert str(redeal.after) == WORKED["after_redeal"]
    assert redeal.newly_exposed == ["5S", "7H", "QH", "8D", "9C", "6D"]
    assert redeal.newly_buried == ["7S", "JD", "3D", "7D", "8C", "TH"]
    assert redeal.split_runs == [("9D", "8D", "7D"), ("TC", "9C", "8C")]
    assert redeal.why("7h") == (
        "7♥ has 16 cards in earlier piles and 4 on it, so its place is 16 + 4 = 20, "
        "and it lands in pile 6 (20 // 4 + 1 = 6) with 0 cards on it (20 % 4 = 0): exposed."
    )


def test_bottom_first_says_why_the_last_card_is_exposed():
    assert explain_redeal("KH QH JH / QS KS", "aisleriot").why("KS") == (
        "K♠ has 3 cards in earlier piles and 1 beneath it, so its place is 3 + 1 = 4, and it lands "
        "in pile 2 (4 // 4 + 1 = 2) with 0 cards beneath it (4 % 4 = 0): "
        "exposed, as the last card of all."
    )


def test_it_answers_when_the_rules_forbid_a_redeal():
    game = Game(deal=1, rules="cruel, when-stuck")
    game.play("2H-F")
    with pytest.raises(IllegalMoveError):
        game.redeal()
    assert explain_redeal(game).newly_exposed == ["7D"]
    assert explain_redeal(game).after.rules == game.rules


def test_records_are_plain():
    records = explain_redeal(A_DOZEN).records()
    assert json.loads(json.dumps(records)) == records
    assert type(records[0]["card"]) is str
    assert pd.DataFrame(records).set_index("card").loc["KD"].to_dict() == {
        "pile": 1,
        "depth": 1,
        "cards_before": 3,
        "cards_ahead": 1,
        "place": 4,
        "new_pile": 1,
        "new_depth": 0,
    }


def test_bad_input_names_its_cause():
    with pytest.raises(CruelError, match="2♥ is on its foundation"):
        explain_redeal(A_DOZEN).why("2H")
    with pytest.raises(NotationError, match="'1X' is not a card"):
        explain_redeal(A_DOZEN).trace("1X")
    with pytest.raises(NotationError, match=r"Position\.deal\(1\)"):
        explain_redeal(1)
    with pytest.raises(NotationError, match="as in 'cruel, bottom-first'"):
        explain_redeal(A_DOZEN, "bottom-first")


@every_position
def test_each_stage_shows_every_card_once(position):
    redeal = explain_redeal(position)
    steps = stages(redeal)
    assert (steps[0].piles, steps[-1].piles) == (position.piles, redealt(position))
    for stage in steps:
        shown = [card for pile in stage.piles for card in pile]
        shown += [redeal.packet[place] for place in stage.in_line]
        assert sorted(shown) == sorted(redeal.packet)
    phases = [stage.phase for stage in steps]
    assert phases.count("gather") == sum(map(bool, position.piles))
    assert phases.count("lay") == len(redeal.exposed)


@every_position
def test_a_move_shifts_one_unbroken_stretch_by_one_place(position):
    now = explain_redeal(position)
    for move in (move for move in position.legal_moves() if move.card):
        then, shifted, caption = what_if(now, move)
        assert then.after.piles == redealt(position.play(move))
        shifts = {
            c: then.trace(c).place - now.trace(c).place for c in then.packet if c != move.card
        }
        assert [card for card, shift in shifts.items() if shift] == shifted
        assert "".join(shifted) in "".join(then.packet)
        expected = {1} if "later" in caption else {-1} if "earlier" in caption else set()
        assert {shifts[card] for card in shifted} == expected
