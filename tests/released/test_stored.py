"""What users stored with a release opens, whole, in every later one."""

import json
import pickle
from dataclasses import asdict
from pathlib import Path

import pytest

from cruel_widget import CruelWidget, Game, Position
from tests.released.record import facts_of, questions

RELEASE = Path(__file__).parent / "037fd40"


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


def unpickled(name):
    return pickle.loads((RELEASE / "values.pickle").read_bytes())[name]


@pytest.mark.parametrize(("number", "facts"), list(enumerate(recorded("games"))))
def test_a_game_opens_from_its_file_its_pickle_and_its_autosave(number, facts, tmp_path):
    file, copy = RELEASE / f"game-{number}.json", tmp_path / "copy.json"
    Game.load(file).save(copy)
    assert copy.read_bytes() == file.read_bytes()
    board = CruelWidget(autosave=copy)
    board.close()
    for game in (Game.load(file), unpickled("games")[number], board.game):
        assert as_json(facts_of(game)) == facts


def test_positions_open_from_their_text_and_their_pickles():
    for row, pickled in zip(recorded("positions"), unpickled("positions"), strict=True):
        notation, text_board, rules, piles, redeals_left = row
        expected = Position(piles, rules, redeals_left=redeals_left)
        assert Position.parse(notation, rules) == Position.parse(text_board) == expected
        assert {pickled} == {expected}
        assert (str(pickled), pickled.legal_moves()) == (notation, expected.legal_moves())


def test_solutions_open_from_their_pickles():
    won, lost, unknown = unpickled("solutions")
    assert repr(won) == "winnable: This line wins in 2 moves.\nQS-F KS-F"
    assert (won.moves[0].card.rank, won.positions) == (12, 4)
    assert (lost.verdict, lost.cards) == ("lost", ["KS", "QS"])
    assert asdict(unknown)["needs_shuffle"] is True


def test_deal_numbers_and_seeds_give_the_same_cards():
    for number, rules, piles in recorded("deals"):
        assert as_json(Position.deal(number, rules).piles) == piles
    for cards, seed, piles in recorded("endgames"):
        assert as_json(Position.endgame(cards, seed).piles) == piles
    for level, seed, rules, asked in recorded("quizzes"):
        assert questions(level, seed, rules) == asked
