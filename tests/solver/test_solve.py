import os
import statistics
import subprocess
import sys

import pytest

from cruel_widget import CruelError, Game, Position, solve
from cruel_widget.solver.packed import MoveGenerator
from tests.reference import HARD_DEAL, STUCK_AFTER_2H


@pytest.mark.parametrize(
    ("position", "reason", "cards"),
    [
        (
            Position.deal(369),
            "K♠ covers Q♠ in pile 1. The king must wait for the queen, "
            "nothing else can be built on it, and no redeal parts them.",
            "KS QS",
        ),
        (
            Position.deal(423),
            "5♠ covers 4♠ and 6♠ in pile 1. It can leave only onto 6♠, "
            "or for its foundation after 4♠, and no redeal parts them.",
            "5S 4S 6S",
        ),
        (
            Position("- / JS KS / QS KH", "aisleriot"),
            "K♠ covers J♠ in pile 2. The king can leave only for its foundation, after J♠, "
            "and no redeal parts them.",
            "KS JS",
        ),
        (
            Position.deal(44, "aisleriot"),
            "Only 3 positions can be reached, "
            "and in none of them does 2♣, 2♦, 2♥ or 2♠ reach its foundation.",
            "2C 2D 2H 2S",
        ),
        (
            Position(STUCK_AFTER_2H).play("2H-F"),
            "No card can move, and a redeal exposes no other card.",
            "3H KS",
        ),
    ],
    ids=["queen", "sandwich", "later pile", "few", "stuck"],
)
def test_a_loss_comes_with_its_reason(position, reason, cards):
    found = solve(position)
    assert (found.verdict, found.reason, found.cards) == ("lost", reason, cards.split())
    assert found.moves == []


def test_losses_that_are_too_large_to_exhaust():
    found = solve(Position.deal(636))
    opening, example = found.reason.split(" For example, ")
    assert opening.startswith("Every line halts, circles, or locks the first piles")
    assert {*solve(Position.deal(636).play(example.split(" traps")[0])).cards} == {*found.cards}
    assert solve(Position.deal(1892)).reason.startswith(
        "The first 4 piles that hold cards can never"
    )


def test_a_reason_names_no_pile_that_a_redeal_would_renumber():
    position = (
        "- / - / QC KH KS QS / JC TC JS KC / 8C TS 9S / JH TH 9H 9C / 6C 6S 5S QH / 8S 7S / 7C"
    )
    assert solve(position).reason.startswith("The first 2 piles that hold cards")


def test_deal_14_needs_an_early_redeal():
    assert Position.deal(14).play(solve(Position.deal(14)).moves).status == "won"
    assert solve(Position.deal(14), "cruel, when-stuck").verdict == "lost"


def test_a_won_game_is_winnable_in_no_moves():
    game = Game("KS")
    game.play("KS-F")
    assert repr(solve(game, short=True)) == "winnable: The game is won."


def test_short_lines_win_and_are_shorter():
    deals = [Position.deal(number) for number in range(1, 21)]
    plain, short = ([solve(deal, short=flag).moves for deal in deals] for flag in (False, True))
    for deal, long_line, line in zip(deals, plain, short, strict=True):
        assert deal.play(line).status == "won"
        assert len(line) <= len(long_line)
    assert statistics.median(map(len, short)) <= 62 < statistics.median(map(len, plain))


def test_shortening_keeps_to_the_budget_and_keeps_the_win():
    found = solve(Position.deal(1), budget=2000, short=True)
    assert found.moves == solve(Position.deal(1)).moves
    assert found.positions < 2100


@pytest.mark.parametrize("budget", [1, 300, 2e4])
def test_a_budget_that_runs_out_says_how_to_raise_it(budget):
    found = solve(Position.deal(HARD_DEAL, "aisleriot"), budget=budget)
    assert (found.verdict, found.moves) == ("unknown", [])
    assert budget <= found.positions < budget + 100
    assert f"budget={int(10 * budget):_}" in found.reason


@pytest.mark.parametrize("budget", [0, -5, 2.5, "many", None, True, float("inf"), float("nan")])
def test_a_bad_budget_is_named(budget):
    with pytest.raises(CruelError, match="budget must be a whole number"):
        solve("KS", budget=budget)


def test_a_result_is_the_same_in_every_process():
    program = (
        "from cruel_widget import *; s = solve(Position.deal(949)); print(s.positions, *s.moves)"
    )
    here = solve(Position.deal(949))
    for hash_seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        said = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
        assert said.split() == [str(here.positions), *here.moves]


def test_a_line_that_does_not_win_is_never_returned(monkeypatch):
    whole = MoveGenerator.moves_along
    monkeypatch.setattr(MoveGenerator, "moves_along", lambda *given: whole(*given)[:-1])
    with pytest.raises(RuntimeError, match="does not win"):
        solve(Position.deal(1))
