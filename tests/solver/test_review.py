from random import Random

import pytest

from cruel_widget import CruelError, Game, Position, review, solve
from tests.reference import CIRCLING_LINE, HARD_DEAL, RULE_SETS
from tests.solver.exhaustive import small_positions, winnable_from


def random_game(start, rng, length):
    game = Game(start)
    while game.position.legal_moves() and game.move_count < length:
        game.play(rng.choice(game.position.legal_moves()))
    return game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_mistake_is_the_first_move_to_a_lost_position(rules):
    rng, findings = Random(1), set()
    for start in list(small_positions(rules, 40)) * 3:
        game, winnable = random_game(start, rng, 12), winnable_from(start)
        found = review(game)
        findings.add(found.finding)
        if start not in winnable:
            assert (found.finding, found.index) == ("lost from the start", None)
        elif game.position in winnable:
            assert (found.finding, found.index) == ("still winnable", None)
        else:
            before = start.play(game.moves[: found.index])
            assert (found.finding, found.played) == ("mistake", game.moves[found.index])
            assert before.play(found.played) not in winnable
            assert before.play(found.better).status == "won"
    assert len(findings) == 3


def test_the_review_of_deal_633_leaves_the_game_where_it_is():
    game = Game(deal=633, rules="aisleriot")
    game.play(CIRCLING_LINE)
    assert repr(review(game)) == (
        "mistake: Move 3, 3♦ onto 4♦, threw the win away. Better was a redeal.\n"
        "A redeal would expose 2♦, which can go home, but this move puts one more card ahead of "
        "it. Then the moves can only run out or go round in a circle, and 2♦ stays buried."
    )
    assert game.moves == CIRCLING_LINE.split()


def test_a_small_budget_claims_only_what_it_proved():
    rng, unsure = Random(2), []
    for deal in range(1, 40):
        game = random_game(Position.deal(deal, "aisleriot"), rng, 40)
        found = review(game, budget=600)
        if found.index is not None:
            before = game.start.play(game.moves[: found.index])
            assert before.play(found.better).status == "won"
            after = solve(before.play(found.played), budget=600).verdict
            assert after == {"mistake": "lost", "unsure": "unknown"}[found.finding]
            unsure += [found.reason] * (found.finding == "unsure")
    assert unsure
    assert all("cannot tell if that move kept it" in reason for reason in unsure)


def test_an_undecided_start_is_not_called_lost():
    found = review(Game(deal=HARD_DEAL, rules="aisleriot"), budget=100)
    assert (found.finding, found.index) == ("unsure", None)


def test_it_takes_a_game():
    with pytest.raises(CruelError, match="needs a Game"):
        review(Position.deal(1))
