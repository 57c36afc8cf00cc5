"""A program that follows the docs of 037fd40. What it does must not be changed."""

import csv
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from traitlets import TraitError, link

from cruel_widget import (
    Card,
    CruelError,
    CruelWidget,
    Explanation,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Picture,
    Position,
    RedealQuiz,
    RedealWidget,
    Review,
    Rules,
    Solution,
    Survey,
    compare_positions,
    compare_redeals,
    draw,
    explain_redeal,
    review,
    solve,
    survey,
)

DOZEN = "KH JS QD / JC KS QH KD JH / - / QS KC / JD QC"
MISTAKE = "JD-QD 2S-F 3D-4D redeal 2C-F"


def test_cards_moves_and_rules():
    card, move = Card.parse("10♥"), Move.parse("9c->10c")
    assert (card, card.rank, card.suit, card.label) == (Card("TH"), 10, "H", "10♥")
    assert (move, move.card, move.onto, move.label) == (Move("9C-TC"), "9C", "TC", "9♣ onto 10♣")
    rules = Rules(gather="bottom-first", redeal="when-stuck", redeals=3, build="any-suit")
    assert Rules.parse(str(rules)) == rules
    assert Rules(lift="runs", redeals=2, layout="cruel") == Rules.parse("perseverance")
    assert (rules.pile_count, rules.pile_size, rules.lowest_rank) == (12, 4, 2)


def test_positions():
    position = Position([["KH", "QH"], ["QS", "KS"]], "perseverance", redeals_left=1)
    assert position == Position.parse("KH QH / QS KS; 1 redeal left", rules="perseverance")
    assert (position.piles[1], position.cards_left, position.pile_of("KS")) == (("QS", "KS"), 4, 1)
    assert position.foundations == {"C": 13, "D": 13, "H": 11, "S": 11}
    assert position.legal_moves() == ["QH-F", "redeal"]
    assert position.play(["QH-F", "KH-F"]).redeal().status == "stuck"
    assert Position.deal(number=1, rules="aisleriot").rules.gather == "bottom-first"
    assert Position.endgame(cards=8, seed="x", rules="cruel").cards_left == 8
    for error, moves in [(NotationError, "9X-F"), (IllegalMoveError, "KS-F")]:
        with pytest.raises(error) as raised:
            position.play(moves)
        assert isinstance(raised.value, CruelError)


def test_games(tmp_path):
    game = Game(deal=1, rules="cruel")
    game.play("2H-F 9C-TC")
    game.redeal()
    assert (game.deal, game.move_count, game.redeal_count) == (1, 3, 1)
    game.restart()
    game.play("8C-9C")
    game.comment = "Another way"
    game.promote()
    game.undo()
    assert (game.position, game.branches) == (game.start, ["8C-9C", "2H-F"])
    game.redo()
    game.delete("2H-F 9C-TC")
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert (loaded.lines, loaded.comment) == ([["8C-9C"], ["2H-F"]], "Another way")
    loaded.goto("2H-F")
    assert loaded.moves == ["2H-F"]


def test_the_solver():
    won: Solution = solve(Position.deal(1), budget=1e6, short=True)
    assert (won.verdict, Position.deal(1).play(won.moves).status) == ("winnable", "won")
    lost = solve(Position.deal(369), "cruel")
    assert (lost.cards, lost.needs_shuffle, lost.positions > 0) == (["KS", "QS"], False, True)
    game = Game(deal=633, rules="aisleriot")
    game.play(MISTAKE)
    found: Review = review(game, budget=100_000)
    assert (found.finding, found.index, found.played) == ("mistake", 2, "3D-4D")
    assert game.start.play(game.moves[:2] + found.better).status == "won"
    assert "Move 3" in found.reason
    with ThreadPoolExecutor(1) as pool:
        result: Survey = survey([1, 369], "cruel", budget=10**5, executor=pool, progress=False)
    assert result.counts == {"winnable": 1, "lost": 1, "unknown": 0}
    assert (result.win_rate, result.interrupted, result.rules) == (0.5, False, Rules())
    assert result.interval == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert {"deal", "verdict", "moves", "positions", "reason"} <= set(result.records()[0])


