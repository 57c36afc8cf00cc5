import re
from collections import Counter

import pytest
from hypothesis import given

from cruel_widget import Position, solve
from cruel_widget.solver.budget import Budget, finish
from cruel_widget.solver.first_piles import FirstPiles, FirstPilesWithFoundations
from cruel_widget.solver.packed import MoveGenerator, links, pack
from cruel_widget.solver.reach import can_only_circle
from tests.reference import RULE_SETS, WINNING_LINE, WORKED, reference_verdicts
from tests.solver.exhaustive import beyond, game_graph, small_positions, winnable_from
from tests.strategies import positions

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def easier_games(start):
    """On 1 to 4 piles, each alone, with the one before as its guard, and with the foundations."""
    generator, guard = MoveGenerator(start.rules), None
    for count in range(1, 5):
        yield count, FirstPiles(pack(start), count, generator, Budget(10**9))
        yield count, (guard := FirstPiles(pack(start), count, generator, Budget(10**9), guard))
        yield count, FirstPilesWithFoundations(pack(start), count, generator, Budget(10**9), guard)


@given(positions)
def test_packed_moves_are_the_engines(position):
    state = pack(position)
    after = {pack(position.play(move)): move for move in position.legal_moves()}
    after.pop(state, None)
    found = set(MoveGenerator(position.rules).successors(state)) - {state} if state else set()
    assert found == set(after)
    for child in found:
        assert (
            pack(position.play(MoveGenerator(position.rules).moves_along(position, [state, child])))
            == child
        )


def test_links_are_counted_across_a_cut_too():
    assert links(pack(Position("KH QH JH / QS / KS / KD / QD"))) == 3


@each_rule_set
def test_verdicts_agree_with_exhaustive_search(rules):
    verdicts = Counter()
    for start in small_positions(rules, 40):
        for position in list(game_graph(start))[::7]:
            verdict = solve(position).verdict
            assert verdict == ("winnable" if position in winnable_from(start) else "lost")
            verdicts[verdict] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) > 50


@each_rule_set
def test_the_first_piles_argument_condemns_no_small_winnable_position(rules):
    locked = Counter()
    for start in small_positions(rules, 40):
        for count, easier in easier_games(start):
            for position in game_graph(start):
                if easier.is_locked(pack(position)):
                    assert position not in winnable_from(start)
                    locked[count] += 1
    assert 0 < locked[1] < locked[2] < locked[3]


@each_rule_set
def test_the_first_piles_argument_condemns_nothing_on_a_winning_line(rules):
    deals = [Position.deal(number, rules) for number in range(1, 16)]
    lines = [(deal, solve(deal).moves) for deal in deals]
    lines.append((Position(WORKED["start"]), WINNING_LINE))
    for start, moves in (line for line in lines if line[1]):
        for _, easier in easier_games(start):
            position = start
            for move in moves:
                assert not easier.is_locked(pack(position))
                position = position.play(move)
            assert position.status == "won"


@each_rule_set
def test_every_reason_is_true_of_the_whole_game(rules):
    kinds = set()
    for start in small_positions(rules, 40):
        for position in [p for p in game_graph(start) if p not in winnable_from(start)][::9]:
            found, graph = solve(position), beyond(position, start)
            if " covers " in found.reason:
                kinds.add("deadlock")
                for each in graph:
                    pile = next(filter(None, each.piles))
                    assert max(map(pile.index, found.cards)) == pile.index(found.cards[0])
            elif count := re.match(r"Only (\d+) positions", found.reason):
                kinds.add("few")
                assert int(count[1]) == len(graph)
            if example := re.search("For example, (.*) traps", found.reason):
                graph = beyond(position.play(example[1]), start)
            if "never be cleared" not in found.reason or example or "No line" in found.reason:
                assert None not in {each.pile_of(card) for each in graph for card in found.cards}
    assert kinds == {"deadlock", "few"}


@each_rule_set
def test_a_game_is_said_to_circle_exactly_when_no_card_can_get_home(rules):
    said = Counter()
    for start in small_positions(rules, 40):
        for position in list(game_graph(start))[::11]:
            is_hopeless = all(
                each.cards_left == position.cards_left for each in beyond(position, start)
            )
            assert can_only_circle(position) == (is_hopeless and position.status == "playing")
            said[can_only_circle(position)] += 1
    assert min(said[True], said[False]) > 0


def test_remembering_the_foundations_proves_a_loss_that_the_plain_game_misses():
    start = Position.deal(7083, "aisleriot")
    three = [easier for count, easier in easier_games(start) if count == 3][1:]
    assert [finish(each.proving_locked(pack(start), 10**5)) for each in three] == [False, True]
    assert solve(start).verdict == "lost"


def test_no_disagreement_with_the_reference_verdicts():
    for deal, rules, verdict in reference_verdicts():
        if deal <= 120 and verdict != "unknown":
            assert (deal, rules, solve(Position.deal(deal, rules)).verdict) == (
                deal,
                rules,
                verdict,
            )
