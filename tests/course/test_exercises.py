"""The likely wrong answers. tests/test_lessons.py runs each starting text and each solution."""

import sys

import pytest

from cruel_widget import CruelError, Position, check_exercise
from cruel_widget.course.exercises import _CHECKS


def redeal_with(read=-1, size=4, lay=-1):
    def redeal(piles):
        packet = [card for pile in piles for card in pile[::read]]
        return [packet[k : k + size][::lay] for k in range(0, len(packet), size)]

    return redeal


def search(is_new=lambda after, found: after not in found, moves=Position.legal_moves):
    def reachable(start):
        found = [start]
        for position in found:
            for move in moves(position):
                if is_new(position.play(move), found):
                    found.append(position.play(move))
        return found

    return reachable


def endless(_):
    while True:
        try:  # noqa: SIM105
            int("x")
        except Exception:
            pass


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("dig", "TH-F", "10♥ is under 2 cards"),
        ("dig", "JS-QS", "waits for 10♥. 10♥ is under 1 card in pile 1."),
        ("dig", "JS-QS QD-KD", "It could go home next."),
        ("exposed", "QD", "you lack 2 cards"),
        ("exposed", "QD JH KC", "J♥ has 3 cards ahead of it"),
        ("exposed", "QD KD KC JC", "J♣ has 7 cards ahead"),
        ("exposed", "QD 2H", "2♥ is on its foundation"),
        ("exposed", "QD XX", "'XX' is not a card"),
        ("count", (8, 2, 1, 3), "b is not 8"),
        ("count", (5, 1, 1, 3), "d is not 1"),
        ("count", (5, 2, 2, 3), "which counts from 0"),
        ("landing", (5, 2, 1, 3), "// 4 + 1 for the new pile"),
        ("early redeal", 14, "Find another"),
        ("count", (5, 2, 1, 0), "Only the last number"),
        ("count", (5, 2, 1.75, 3), "four whole numbers"),
        ("twin", "JD QC QS KC JC KS QH KD JH / KH JS QD", "has J♥ at place 0, where it needs Q♦"),
        ("twin", "KH JS QD / JC KS QH KD JH / QS KC JD QC", "has 3 piles"),
        ("twin", "KH / KS", "the same twelve cards"),
        ("one move", "2H-F", "10♥ has place 29, and 29 % 4 = 1, so one card covers it."),
        ("one move", "8C-9C redeal", "only the moves of cards"),
        ("one move", "8C-TC", "cannot go on"),
        ("two moves", "JC-QC JS-F JC-F", "asks for 2 moves, and you gave 3"),
        ("two moves", "JC-QC JC-F", "K♠ has place 5"),
        ("order", "Top first", "pile 1 would show J♦"),
        ("order", "sideways", "is no order"),
        ("early redeal", 1, "can be won even if"),
        ("early redeal", 21, "from 1 to 20"),
        ("fewest redeals", 0, "cannot be won with 0 redeals"),
        ("fewest redeals", 4, "so are fewer"),
        ("fewest redeals", "3", "whole number"),
        ("repeats", 5, "the cycle of 2 are not back"),
        ("repeats", 12, "12 % 5 = 2"),
        ("repeats", 50, "not for the first time"),
        ("redeal", lambda piles: [], 'For "KS", your function gives [], and not [[KS]].'),
        ("redeal", lambda piles: None, "gives None"),
        ("redeal", redeal_with(lay=1), 'For "KS QS", your function gives [[QS, KS]]'),
        ("redeal", redeal_with(lay=1), "upside down"),
        ("redeal", redeal_with(read=1), "in the gathering"),
        ("redeal", redeal_with(read=1, lay=1), "in the gathering"),
        ("redeal", redeal_with(size=3), 'For "'),
        ("redeal", lambda piles: piles[0][1], 'For "KS", your function raises IndexError on line'),
        ("redeal", [], "the function itself"),
        ("reachable", lambda start: [], 'For "KS", your function leaves out the start.'),
        ("reachable", lambda start: [start], "leaves out the position after KS-F."),
        ("reachable", search(is_new=lambda *_: True), "more than once"),
        ("reachable", search(moves=lambda p: p.legal_moves()[:1]), "leaves out the position"),
        ("reachable", lambda start: start.legal_moves(), "no list of positions"),
        ("reachable", lambda start: [*search()(start), Position("KD")], "to which no moves lead"),
        ("reachable", endless, 'For "KS", your function has not ended'),
        ("is lost", lambda ps: all(p.status == "playing" for p in ps), '"QS KS"'),
        ("is lost", lambda ps: any(p.status == "stuck" for p in ps), "gives "),
        ("is lost", lambda ps: all(p.status != "won" for p in ps) or None, "neither True nor"),
        ("is lost", lambda ps: ps[-1].status == "stuck", "gives "),
        ("inverse", lambda given: given[::-1], "is given [0, 1], and gives [1, 0]"),
        ("inverse", lambda given: given, "does not undo it"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong_in_one_line(name, answer, said):
    tracer = sys.gettrace()
    result = check_exercise(name, answer)
    assert (bool(result), said in repr(result), "\n" in repr(result)) == (False, True, False), (
        result
    )
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("order", "Bottom-first"),
        ("order", " bottom first"),
        ("exposed", ["k♣", "Q♦", "king of diamonds"]),
        ("two moves", "js -> home, jc -> home"),
        ("reachable", lambda start: set(search()(start))),
        ("redeal", lambda piles: Position(redeal_with()(piles)).piles),
    ],
)
def test_a_right_answer_may_take_other_forms(name, answer):
    assert repr(check_exercise(name, answer)).startswith("Right: ")


@pytest.mark.parametrize("name", _CHECKS)
def test_no_answer_raises(name):
    assert not any(check_exercise(name, each) for each in [None, "", -1, 2.5, [None], {}, ..., len])


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(CruelError, match="there is no exercise 'nine'"):
        check_exercise("nine", 1)
