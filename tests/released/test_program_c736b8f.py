"""A program that follows the docs of c736b8f. It passes there, and must not be changed."""

import csv
import random
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cruel_widget as cruel
from cruel_widget.course.players import greedy_player, look_ahead_player, random_player

SMALL = "KC KS / QH KH QS"


def test_a_homework_is_set_collected_and_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = cruel.Homework("week 2", ["easy", "easy", "hard"])
    assert (week.name, week.levels, week.quiz) == ("week 2", ("easy", "easy", "hard"), False)
    homework = week.widget("Desk 4", hints=False, size="large")
    homework.play(week.tasks("desk  4")[0].solution)
    homework.close()
    file = Path("cruel-answers-week-2-desk-4-8a9210cd.json")
    for path, submitter, id in [
        (f"desk4_LATE_123_456_{file}", "desk4", "123"),
        (f"Desk 4_123_assignsubmission_file/{file}", "Desk 4", "123"),
        (f"Desk 4_123_assignsubmission_file_{file}", "Desk 4", "123"),
        (f"any/{file}", "Desk 4", ""),
    ]:
        with zipfile.ZipFile("submissions.zip", "w") as archive:
            archive.write(file, path)
        marks = week.mark("submissions.zip")
        total = {"student": "Desk 4", "right": 1, "out_of": 3, "flags": []}
        # Later releases add columns after these.
        first_columns = [dict(list(row.items())[:6]) for row in marks.totals()]
        assert first_columns == [{"submitter": submitter, "id": id, **total}]
    assert [task["share_right"] for task in marks.summary()] == [1, 0, 0]
    marks.save("totals.csv", totals=True)
    options = ["--homework", "week 2", "--levels", *week.levels, "--totals"]
    command = [sys.executable, "-m", "cruel_widget", "mark", "submissions.zip", *options]
    [row] = csv.DictReader(subprocess.check_output(command, encoding="utf-8").splitlines())
    assert (row["student"], row["right"]) == ("Desk 4", "1")
    questions = cruel.Homework("week 2", ["easy"], quiz=True).tasks("Desk 4")
    assert cruel.RedealQuiz(questions=questions).answer(questions[0].solution).correct


def test_players_are_watched_and_raced():
    def coin(position, moves):
        return random.choice(moves)

    assert cruel.autoplay(coin, 1, max_moves=5).move_count == 5
    assert cruel.autoplay(look_ahead_player, "KS QS", "cruel").position.status == "won"
    players = {"greedy": greedy_player, "random": random_player}
    with ThreadPoolExecutor(1) as pool:
        race: cruel.PlayerComparison = cruel.compare_players(
            players, [1, 369], "cruel", max_moves=500, ceiling=True, executor=pool, progress=False
        )
    assert (list(race.players), race.rules, race.interrupted) == ([*players], cruel.Rules(), False)
    assert race.verdicts == {1: "winnable", 369: "lost"}
    assert race.game("random", 1).moves == cruel.autoplay(random_player, 1).moves
    assert list(race.records()[0]) == ["player", "deal", "won", "moves", "redeals"]
    assert {"win_rate", "interval", "difference", "difference_interval"} <= set(race.summary()[1])


def test_par_and_the_graph():
    par = cruel.solve(SMALL, fewest_redeals=True)
    assert (par.has_fewest_redeals, par.lower_bound) == (True, par.moves.count("redeal"))
    [row] = cruel.survey([369], fewest_redeals=True, progress=False).records()
    assert {"redeals", "lower_bound", "has_fewest_redeals"} <= set(row)
    graph = cruel.position_graph(SMALL)
    assert graph.moves_to_win[cruel.Position(SMALL)] == 7
    assert SMALL.split(" / ")[0] in next(iter(graph.to_networkx(plain=True)))


def test_a_lesson_of_ones_own():
    def right_count(position):
        return len(cruel.explain_redeal(position).exposed)

    assert cruel.check_function(right_count, right_count)
    wrong = cruel.check_function(lambda position: position.cards_left // 4, right_count)
    assert wrong.reason == 'For "KS", your function gives 0, and not 1.'
    assert cruel.Puzzle("KH QH", explanation="Queen first.").explanation == "Queen first."
    assert cruel.__version__
