import re
from collections import Counter

import pytest

from cruel_widget import (
    CruelError,
    CruelWidget,
    Game,
    autoplay,
    explain_game,
    explain_move,
    review,
    solve,
)
from cruel_widget.course.players import greedy_player, reserve_player
from tests.explaining.claims import CARD, check, purpose_claims, tops


def comments(game, line):
    for count in range(1, len(line) + 1):
        game.goto(line[:count])
        yield line[count - 1], game.comment


def test_a_lost_game_gets_its_mistake_and_a_branch_that_wins(tmp_path):
    game = autoplay(greedy_player, 2)
    played, why, own = game.moves, review(game).why, game.comment
    game.undo()
    before, explained = game.to_json(), explain_game(game)
    assert (game.to_json(), explained.moves) == (before, game.moves)
    assert explain_game(explained).to_json() == explained.to_json()
    explained.redo()
    assert explained.comment == f"{own}\nSolver: This throws the win away. {why.effect}"
    main, better = explained.lines
    assert (main, game.start.play(better).status) == (played, "won")
    assert better[16:18] == why.line
    for line in (main, better):
        assert all(
            "This redeal" in said for move, said in comments(explained, line) if move == "redeal"
        )
    CruelWidget(explained).save_html(tmp_path / "page.html")
    assert "however you redeal" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_just_the_only_moves_are_called_so():
    game = Game("QD QH JC / QC KC / KS KD KH")
    game.play(line := solve(game).moves)
    called = ["only move" in said for _, said in comments(explain_game(game), line)]
    for count, is_called in enumerate(called):
        position = game.start.play(line[:count])
        verdicts = [solve(position.play(move)).verdict for move in position.legal_moves()]
        assert is_called == (verdicts.count("winnable") == 1 < len(verdicts))
    assert any(called)


def test_a_won_games_comments_are_true_and_mark_each_card_move_that_would_have_lost():
    game, seen = autoplay(reserve_player, 14), Counter()
    game.comment, line = "", game.moves
    for count, (move, said) in enumerate(comments(explain_game(game), line)):
        position = game.start.play(line[:count])
        losing = [m for m in position.legal_moves() if solve(position.play(m)).verdict == "lost"]
        lines = said.replace("Solver: ", "").splitlines()
        choice = [each for each in lines if "would have lost" in each]
        purpose = "".join(each for each in lines if each not in choice)
        assert bool(choice) == any(each.card for each in losing)
        for other, _, result in (each.partition(" would have lost: ") for each in choice):
            why = explain_move(position, other)
            assert (why.move in losing, "would have" in result) == (True, True)
            assert result.startswith(why.card.label if why.card else "the game")
            assert ("trapped" in result) == (why.cause == "trap")
            seen["choice"] += 1
        if re.search(r"redeal exposes [^.]*\.", purpose) and not re.search(
            "which|so that|where", purpose
        ):
            new = tops(position.play(move)) - tops(position)
            assert set(re.findall(CARD, purpose)) == {card.label for card in new}
        else:
            check(purpose, purpose_claims(position, line[count:]), seen)
    assert min(seen["choice"], seen["reveals"]) > 1


def test_a_redeal_is_credited_with_a_card_that_is_used_after_another_redeal():
    game = Game(deal=1)
    game.play("8C-9C redeal 2H-F redeal TH-JH")
    said = [said for _, said in comments(explain_game(game), game.moves)]
    assert "This redeal exposes 10♥, which can later go onto J♥." in said[1]


def test_explaining_again_replaces_the_solvers_comments_and_keeps_the_users():
    game = Game(deal=1)
    game.play("8C-9C redeal")
    game.comment = mine = "This uncovers K♥, which can wait. My own note: keep it."
    once = explain_game(game)
    once.comment += "\nMine too"
    once.play("2H-F redeal TH-JH")
    twice = explain_game(once)
    twice.goto("8C-9C redeal")
    first, second, solvers = twice.comment.splitlines()
    assert (first, second, "10♥, which can later" in solvers) == (mine, "Mine too", True)


def test_the_line_that_is_said_to_win_is_the_one_that_follows():
    game = Game("KC KS / QH KH QS")
    game.play("QS-KS QS-F")
    game.restart()
    game.play("QS-F")
    explained = explain_game(game)
    explained.goto("QS-KS")
    assert "this line wins in 7 moves" in explained.comment
    while explained.branches:
        explained.play(explained.branches[0])
    assert (explained.position.status, explained.move_count) == ("won", 7)


def test_a_mistake_under_other_rules_is_told_once():
    explained = explain_game(game := autoplay(greedy_player, 1, "cruel, when-stuck"))
    [said] = [said for _, said in comments(explained, game.moves) if "win away" in said]
    assert said == f"Solver: This throws the win away. {review(game).why.effect}"


def test_a_game_without_a_mistake_to_name():
    assert "lost from the start" in explain_game(Game(deal=369)).comment
    assert explain_game(Game(deal=1)).to_json() == Game(deal=1).to_json()
    with pytest.raises(CruelError, match="needs a Game"):
        explain_game("KS")
