import pandas as pd
import pytest

from cruel_widget import CruelError, Position, check_exercise, check_function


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
        (lambda p: p.piles[0][1], 'For "KS", your function raises IndexError on line'),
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


def test_positions_on_which_the_reference_fails_are_left_out_unless_all_are():
    assert check_function(lambda p: p.piles[1][-1], lambda p: p.piles[1][-1])
    with pytest.raises(CruelError, match="fails on every position: it raises AttributeError"):
        check_function(sizes, lambda p: p.pile_sizes)


def test_the_courses_checks_take_arrays_and_iterators():
    def redeal(piles):
        packet = [card for pile in piles for card in reversed(pile)]
        return [reversed(packet[k : k + 4]) for k in range(0, len(packet), 4)]

    assert check_exercise("redeal", redeal)
    assert check_exercise("inverse", lambda given: pd.Series(given).to_numpy().argsort())
