"""A click can arrive on another thread than a cell's."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from cruel_widget.solver import cache

HEARTS = {"kind": "foundation", "suit": "H"}


@pytest.fixture
def other_thread():
    with ThreadPoolExecutor(1) as executor:
        yield executor


@pytest.mark.parametrize(
    "change",
    [
        lambda w, front: w.play("2H-F"),
        lambda w, front: w.game.redo(),
        lambda w, front: w.new_game(2),
        lambda w, front: setattr(w, "selected_pile", 0),
        lambda w, front: front.send("move", card="2H", target=HEARTS),
        lambda w, front: front.write(selected_card="9C"),
    ],
)
def test_a_click_waits_until_a_change_is_whole(board, other_thread, change):
    (w, front), (_, its_front) = board(deal=1), board(deal=1)
    w.play("9C-TC")
    w.undo()
    show, clicks, done_early = w._state.show, [], []

    def click_in_the_middle(*arguments, **keywords):
        clicks.append(other_thread.submit(its_front.tap, "9C"))
        done_early.extend(wait(clicks, timeout=0.1).done)
        show(*arguments, **keywords)

    w._state.show = click_in_the_middle
    change(w, front)
    [click] = clicks
    click.result()
    assert (done_early, its_front.snapshot["selected"]) == ([], "9C")


@pytest.mark.parametrize("question", ["hint", "review"])
def test_boards_are_playable_while_a_cell_searches(board, other_thread, monkeypatch, question):
    w, front = board(deal=1)
    solving = cache.solving

    def click_and_solve(*arguments):
        if not w.game.moves:
            other_thread.submit(front.send, "move", card="2H", target=HEARTS).result(timeout=5)
        return solving(*arguments)

    monkeypatch.setattr(cache, "solving", click_and_solve)
    assert getattr(w, question)()
    # The answer is about the position before the click, so it is not shown.
    assert (w.game.moves, front.marks, front.notice) == (["2H-F"], {}, "2♥ to its foundation.")
