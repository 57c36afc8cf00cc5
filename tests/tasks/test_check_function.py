import sys
from collections import deque
from fractions import Fraction
from functools import cache, partial, singledispatch
from itertools import count

import numpy as np
import pandas as pd
import pytest

from cruel_widget import CruelError, Game, Position, check_exercise, check_function


def sizes(position):
    return [len(pile) for pile in position.piles]


def endless(position):
    while position.cards_left > 2:
        pass
    return sizes(position)


@pytest.mark.parametrize(
    "function",
    [
        lambda p: tuple(sizes(p)),
        lambda p: map(len, p.piles),
        lambda p: pd.Series(sizes(p)).to_numpy(),
    ],
)
def test_a_right_value_may_come_in_any_kind_of_sequence(function):
    assert check_function(function, sizes).reason.startswith("Right: your function passes on all")


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda p: [min(n, 1) for n in sizes(p)], 'For "KS QS", your function gives [1, 0, '),
        (lambda p: sizes(p) if p.cards_left < 40 else None, "gives None, and not ["),
        (lambda p: p.piles[0][1], "For the won position, your function raises IndexError on line"),
        (endless, 'For "KS QS JS", your function has not ended'),
        (sizes(Position("KS")), "give the function itself"),
    ],
)
def test_a_wrong_function_is_given_its_smallest_position(function, said):
    result = check_function(function, sizes)
    assert (bool(result), said in result.reason) == (False, True), result


def test_floats_need_only_be_close():
    assert check_function(lambda p: p.cards_left * 0.1 * 3, lambda p: p.cards_left * 0.3)
    assert not check_function(lambda p: p.cards_left * 0.31, lambda p: p.cards_left * 0.3)


def test_a_reference_that_fails_is_told_to_the_teacher_who_can_choose_other_positions():
    def exposed(position):
        return len([pile[-1] for pile in position.piles])

    with pytest.raises(CruelError, match=r"the reference function raises IndexError.*positions="):
        check_function(lambda p: 12, exposed)
    assert (
        "all 1 position" in check_function(lambda p: 12, exposed, positions=[Game(deal=1)]).reason
    )
    assert not check_function(lambda p: 1, sizes, positions=["KS", "KS QS"])
    for positions in ("KS", [], 5):
        with pytest.raises(CruelError, match="positions"):
            check_function(sizes, sizes, positions=positions)


def test_only_a_large_position_may_be_too_slow_for_the_reference():
    def slow(position):
        return sum(1 for _ in range(2**position.cards_left))

    assert check_function(lambda p: 2**p.cards_left, slow)
    with pytest.raises(CruelError, match="the reference function has not ended"):
        check_function(sizes, endless)


def test_the_won_position_is_tried():
    result = check_function(lambda p: False, lambda p: p.status == "won")
    assert result.reason == "For the won position, your function gives False, and not True."


@pytest.mark.parametrize(
    ("got", "wanted", "is_right"),
    [
        (3.0000000000000004, 3, True),
        (Fraction(1, 3), 1 / 3, True),
        (float("nan"), float("nan"), True),
        ({1: 2}.values(), {1: 2}.values(), True),
        (deque([1, 2]), (1, 2), True),
        (pd.DataFrame({"a": [1, 2]}), pd.DataFrame({"a": [1, 2.0]}), True),
        (pd.DataFrame({"a": [1, 2]}), pd.DataFrame({"a": [1, 3]}), False),
        (pd.DataFrame({"a": [1]}), 1, False),
        (10**20 + 1, 10**20, False),
        ("3", 3.0, False),
        (count(), [0], False),
    ],
)
def test_values_are_compared_by_what_they_hold(got, wanted, is_right):
    assert bool(check_function(lambda p: got, lambda p: wanted, positions=["KS"])) == is_right


def test_an_exit_is_a_mistake():
    assert "raises SystemExit on line" in check_function(lambda p: sys.exit(), sizes).reason


def test_long_values_are_shown_where_they_differ():
    reason = check_function(lambda p: [*range(99), 7], lambda p: range(100)).reason
    assert ("98, 7], and not …" in reason, reason.endswith("98, 99].")) == (True, True)


def test_the_courses_checks_take_arrays_and_iterators():
    def redeal(piles):
        packet = [card for pile in piles for card in reversed(pile)]
        return [reversed(packet[k : k + 4]) for k in range(0, len(packet), 4)]

    assert check_exercise("redeal", redeal)
    assert check_exercise("inverse", lambda given: pd.Series(given).to_numpy().argsort())


def test_an_empty_pile_between_two_others_is_tried():
    def wrong(position):
        return len(("".join("x" if pile else " " for pile in position.piles).split() or [""])[0])

    result = check_function(wrong, lambda p: sum(map(bool, p.piles)))
    assert result.reason == 'For "KS / - / QS", your function gives 1, and not 2.'


@pytest.mark.time_limit(minutes=1)
def test_a_loop_on_one_line_is_stopped_and_may_only_be_slow():
    names = {}
    exec("def spin(position):\n    while True: pass", names)
    for function in (names["spin"], partial(names["spin"])):
        reason = check_function(function, sizes).reason
        assert ("only be slow" in reason, "positions=[...]" in reason) == (True, True)


@pytest.mark.time_limit(minutes=1)
@pytest.mark.parametrize(
    "decorator", [singledispatch, cache, np.vectorize, lambda f: lambda position: f(position)]
)
def test_an_endless_loop_is_stopped_under_any_decorator(decorator):
    exec("def spin(position):\n    while True:\n        pass", names := {})
    assert "has not ended" in check_function(decorator(names["spin"]), sizes).reason