def test_explanations_and_pictures(tmp_path):
    redeal: Explanation = explain_redeal("KH QH JH / KS QS", rules="cruel")
    assert redeal.after == redeal.before.redeal()
    assert redeal.packet == ("JH", "QH", "KH", "QS", "KS")
    trace = redeal.trace("QS")
    assert (trace.card, trace.pile, trace.depth, trace.cards_before) == ("QS", 1, 0, 3)
    assert (trace.cards_ahead, trace.place, trace.new_pile, trace.new_depth) == (0, 3, 0, 3)
    assert (redeal.traces[3], redeal.records()[3]["place"]) == (trace, 3)
    assert (redeal.exposed, redeal.newly_exposed) == (["JH", "KS"], ["KS"])
    assert (redeal.newly_buried, redeal.split_runs) == (["QS"], [("KS", "QS")])
    assert (redeal.permutation, "3 + 0 = 3" in redeal.why("QS")) == ([4, 0, 1, 2, 3], True)
    pictures: list[Picture] = [
        draw(redeal, highlight="QS", arrows="QS", caption="Count"),
        draw(DOZEN, highlight=["JH"], arrows={"JH-F": "first"}),
        compare_redeals(DOZEN),
        compare_positions(redeal.before, redeal.after, captions=("Before", "After")),
    ]
    for picture in pictures:
        picture.save(tmp_path / "picture.svg")
        assert (tmp_path / "picture.svg").read_text(encoding="utf-8") == picture.svg
        assert picture.description


def test_the_board(tmp_path):
    shown = {"show_preview", "show_what_if", "show_place", "show_verdict", "show_move_marks"}
    flags = dict.fromkeys({*shown, "show_moves", "four_colour", "exposed_only"}, True)
    file = tmp_path / "auto.json"
    board = CruelWidget(deal=633, rules="aisleriot", autosave=file, size="large", **flags)
    heard = []
    board.observe(lambda change: heard.append(change.new), "selected_card")
    board.selected_pile = 0
    board.set_trait("selected_card", "j♦")
    board.play(MISTAKE)
    assert heard == [board.game.start.piles[0][-1], "JD", None]
    board.redeal()
    board.undo()
    board.redo()
    assert Game.load(file).moves == [*MISTAKE.split(), "redeal"]
    board.budget *= 2
    assert (board.review().played, board.hint()) == ("3D-4D", "redeal")
    board.annotate(highlight="7H", arrows={"3D-4D": "not this"})
    board.restart()
    first = board.game
    board.editing = True
    board.position = "KS QS"
    board.cancel_edit()
    board.winnable_only = True
    board.new_game(deal=2, rules="cruel")
    assert (board.position, board.earlier_games) == (Position.deal(2), [first])
    board.bring_back()
    assert board.game is first
    board.game = Game("KS")
    with pytest.raises(TraitError) as raised:
        board.selected_card = "2H"
    assert isinstance(raised.value, CruelError)
    board.close()


def test_the_slow_motion():
    board = CruelWidget(DOZEN)
    slow = RedealWidget(board, rules="aisleriot", step=1, size="large", four_colour=True)
    other = RedealWidget(DOZEN, playing=True)
    link((slow, "step"), (other, "step"))
    slow.selected_card = "JH"
    slow.step = slow.last_step
    assert (board.selected_card, other.step, other.playing) == ("JH", 9, False)
    board.play("JH-F")
    assert slow.position.piles == board.position.piles
    for widget in (slow, other, board):
        widget.close()


def test_the_quiz():
    quiz = RedealQuiz("hardest", seed="4b", count=2, rules="cruel", size="large", four_colour=True)
    question = quiz.question
    assert question.target.label in question.prompt
    assert set(question.choices) <= set(question.position.legal_moves())
    answer = quiz.answer(question.solution)
    given, solution, correct, feedback = answer
    assert (given, correct, len(feedback)) == (solution, True, 1)
    quiz.next()
    assert (quiz.score, quiz.answers, quiz.question) == (1, (answer,), quiz.questions[1])
    assert RedealQuiz(positions=[DOZEN]).answer("QD KD KC").correct
    quiz.close()


def test_the_command(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "cruel_widget", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    assert run("solve", "369").startswith("lost: ")
    flags = ["--rules", "aisleriot", "--budget", "1,000", "--json"]
    found = json.loads(run("solve", "KS QS", "--short", *flags))
    assert (found["rules"], found["moves"]) == ("aisleriot", ["QS-F", "KS-F"])
    assert {"position", "verdict", "reason", "positions", "cards", "needs_shuffle"} <= set(found)
    summary = json.loads(run("survey", "1-2", *flags))
    assert {"rules", "counts", "win_rate", "interval", "interrupted", "records"} <= set(summary)
    rows = csv.DictReader(run("survey", "1", "369", "--csv").splitlines())
    assert [(row["deal"], row["verdict"]) for row in rows] == [("1", "winnable"), ("369", "lost")]
    assert run("--version").startswith("cruel-widget ")
    run("lab", "course", "--copy-only")
    assert (tmp_path / "course/01-play.ipynb").exists()
