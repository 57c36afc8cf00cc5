import json
import pickle
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cruel_widget import CruelError, Position, Puzzle, explain_redeal, position_graph, solve
from cruel_widget.solver.budget import Budget, finish
from cruel_widget.solver.solving import solving
from cruel_widget.tasks.goal_search import _impossible
from cruel_widget.tasks.goals import Goal
from cruel_widget.widgets.puzzle.hinting import hints
from tests.reference import DATA

LEVELS = {"easy": 2, "hard": 3, "hardest": 4}
SMALL = "KC KS / QH KH QS"
PINNED = json.loads((DATA / "puzzle_seeds.json").read_bytes())
RULES = ["cruel", "aisleriot", "cruel, when-stuck", "perseverance", "bakers-dozen, 1 redeal"]


def is_met(position, goal):
    kind, _, card = goal.partition(" ")
    if kind == "expose":
        return any(pile[-1:] == (card,) for pile in position.piles)
    return position.pile_of(card) is None if card else position.status == "won"


def lines_to(goal, position, most):
    """Every line of at most so many moves, by brute force with the engine alone."""
    if is_met(position, goal):
        yield []
    elif most:
        for move in position.legal_moves():
            yield from ([move, *rest] for rest in lines_to(goal, position.play(move), most - 1))


@pytest.mark.parametrize("rules", ["cruel", "aisleriot"])
@pytest.mark.parametrize(("level", "within"), LEVELS.items())
def test_a_generated_puzzle_needs_all_its_moves_a_redeal_and_one_first_move(level, within, rules):
    for seed in range(8):
        puzzle = Puzzle.generate(level, seed=seed, rules=rules)
        lines = list(lines_to(puzzle.goal, puzzle.position, within))
        assert (puzzle.within, str(puzzle.position.rules)) == (within, rules)
        assert puzzle.solution in lines
        assert {(len(line), line[0], "redeal" in line) for line in lines} == {
            (within, puzzle.solution[0], True)
        }
        assert all(map(puzzle.check, lines))


@pytest.mark.parametrize(("level", "seed", "rules", "goal", "position"), PINNED)
def test_a_seed_gives_the_same_puzzle_for_ever(level, seed, rules, goal, position):
    puzzle = Puzzle.generate(level, seed=seed, rules=rules)
    assert (puzzle.goal, str(puzzle.position)) == (goal, position)


def test_a_name_may_be_typed_in_several_ways():
    names = [
        "Pupitre Réservé",
        " pupitre  RÉSERVÉ",
        unicodedata.normalize("NFD", "Pupitre Réservé"),
    ]
    assert len({Puzzle.generate("easy", seed=name) for name in names}) == 1
    assert Puzzle.generate("easy", seed="Desk 1") != Puzzle.generate("easy", seed="Desk 2")


@settings(max_examples=150)
@given(st.integers(0, 999), st.sampled_from(RULES), st.integers(1, 5), st.data())
def test_a_puzzle_is_made_just_when_brute_force_solves_it(seed, rules, within, data):
    kind = data.draw(st.sampled_from(["win", "expose", "home"]))
    position = Position.endgame(4 if kind == "win" else 9, seed, rules)
    card = data.draw(st.sampled_from(sum(position.piles, ())))
    goal = "win" if kind == "win" else f"{kind} {card}"
    lines = list(lines_to(goal, position, within))
    if lines in ([], [[]]):
        with pytest.raises(CruelError, match="solved already" if lines else "cannot be solved"):
            Puzzle(position, goal, within=within)
        return
    puzzle = Puzzle(position, goal, within=within)
    assert len(puzzle.solution) == min(map(len, lines))
    assert puzzle.check(puzzle.solution)
    assert not puzzle.check(puzzle.solution[:-1])
    idea, _, move = hints(position, puzzle.goal, puzzle.solution)
    assert (idea.card, idea.move, move.move) == (None, None, puzzle.solution[0])


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        (["QS KS"], {}, "no way to win the game. No card can move"),
        ([Position.deal(369)], {}, "K♠ covers Q♠ in pile 1"),
        ([SMALL], {"within": 5}, "no way to win the game in 5 moves"),
        ([SMALL, "expose QS"], {}, "solved already: Q♠ is exposed"),
        ([SMALL, "home 2H"], {}, "solved already: 2♥ is on its foundation"),
        ([Position.deal(369), "home KH"], {"budget": 900}, "budget of 900 ran out"),
        ([Position.deal(369), "home KS"], {}, "no way to send K♠ home. K♠ covers Q♠"),
        (["KH QC KC"], {"rules": "la-belle-lucie"}, "set: no line can win the game without a shu"),
        ([SMALL, "win QS"], {}, "is no goal"),
        ([SMALL, "home"], {}, "is no goal"),
        (["QS KS"], {"rules": "cruel, shuffled"}, "shuffle"),
        ([SMALL, "bury QS"], {}, "is no goal"),
        ([SMALL, "expose ZZ"], {}, "is not a card"),
        ([SMALL], {"within": 0}, "within must be"),
        ([SMALL], {"within": True}, "within must be"),
        ([SMALL], {"prompt": 3}, "prompt must be"),
    ],
)
def test_a_refusal_gives_its_reason(arguments, keywords, cause):
    with pytest.raises(CruelError, match=cause):
        Puzzle(*arguments, **keywords)


@pytest.mark.parametrize("rules", ["cruel, when-stuck", "perseverance", "cruel, shuffled"])
def test_rules_that_might_never_give_a_puzzle_are_refused(rules):
    with pytest.raises(CruelError, match="no puzzle can be generated"):
        Puzzle.generate("easy", rules=rules)


