import hashlib
import json
import re
import unicodedata
from pathlib import Path

import pytest

from cruel_widget import CruelError, Homework, solve
from cruel_widget.cli.main import main
from cruel_widget.homework.answers_file import SavedTask
from tests.tasks.test_puzzle import lines_to

LEVELS = ["easy", "easy", "hard", "hardest"]
WEEK = Homework("week 2", LEVELS)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("quiz", "digest"), [(False, "e3cc02c696023b6e"), (True, "f557a78aa10f7781")]
)
def test_tasks_all_differ_and_stay_the_same_for_ever(quiz, digest):
    weeks = [Homework(name, LEVELS, quiz=quiz) for name in ("week 2", "week 3")]
    tasks = [SavedTask.of(t) for week in weeks for n in range(12) for t in week.tasks(f"Désk {n}")]
    assert len(set(tasks)) == len(tasks)
    text = json.dumps([[str(task.position), task.goal, task.within] for task in tasks])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_every_solution_takes_all_the_moves_and_leaves_a_game_that_can_be_won():
    for name in "abcdefghijklmno":
        for puzzle in WEEK.tasks(name):
            for line in lines_to(puzzle.goal, puzzle.position, puzzle.within):
                assert (len(line), "redeal" in line) == (puzzle.within, True)
                assert solve(puzzle.position.play(line)).verdict == "winnable"
    for question in Homework("quiz", ["hardest"] * 30, quiz=True).tasks("a"):
        assert solve(question.position.play(question.solution).redeal()).verdict == "winnable"


def test_retyping_a_name_finds_the_same_work():
    name = "Pupitre d'Été"
    first = WEEK.widget(name)
    first.play(first.puzzles[0].solution)
    for typed in (" PUPITRE\u3000 d\u2019été\u200b", unicodedata.normalize("NFD", name)):
        assert Homework("Week  2", LEVELS).widget(typed).solved[0]
    assert len(list(Path().iterdir())) == 1


def test_every_name_has_a_file_of_its_own_that_is_legal_on_windows():
    names = ["a/b", "a:b", "a b", "..", "Aux", "con.", 'a*?"<>|\\', "\0", "名" * 200, "𠀀" * 200]
    for name in names:
        Homework(name, ["easy"]).widget(name).close()
    files = [file.name for file in Path().iterdir()]
    assert len(files) == len(names)
    assert all(re.fullmatch(r"cruel-answers-[\w-]+\.json", file) for file in files)
    assert max(len(file.encode()) for file in files) < 240


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: WEEK.widget(""), "type your name"),
        (lambda: WEEK.tasks(" \u3000\u200b"), "type your name"),
        (lambda: WEEK.widget(None), "student must be a text"),
        (lambda: WEEK.widget("\ud800"), "student must be a text"),
        (lambda: Homework("", LEVELS), "needs a name"),
        (lambda: Homework("a", "easy"), "must be a list"),
        (lambda: Homework("a", []), "from 1 to 1,000 levels"),
        (lambda: Homework("a", ["medium"]), "level must be"),
        (lambda: Homework("a", LEVELS, quiz="yes"), "True or False"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(call, cause):
    with pytest.raises(CruelError, match=cause):
        call()
    assert list(Path().iterdir()) == []


def test_work_carries_on_when_the_teacher_changes_the_levels():
    first = Homework("a", ["hard"]).widget("b")
    first.play(first.puzzles[0].solution)
    assert Homework("a", ["easy", "hard"]).widget("b").solved == (False, True)
    Homework("a", ["hardest"]).widget("b").hint()
    assert Homework("a", ["hard"]).widget("b").solved == (True,)


def test_a_quiz_carries_on_when_a_question_is_put_in_front():
    quiz = Homework("a", ["hard"], quiz=True).widget("b")
    quiz.answer(quiz.question.solution)
    quiz = Homework("a", ["easy", "hard"], quiz=True).widget("b")
    quiz.next()
    assert (quiz.score, quiz.question) == (1, quiz.questions[0])
    quiz.answer(quiz.question.solution)
    assert Homework("a", ["easy", "hard"], quiz=True).mark(".").totals()[0]["right"] == 2


def test_the_command_takes_the_same_words(capsys):
    quiz = Homework("week 2", ["easy", "hard"], quiz=True).widget("Desk 4")
    quiz.answer(quiz.question.solution)
    quiz.save("desk4_1004_77_answers.json")
    words = ["mark", "desk4_1004_77_answers.json", "--homework", "week 2", "--quiz", "--totals"]
    main([*words, "--levels", "easy", "hard"])
    assert capsys.readouterr().out.splitlines() == [
        '"submitter","id","student","right","out_of","flags","files","hints","attempts"',
        '"desk4",1004,"Desk 4",1,2,"","desk4_1004_77_answers.json",0,1',
    ]
    main([*words, "--levels", "easy", "easy", "--output", "totals.csv"])
    assert (
        capsys.readouterr().out
        == "Layout: canvas\ndesk4 (1004): 1 of 2; other tasks than those that were set\n"
    )


@pytest.mark.parametrize(("quiz", "advice"), [(True, "add quiz=True"), (False, "remove quiz=True")])
def test_a_quiz_is_not_marked_as_puzzles_nor_the_reverse(quiz, advice, capsys):
    for name in "ab":
        Homework("week 2", ["easy"], quiz=quiz).widget(name).close()
    wrong = Homework("week 2", ["easy"], quiz=not quiz)
    with pytest.raises(CruelError, match=advice):
        wrong.mark(".")
    with pytest.raises(SystemExit, match="2"):
        main(["mark", ".", "--homework", "week 2", *["--quiz"] * (not quiz), "--levels", "easy"])
    assert "--quiz" in capsys.readouterr().err
    wrong.widget("c").close()
    assert len(wrong.mark(".").totals()) == 3


def test_the_totals_tell_hints_and_guesses_from_a_clean_solution():
    week = Homework("week 2", ["easy", "easy"])
    clean, hinted, guessed = (week.widget(name) for name in "abc")
    hinted.hint()
    guessed.play(next(m for m in guessed.position.legal_moves() if m.card))
    guessed.try_again()
    for widget in (clean, hinted, guessed):
        widget.play(widget.puzzles[0].solution)
    hinted.index = 1
    hinted.hint()
    totals = [(each["right"], each["hints"], each["attempts"]) for each in week.mark(".").totals()]
    assert totals == [(1, 0, 1), (1, 1, 1), (1, 0, 2)]
