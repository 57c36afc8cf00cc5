import pytest
from hypothesis import given

from cruel_widget import CruelError, Game
from cruel_widget.game import tree
from cruel_widget.game.game import cursor_of
from tests.reference import long_game
from tests.strategies import games


@pytest.fixture
def game():
    game = Game(deal=1)
    for line in ("2H-F 9C-TC redeal", "2H-F redeal", "8C-9C"):
        game.restart()
        game.play(line)
    return game


def lines(game):
    return [" ".join(line) for line in game.lines]


def test_goto_finds_a_line_and_redo_then_retraces_it(game):
    game.goto("2H-F 9C-TC redeal")
    assert game.position == game.start.play("2H-F 9C-TC redeal")
    game.goto([])
    for _ in range(3):
        game.redo()
    assert game.moves == ["2H-F", "9C-TC", "redeal"]
    with pytest.raises(CruelError, match=r"no such line: move 2 \(9C-TC\)"):
        game.goto("8C-9C 9C-TC")
    assert game.move_count == 3


def test_promote_makes_a_line_first_and_leaves_the_cursor(game):
    game.promote("2H-F redeal")
    assert lines(game) == ["2H-F redeal", "2H-F 9C-TC redeal", "8C-9C"]
    game.promote()
    assert (lines(game)[0], game.moves) == ("8C-9C", ["8C-9C"])


def test_delete_removes_a_move_with_what_follows(game):
    game.delete("2H-F 9C-TC")
    assert (lines(game), game.moves) == (["2H-F redeal", "8C-9C"], ["8C-9C"])
    game.goto("2H-F redeal")
    game.delete("2H-F")
    assert (lines(game), game.moves) == (["8C-9C"], [])
    with pytest.raises(CruelError, match="start cannot be deleted"):
        game.delete()
    game.redo()
    assert game.moves == ["8C-9C"]


def test_a_comment_stays_with_its_move(game):
    game.comment = "the better one"
    game.undo()
    assert game.comment == ""
    game.play("8C-9C")
    for bad in (None, "x" * 10_001, "\ud800"):
        with pytest.raises(CruelError, match="comment"):
            game.comment = bad
    assert game.comment == "the better one"


def test_a_full_game_takes_none_of_a_line_that_overflows(game, monkeypatch):
    monkeypatch.setattr(tree, "MAX_MOVES", 6)
    game.restart()
    with pytest.raises(CruelError, match="at most 6 moves"):
        game.play("9C-TC 2H-F")
    game.play("2H-F 9C-TC 8C-9C")
    assert len(game.lines) == 4


def test_the_outline_sets_each_branch_after_the_move_that_it_rivals(game):
    listed = [(entry.node.move, entry.depth) for entry in cursor_of(game).outline()]
    assert listed == [
        (None, 0),
        ("2H-F", 0),
        ("8C-9C", 1),
        ("9C-TC", 0),
        ("redeal", 1),
        ("redeal", 0),
    ]


@given(games())
def test_the_outline_lists_a_small_tree_whole(game):
    cursor = cursor_of(game)
    assert sorted(entry.id for entry in cursor.outline()) == sorted(cursor.tree.walk())


def test_the_outline_of_a_long_game_is_a_window_on_the_cursor():
    game = long_game(1000)
    game.goto(game.moves[:500])
    entries = cursor_of(game).outline()
    assert [entry.node.move_count for entry in entries] == list(range(441, 561))
    assert [entry for entry in entries if entry.has_more] == entries[-1:]


def test_listing_the_lines_visits_each_move_a_few_times(monkeypatch):
    # The queen can go home, or round a loop that leads back to the same position.
    game, trunk = Game("KS KC KH KD / QD", rules="aisleriot"), ["QD-KD", "redeal"] * 200
    game.play(trunk)
    while game.move_count:
        game.undo()
        game.undo()
        game.play("QD-F")
        game.undo()
    visits, look_up = [], tree.Tree.__getitem__
    monkeypatch.setattr(tree.Tree, "__getitem__", lambda *a: visits.append(1) or look_up(*a))
    main, *branches = game.lines
    assert len(visits) < 3 * (len(main) + len(branches) + 1)
    assert (main, len(branches)) == (trunk, 200)
    assert all(line[:-1] == trunk[: len(line) - 1] for line in branches)


@given(games())
def test_each_node_knows_whether_it_is_on_the_main_line(game):
    for change in (lambda: None, game.promote, game.delete if game.moves else game.restart):
        change()
        nodes, main = cursor_of(game).tree, game.lines[0]
        for node in nodes.walk():
            assert nodes[node].is_main == (nodes.moves_to(node) == main[: nodes[node].move_count])
