import inspect
import multiprocessing
import pickle
import random
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from unittest.mock import Mock

import pytest

from cruel_widget import CruelError, Position, autoplay, compare_players, review, solve
from cruel_widget.course.players import (
    greedy_player,
    look_ahead_player,
    random_player,
    reserve_player,
)
from cruel_widget.surveys.intervals import paired

PLAYERS = {"greedy": greedy_player, "random": random_player}


def redealing(position, moves):
    return moves[-1]


def test_the_comment_says_why_the_game_stopped():
    assert autoplay(greedy_player, "KS QS").comment == "Won in 2 moves."
    assert autoplay(greedy_player, "QS KS").comment == "Dead end after 0 moves: no move is left."
    assert autoplay(greedy_player, 1, max_moves=3).comment == "Stopped at the limit of 3 moves."
    assert autoplay(greedy_player, "KS QS", max_moves=2).comment == "Won in 2 moves."
    circling = Position.deal(633, "aisleriot").play("JD-QD 2S-F 3D-4D redeal 2C-F 3C-F redeal")
    game = autoplay(redealing, circling)
    assert game.comment.startswith("Going round in a circle")
    assert game.move_count < 20
    assert game.comment.endswith("up to the limit of 1,000 moves.")


def test_a_player_with_a_memory_may_leave_a_circle():
    visits = Counter()

    def patient(position, moves):
        visits[position] += 1
        return "redeal" if visits[position] < 5 and "redeal" in moves else moves[0]

    assert autoplay(patient, "KS QS / KH").position.status == "won"


def test_the_game_can_be_reviewed():
    game = autoplay(greedy_player, 1)
    assert (game.deal, review(game).finding) == (1, "mistake")


def test_random_gives_the_same_game_and_the_callers_state_is_left_alone():
    first, before = autoplay(random_player, 5).moves, random.getstate()
    assert autoplay(random_player, 5).moves == first
    with pytest.raises(CruelError):
        autoplay(lambda position, moves: random.random(), 5)
    assert random.getstate() == before
    random.random()
    assert autoplay(random_player, Position.deal(5)).moves == first


def test_a_player_may_change_its_list_or_answer_with_text():
    assert autoplay(lambda position, moves: moves.pop(0).lower(), 1).moves == (
        autoplay(lambda position, moves: moves[0], 1).moves
    )


def helper(moves):
    return random.choice([move for move in moves if move == "nothing"])


def raising(position, moves):
    return helper(moves)


def cheating(position, moves):
    if position.cards_left < 48:
        return "6D-6C"
    return "2H-F"


def forgetful(position, moves):
    moves.sort()


@pytest.mark.parametrize(
    ("player", "said"),
    [
        (raising, ["move 1 of deal 1", "IndexError", "In helper", "return random.choice([move"]),
        (cheating, ["move 2 of deal 1", "6♦ cannot go on 6♣"]),
        (lambda position, moves: sys.exit(), ["SystemExit", "In <lambda>", "sys.exit()"]),
        (forgetful, ["returned None"]),
        (lambda position, moves: moves, ["not one move"]),
        (lambda position, moves: "redeal", ["would change nothing"]),
        (lambda position: None, ["TypeError", "1 positional argument"]),
    ],
)
@pytest.mark.parametrize("many", [False, True])
def test_a_failure_names_its_move_and_its_cause_and_an_error_the_students_own_line(
    player, said, many
):
    with pytest.raises(CruelError) as caught:
        compare_players({"mine": player}, [1], progress=False) if many else autoplay(player, 1)
    message = str(caught.value)
    assert [words for words in [*said, "JD QC QH 6D / "] if words not in message] == []
    assert ("'mine'" in message) == many
    assert caught.value._render_traceback_() == message.splitlines()
    assert len(message.splitlines()) <= 3


def test_the_records_are_the_games_of_autoplay():
    result = compare_players(PLAYERS, range(1, 21), progress=False)
    assert len(result.records()) == 40
    for row in result.records():
        game = autoplay(PLAYERS[row["player"]], row["deal"])
        again = result.game(row["player"], row["deal"])
        assert again.to_json() == game.to_json()
        expected = game.position.status == "won", game.move_count, game.redeal_count
        assert (row["won"], row["moves"], row["redeals"]) == expected
    assert pickle.loads(pickle.dumps(result)).records() == result.records()


