"""A wrong proof is worse than none, so each is held against plain breadth-first search."""

from collections import Counter
from itertools import product

import pytest

from cruel_widget import CruelError, Game, Position, Rules, analyse, review, solve
from cruel_widget.solver.budget import Budget, finish
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import pack
from cruel_widget.solver.shortest import fewer_extras
from tests.reference import RULE_SETS
from tests.solver.exhaustive import distances_from, game_graph, small_positions

FIELDS = {
    "gather": ["top-first", "bottom-first", "shuffled"],
    "redeal": ["any-time", "when-stuck"],
    "redeals": [None, 0, 2],
    "build": ["in-suit", "any-suit"],
    "lift": ["one-card", "runs"],
    "layout": ["cruel", "la-belle-lucie", "bakers-dozen"],
}


@pytest.mark.parametrize("layout", FIELDS["layout"])
def test_every_mix_of_rules(layout):
    proved = Counter()
    for values in product(*{**FIELDS, "layout": [layout]}.values()):
        rules = Rules(**dict(zip(FIELDS, values, strict=True)))
        # Endless shuffles reach too many positions to list.
        cards = 4 if (rules.gather, rules.redeals) == ("shuffled", None) else 6
        for start in small_positions(rules, 6, cards):
            for position, distance in list(distances_from(start).items())[::-7][:6]:
                found = solve(position, shortest=True)
                if found.verdict == "winnable":
                    assert found.lower_bound <= distance <= len(found.moves)
                    assert found.is_shortest == (found.lower_bound == len(found.moves))
                assert found.is_shortest or rules.gather == "shuffled"
                proved[distance - position.cards_left] += found.is_shortest
    assert min(proved[0], proved[1], proved[2]) > 20


@pytest.mark.parametrize("rules", [*RULE_SETS, "perseverance", "cruel, no redeals"])
def test_the_pruning_keeps_the_shortest_win_however_close_the_known_one_is(rules):
    extras = Counter()
    for start in small_positions(rules, 30 if rules in RULE_SETS[::2] else 120):
        generator = move_generator(start.rules, every_move=True)
        for position, distance in list(distances_from(start).items())[::-5][:40]:
            best = distance - position.cards_left
            extras[best] += 1
            for known in range(best, best + 4) if position.cards_left else ():
                found = finish(fewer_extras(pack(position), known, generator, Budget(10**6)))
                assert (found.fewest, found.line and len(found.line) - 1) == (
                    best,
                    distance if known > best else None,
                )
    assert extras[2] > 10


def test_a_narrow_beam_claims_no_more_than_it_has_seen():
    loose = 0
    for start in small_positions("cruel", 30):
        if start in distances_from(start):
            best = distances_from(start)[start] - start.cards_left
            search = fewer_extras(pack(start), 9, move_generator(start.rules), Budget(10**6), 1)
            fewest = finish(search).fewest
            assert fewest <= best
            loose += fewest < best
    assert loose > 3


@pytest.mark.parametrize("budget", [3_000, 30_000, 60_000])
def test_out_of_budget_it_gives_its_best_line_and_a_bound(budget):
    deal = Position.deal(6)
    found, short = solve(deal, shortest=True, budget=budget), solve(deal, short=True, budget=budget)
    assert (found.is_shortest, deal.play(found.moves).status) == (False, "won")
    assert 48 <= found.lower_bound < len(found.moves) <= len(short.moves)
    assert f"at least {found.lower_bound}" in found.reason
    assert found.positions < budget + 3_000


def test_nothing_else_is_called_shortest():
    assert not any(solve(text, shortest=s).is_shortest for text, s in [("KS", 0), ("QS KS", 1)])


@pytest.mark.parametrize("rules", ["cruel", "aisleriot", "perseverance"])
def test_analyse_agrees_with_breadth_first_search(rules):
    for start in small_positions(rules, 12, cards=9):
        for position in list(game_graph(start))[:30:6]:
            rows, distances = analyse(position).records(), distances_from(start)
            assert sorted(row["move"] for row in rows) == sorted(position.legal_moves())
            after = [distances.get(position.play(row["move"])) for row in rows]
            assert after == sorted(after, key=lambda each: 99 if each is None else each)
            assert [(r["verdict"], r["moves_to_win"], r["is_shortest"]) for r in rows] == [
                ("lost", None, False) if each is None else ("winnable", each + 1, True)
                for each in after
            ]
            assert all(bool(row["reason"]) == (row["verdict"] == "lost") for row in rows)


def test_analyse_says_what_it_does_not_know():
    assert {row.verdict for row in analyse(Position.deal(1), budget=5).rows} == {"unknown"}
    shuffled = analyse("KS QS / KH", "cruel, shuffled")
    assert (shuffled.rows[-1].move, shuffled.rows[-1].verdict) == ("redeal", "unknown")
    assert "not proved" in analyse(Position.deal(6), budget=3_000)._repr_html_()
    assert repr(analyse("QS KS")) == "There is no legal move."
    with pytest.raises(CruelError, match="budget"):
        analyse("KS", budget=0)


def test_a_review_of_a_won_game_gives_the_shortest_known_line():
    game = Game("KS JS / QS")
    game.play("JS-QS JS-F QS-F KS-F")
    assert review(game).shortest_known == 3
    assert review(game).reason.endswith("takes 3 moves, and yours took 4.")