def test_a_far_goal_is_reached_on_the_way_to_a_win():
    puzzle = Puzzle(Position.deal(1), "Home the king of hearts")
    assert (str(puzzle.goal), puzzle.solution[-1]) == ("home KH", "KH-F")
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("moves", "is_right", "said"),
    [
        ("8C-9C redeal", True, "Right: you exposed 10♥ in 2 moves."),
        ("8C-9C redeal 2H-F", True, "Right: you exposed 10♥ in 2 moves."),
        ("redeal 8C-9C redeal", True, "Right: you exposed 10♥ in 2 moves."),
        ("2H-F 8C-9C redeal", False, "You exposed 10♥ in 3 moves, but the puzzle allows only 2."),
        ("2H-F redeal", False, "10♥ has place 29, and 29 % 4 = 1, so one card covers it."),
        ("8C-9C", False, "It has place 28, and 28 % 4 = 0, so a redeal would expose it."),
        ("", False, "With no move made, 10♥ is under 1 card"),
        ("8C-TC", False, "8♣ cannot go on 10♣"),
        ("8C-9C rdeal", False, "'rdeal' is not a move"),
    ],
)
def test_a_check_says_what_the_line_did(moves, is_right, said):
    result = Puzzle(Position.deal(1), "expose TH", within=2).check(moves)
    assert (bool(result), said in str(result)) == (is_right, True), result


def test_the_count_is_right_bottom_first_too():
    puzzle = Puzzle("KH JS QD / JC KS QH KD JH / QS KC / JD QC", "expose KS", rules="aisleriot")
    trace = explain_redeal(puzzle.position).trace("KS")
    assert (trace.place, trace.new_depth) == (4, 3)
    assert "4 % 4 = 0, so it has no card beneath it, and three cards cover it" in str(
        puzzle.check("redeal")
    )


def test_a_line_that_loses_says_so():
    assert "the game is lost" in str(Puzzle(SMALL).check("QS-F redeal"))


@given(st.integers(1, 48), st.integers(0, 99))
def test_the_cycles_are_the_permutation(cards, seed):
    redeal = explain_redeal(Position.endgame(cards, seed))
    before, after = (sum(each.piles, ()) for each in (redeal.before, redeal.after))
    assert sorted(sum(redeal.cycles, ())) == sorted(before)
    for cycle in redeal.cycles:
        assert [before[after.index(card)] for card in cycle] == [*cycle[1:], cycle[0]]


def test_a_result_equals_true_or_false():
    results = [Puzzle("KH").check(moves) for moves in ("KH-F", "")]
    assert results == [True, False]
    assert len({*results, Puzzle("KH").check("KH-F")}) == 2


def test_a_whole_deal_may_be_set_with_its_fewest_moves():
    assert len(Puzzle(Position.deal(2), within=56).solution) == 56
    with pytest.raises(CruelError, match="no way to win the game in 55 moves"):
        Puzzle(Position.deal(2), within=55)


def test_a_right_line_is_said_to_lose_just_where_it_loses_a_winnable_game():
    assert "But that line loses the game" in str(Puzzle.generate("easy", 2).check("5H-F redeal"))
    for puzzle in (Puzzle.generate("easy", seed) for seed in range(40)):
        ends = puzzle.position, puzzle.position.play(puzzle.solution)
        throws_away = [solve(each).verdict for each in ends] == ["winnable", "lost"]
        result = puzzle.check(puzzle.solution)
        assert (result.correct, "loses the game" in result.reason) == (True, throws_away)


def test_feedback_recommends_no_redeal_that_is_forbidden():
    puzzle = Puzzle(Position.deal(1, "cruel, when-stuck"), "expose TH")
    said = str(puzzle.check("8C-9C"))
    assert "redeal would" not in said
    assert "allow a redeal only when no card can move" in said


def test_the_first_piles_rule_out_only_goals_that_no_line_reaches():
    proofs = 0
    for seed in range(150):
        position = Position.endgame(10, seed, RULES[seed % 3])
        if (loss := finish(solving(position, Budget(500_000)))).verdict != "lost":
            continue
        reached = position_graph(position, limit=50_000)
        assert reached.is_complete
        for card in sum(position.piles, ()):
            for goal in (Goal(f"expose {card}"), Goal(f"home {card}")):
                if not goal.is_met(position) and finish(_impossible(position, goal, loss, 9_999)):
                    proofs += 1
                    assert not any(map(goal.is_met, reached.verdicts))
    assert proofs > 50


def test_a_hints_idea_is_about_its_move():
    puzzles = [Puzzle.generate(level, seed) for level in LEVELS for seed in range(12)]
    for puzzle in [*puzzles, Puzzle(Position.deal(3))]:
        for done, move in enumerate(puzzle.solution):
            before, rest = puzzle.position.play(puzzle.solution[:done]), puzzle.solution[done:]
            idea, after = hints(before, puzzle.goal, rest)[0].text, before.play(move)
            if found := re.match(r"(\S+) has place (\d+). Bring it \d places? (\w+)", idea):
                shift = explain_redeal(after).trace(found[1]).place - int(found[2])
                assert (shift != 0, shift < 0) == (True, found[3] == "earlier")
                assert "redeal" in rest[:4]
            elif found := re.match(r"(\S+) is needed", idea):
                assert after.piles[before.pile_of(move.card)][-1].label == found[1]
            else:
                assert (move.card.label[-1] if move.card else "redeal") in idea