def test_the_table_has_the_difference_and_the_ceiling():
    players = {"<b>": greedy_player, "ahead": look_ahead_player}
    result = compare_players(players, range(40, 60), progress=False)
    first, second = result.summary()
    assert second["difference"] == pytest.approx(second["win_rate"] - first["win_rate"])
    assert result.verdicts == {n: solve(Position.deal(n)).verdict for n in range(40, 60)}
    for shown in (repr(result), result._repr_html_()):
        assert "95.0% (76.4 to 99.1)" in shown
        assert f"{100 * second['difference']:+.1f} (" in shown
    assert "<b>" not in result._repr_html_()
    assert "ceiling" not in repr(compare_players(players, [1], ceiling=False, progress=False))
    shuffled = compare_players(players, [1, 2], "la-belle-lucie", progress=False)
    assert "could not decide 2" in repr(shuffled)


def test_the_paired_interval_covers_the_truth_about_95_times_in_100():
    rng, covered = random.Random(1), 0
    for _ in range(2_000):
        deals = rng.choices(["this", "other", "same"], [0.15, 0.05, 0.8], k=100)
        low, high = paired(deals.count("this"), deals.count("other"), 100)
        covered += low <= 0.1 <= high
    assert 0.935 < covered / 2_000 < 0.975


def test_an_interrupt_keeps_whole_deals():
    def interrupting(position, moves):
        if position == Position.deal(4):
            raise KeyboardInterrupt
        return moves[0]

    players = {"greedy": greedy_player, "stops": interrupting}
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeyboardInterrupt) as stop:
        compare_players(players, range(1, 9), executor=executor, progress=False)
    result = stop.value.partial
    assert result.interrupted
    assert 4 not in {row["deal"] for row in result.records()}
    assert "interrupted" in repr(result)


def test_a_race_that_is_stopped_while_the_solver_works_has_its_games_and_no_ceiling(monkeypatch):
    monkeypatch.setattr(
        import_module("cruel_widget.surveys.survey"), "solve", Mock(side_effect=KeyboardInterrupt)
    )
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeyboardInterrupt) as stop:
        compare_players({"reserve": reserve_player}, range(1, 9), executor=executor, progress=False)
    race = stop.value.partial
    assert (race.interrupted, len(race.records()), "ceiling" in repr(race)) == (True, 8, False)
    assert set(race.verdicts.values()) == {"winnable"}
    assert "Stopped after all 8 deals were played" in str(stop.value)


def test_a_players_state_behaves_as_in_a_loop_of_autoplay():
    def player_with(rng, seen):
        def player(position, moves):
            seen.add(position)
            return rng.choice(moves)

        return player

    raced, looped = set(), set()
    race = compare_players({"p": player_with(random.Random(1), raced)}, [1, 2, 3], progress=False)
    again = player_with(random.Random(1), looped)
    assert [race.game("p", n).moves for n in (1, 2, 3)] == [
        autoplay(again, n).moves for n in (1, 2, 3)
    ]
    assert raced == looped != set()


def test_an_executor_gets_the_same_games_however_random_is_imported():
    choice, draw, lock = random.choice, random.random, threading.Lock()
    players = {"a": lambda p, moves: choice(moves), "b": lambda p, m: m[int(draw() * len(m))]}
    race = partial(compare_players, deals=range(1, 9), progress=False)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert race(players, executor=executor).records() == race(players).records()
        with pytest.raises(TypeError, match="lock"):
            race({"p": lambda position, moves: lock and moves[0]}, executor=executor)
        with pytest.raises(CruelError, match="'p' failed at move 1"):
            race({"p": lambda p, m: 1}, executor=executor)


def test_a_player_that_never_returns_can_be_interrupted(interrupt_after):
    def endless(position, moves):
        interrupt_after(0.01)
        while True:
            pass

    with pytest.raises(KeyboardInterrupt) as stop:
        compare_players({"p": endless}, range(1, 99), progress=False)
    assert (
        repr(stop.value.partial) == "The comparison was interrupted before any deal was finished."
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: autoplay(1, greedy_player), "must be a function"),
        (lambda: autoplay(greedy_player, 1, max_moves=0), "max_moves"),
        (lambda: autoplay(greedy_player, None), "deal number or a position"),
        (lambda: compare_players([greedy_player], [1]), "by name"),
        (lambda: compare_players(PLAYERS, 100), "such as range"),
        (lambda: compare_players(PLAYERS, [1], progress=False).game("mine", 1), "'greedy'"),
        (lambda: compare_players(PLAYERS, [1], progress=False).game("greedy", 2), "not played"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(CruelError, match=cause):
        call()


def test_looking_ahead_pays_and_is_short():
    players = {"greedy": greedy_player, "ahead": look_ahead_player}
    result = compare_players(players, range(2001, 2201), ceiling=False, progress=False)
    assert result.summary()[1]["difference_interval"][0] > 0.1
    assert len(inspect.getsourcelines(look_ahead_player)[0]) <= 25
