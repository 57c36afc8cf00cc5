from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from cruel_widget import CruelError, IllegalMoveError, Position, Rules, solve, survey
from cruel_widget.solver import fewest_redeals
from scripts.environment import ROOT
from tests.solver.exhaustive import small_positions
from tests.solver.test_shortest import FIELDS


def fewest_by_the_engine(start):
    """Breadth-first search in which only a redeal costs anything. None if there is no win."""
    seen, queue = set(), deque([(0, start)])
    while queue:
        redeals, position = queue.popleft()
        if not position.cards_left:
            return redeals
        if position not in seen:
            seen.add(position)
            for move in position.legal_moves():
                add = queue.append if move == "redeal" else queue.appendleft
                add((redeals + (move == "redeal"), position.play(move)))
    return None


@pytest.mark.parametrize("width", [1, 200])
@pytest.mark.parametrize("layout", FIELDS["layout"])
def test_every_mix_of_rules_against_exhaustive_search(layout, width, monkeypatch):
    monkeypatch.setattr(fewest_redeals, "_FIRST_WIDTH", width)
    proved = Counter()
    for values in product(*{**FIELDS, "layout": [layout]}.values()):
        rules = Rules(**dict(zip(FIELDS, values, strict=True)))
        for start in small_positions(rules, *((8, 4) if rules.gather == "shuffled" else (12, 9))):
            found, truth = solve(start, fewest_redeals=True), fewest_by_the_engine(start)
            if found.needs_shuffle:
                assert (truth != 0, found.has_fewest_redeals) == (True, False)
                continue
            assert (found.lower_bound, found.has_fewest_redeals) == (truth, truth is not None)
            assert found.moves.count("redeal") == (truth or 0)
            proved[truth] += 1
    assert min(proved[0], proved[1], proved[2]) > 3


@pytest.mark.parametrize("count", [15, pytest.param(100, marks=pytest.mark.soak)])
def test_the_reference_deals(count):
    _, *rows = map(str.split, (ROOT / "tests/data/fewest_redeals.tsv").read_text().splitlines())
    for deal, redeals in rows[:count]:
        found = solve(Position.deal(int(deal)), fewest_redeals=True)
        assert found.has_fewest_redeals
        par = found.moves.count("redeal")
        assert par >= int(redeals[2:]) if redeals.startswith(">=") else par == int(redeals)
    assert len(rows) > 90


@pytest.mark.parametrize("budget", [500, 1_000, 3_000])
def test_out_of_budget_it_gives_its_best_line_and_a_bound(budget):
    found = solve(Position.deal(14), fewest_redeals=True, budget=budget)
    assert (found.has_fewest_redeals, Position.deal(14).play(found.moves).status) == (False, "won")
    assert found.lower_bound < 3 <= found.moves.count("redeal")
    assert found.reason.endswith(f"every win has at least {found.lower_bound}.")


def test_no_single_build_can_be_left_out_of_the_line():
    for start in map(Position.deal, range(1, 6)):
        moves = solve(start, fewest_redeals=True).moves
        for index in (index for index, move in enumerate(moves) if move.onto):
            with pytest.raises(IllegalMoveError):
                start.play(moves[:index] + moves[index + 1 :])


def test_it_cannot_be_asked_with_the_shortest():
    with pytest.raises(CruelError, match="not both"):
        solve("KS", shortest=True, fewest_redeals=True)
    assert not solve("KS").has_fewest_redeals


def test_a_survey_records_it():
    with ThreadPoolExecutor(1) as executor:
        result = survey([3, 369, 44], fewest_redeals=True, executor=executor, progress=False)
    assert [(r["redeals"], r["has_fewest_redeals"]) for r in result.records()] == [
        (1, True),
        (None, False),
        (6, True),
    ]
    assert repr(result).endswith("Fewest redeals that win:\n  1: 1 deal\n  6: 1 deal")
    unproved = survey([14], fewest_redeals=True, budget=500, progress=False)
    assert repr(unproved).endswith("not proved: 1 deal")
