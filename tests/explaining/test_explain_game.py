import pytest

from cruel_widget import CruelError, CruelWidget, Game, autoplay, explain_game, review, solve
from cruel_widget.course.players import greedy_player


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
    assert explained.comment == f"{own}\nThis throws the win away. Before it: {why.reason}"
    main, better = explained.lines
    assert (main, game.start.play(better).status) == (played, "won")
    assert better[16:18] == why.line
    for line in (main, better):
        assert all(
            "This redeal" in said for move, said in comments(explained, line) if move == "redeal"
        )
    CruelWidget(explained).save_html(tmp_path / "page.html")
    assert "from place 36 to 37" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_just_the_only_moves_are_called_so():
    game = Game("QD QH JC / QC KC / KS KD KH")
    game.play(line := solve(game).moves)
    called = ["only move" in said for _, said in comments(explain_game(game), line)]
    for count, is_called in enumerate(called):
        position = game.start.play(line[:count])
        verdicts = [solve(position.play(move)).verdict for move in position.legal_moves()]
        assert is_called == (verdicts.count("winnable") == 1 < len(verdicts))
    assert any(called)


def test_a_game_without_a_mistake_to_name():
    assert "lost from the start" in explain_game(Game(deal=369)).comment
    assert explain_game(Game(deal=1)).to_json() == Game(deal=1).to_json()
    with pytest.raises(CruelError, match="needs a Game"):
        explain_game("KS")
