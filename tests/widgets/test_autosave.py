import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from cruel_widget import CruelError, CruelWidget, Game, Homework, Puzzle, PuzzleWidget, RedealQuiz
from cruel_widget.game import files

WIDGETS = {
    "board": (CruelWidget, ["KS"], lambda w: w.play("KS-F")),
    "puzzle": (PuzzleWidget, [Puzzle("KS QS", goal="win")], lambda w: w.play("QS-F KS-F")),
    "quiz": (RedealQuiz, [], lambda w: w.answer(w.question.solution)),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_failed_autosave_is_tried_again_with_no_further_move(make, tmp_path, monkeypatch, name):
    kind, arguments, move = WIDGETS[name]

    def refuse(_):
        raise OSError(5, "Input/output error")

    async def in_a_kernel():
        w, front = make(kind, *arguments, autosave=tmp_path / "work.json")
        before = (tmp_path / "work.json").read_bytes()
        with monkeypatch.context() as share:
            share.setattr(os, "fsync", refuse)
            move(w)
        assert "Not saved" in front.state["_snapshot"]
        while "Not saved" in front.state["_snapshot"]:
            await asyncio.sleep(0.05)
        assert (tmp_path / "work.json").read_bytes() != before

    # After a browser's tests, this thread has an event loop already.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(in_a_kernel(), 60)).result()


@pytest.mark.parametrize("other", [b"my essay", b"\xff\0"])
def test_a_game_goes_to_the_folder_once_something_else_has_the_file(board, tmp_path, other):
    w, front = board(deal=1, autosave=(file := tmp_path / "work.json"))
    file.write_bytes(other)
    w.play("2H-F")
    assert ("saved in work.json.games" in front.snapshot["saveError"], file.read_bytes()) == (
        1,
        other,
    )
    file.unlink()
    assert board(autosave=file)[0].earlier_games[0].moves == ["2H-F"]


@pytest.mark.parametrize("name", ["puzzle", "quiz"])
@pytest.mark.parametrize("other", [b"my essay", b"\xff\0"])
def test_work_goes_to_a_new_copy_once_something_else_has_the_file(make, tmp_path, name, other):
    kind, arguments, move = WIDGETS[name]
    w, front = make(kind, *arguments, autosave=tmp_path / "work.json")
    for taken in ("work.json", "work.copy-1.json"):
        (tmp_path / taken).write_bytes(other)
    move(w)
    assert "saved in work.copy-2.json" in front.snapshot["saveError"]
    assert [file.read_bytes() == other for file in sorted(tmp_path.iterdir())] == [1, 0, 1]
    _, again = make(kind, *arguments, autosave=tmp_path / "work.copy-2.json")
    for field in ("piles", "score", "solved"):
        assert again.snapshot.get(field) == front.snapshot.get(field)


@pytest.mark.parametrize("name", ["mine", "mine.v2", ".mine", "week-1.2.json"])
def test_any_name_keeps_the_earlier_games(board, tmp_path, name):
    w, front = board(deal=1, autosave=tmp_path / name)
    for deal in (2, 3, 4):
        w.play(w.position.legal_moves()[0])
        w.new_game(deal)
    assert (front.snapshot["saveError"], Game.load(tmp_path / name).deal) == (None, 4)
    assert [game.deal for game in board(autosave=tmp_path / name)[0].earlier_games] == [1, 2, 3]


@pytest.mark.parametrize("quiz", [False, True])
def test_download_and_save_keep_the_work_on_tasks_that_are_not_set(
    make, tmp_path, monkeypatch, quiz
):
    monkeypatch.chdir(tmp_path)
    whole = Homework("week 2", ["hard", "easy"], quiz=quiz)
    first, _ = make(whole.widget, "Desk 4")
    first.answer(first.question.solution) if quiz else first.play(first.puzzles[0].solution)
    [file] = tmp_path.iterdir()
    fewer, front = make(Homework("week 2", ["easy"], quiz=quiz).widget, "Desk 4")
    said = f"Hand in the file {tmp_path.name}/{file.name}. Download gives you a copy."
    assert front.snapshot["handIn"] == said
    front.send("download")
    fewer.save("saved.json")
    (tmp_path / "downloaded.json").write_text(front.progress[-1]["text"], encoding="utf-8")
    for name in ("saved.json", "downloaded.json"):
        assert whole.mark(name).totals()[0]["right"] == 1


def test_only_work_with_a_name_is_to_be_handed_in(make):
    assert make(RedealQuiz)[1].snapshot["handIn"] == ""
    assert "press Download" in make(RedealQuiz, student="Desk 4")[1].snapshot["handIn"]


def test_a_student_sees_what_to_do_and_no_traceback(tmp_path, monkeypatch):
    def shown(start):
        with pytest.raises(CruelError) as raised:
            start()
        return raised.value._render_traceback_()

    monkeypatch.chdir(tmp_path)
    week = Homework("week 2", ["easy"])
    said = ["Type your name between the quotes, and then run the cell again."]
    assert shown(lambda: week.widget("")) == said
    assert "between quotes" in shown(lambda: week.widget(4))[0]
    for start in (lambda: week.widget("Desk 4"), lambda: CruelWidget(autosave="game.json")):
        start().close()
        for file in tmp_path.iterdir():
            file.write_bytes(file.read_bytes()[:60])
        cause, advice = shown(start)
        assert ("it is cut short" in cause, "rename the file" in advice) == (True, True)


def test_a_reopened_autosave_keeps_the_order_of_bring_back(board, tmp_path):
    w, _ = board(deal=1, autosave=tmp_path / "a.json")
    rng = Random(1)
    for deal in range(2, 20):
        w.play(w.position.legal_moves()[0] if not w.game.moves else [])
        w.bring_back() if w.earlier_games and rng.random() < 0.6 else w.new_game(deal)
        again, _ = board(autosave=tmp_path / "a.json")
        assert [game.deal for game in again.earlier_games] == [
            game.deal for game in w.earlier_games
        ]


def test_two_tabs_on_one_homework_keep_all_work_in_one_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = Homework("week 2", ["easy", "easy", "hard"])
    first, second = week.widget("Desk 1"), week.widget("desk 1")
    second.index = 1
    first.play(first.puzzles[0].solution)
    first.index = 2
    first.hint()
    first.play(first.puzzles[2].solution[0])
    second.index = 0
    second.index = 1
    third = week.widget("Desk 1")
    assert (third.solved, third.position) == ((True, False, False), first.position)
    second.play(second.puzzles[1].solution)
    first.play(first.puzzles[2].solution[1:])
    [total] = week.mark(".").totals()
    assert (total["right"], total["hints"], total["attempts"], total["flags"]) == (3, 1, 3, [])


def test_a_quiz_in_a_second_tab_cannot_change_the_first_answer(make, tmp_path):
    (first, _), (second, front) = (make(RedealQuiz, autosave=tmp_path / "a.json") for _ in "ab")
    wrong = first.answer(first.question.solution[:1])
    assert (second.answer(second.question.solution), second.score) == (wrong, 0)
    assert "The first answer counts" in front.notice
    assert make(RedealQuiz, autosave=tmp_path / "a.json")[0].answers == (wrong,)


@pytest.mark.parametrize("name", WIDGETS)
def test_closing_tries_a_failed_autosave_once_more(make, tmp_path, name):
    kind, arguments, move = WIDGETS[name]
    (folder := tmp_path / "share").mkdir()
    saved, lost = (make(kind, *arguments, autosave=folder / file)[0] for file in "ab")
    before = (folder / "a").read_bytes()
    folder.rename(tmp_path / "gone")
    move(saved)
    move(lost)
    with pytest.warns(UserWarning, match="work is not saved"):
        lost.close()
    (tmp_path / "gone").rename(folder)
    saved.close()
    assert (folder / "a").read_bytes() != before


@pytest.mark.parametrize("name", WIDGETS)
def test_saving_goes_on_after_the_notebooks_folder_is_renamed(make, tmp_path, monkeypatch, name):
    kind, arguments, move = WIDGETS[name]
    (folder := tmp_path / "week").mkdir()
    monkeypatch.chdir(folder)
    w, front = make(kind, *arguments, autosave="work.json")
    # Windows refuses to rename the folder that a process is in.
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(folder.rename(tmp_path / "week 2"))
    move(w)
    _, again = make(kind, *arguments, autosave="work.json")
    assert front.snapshot["saveError"] is None
    for field in ("piles", "score", "solved"):
        assert again.snapshot.get(field) == front.snapshot.get(field)


@pytest.mark.parametrize("name", WIDGETS)
def test_a_failed_save_says_what_to_do_and_holds_up_no_click(make, tmp_path, monkeypatch, name):
    kind, arguments, move = WIDGETS[name]
    w, front = make(kind, *arguments, autosave=tmp_path / "work.json")
    with monkeypatch.context() as windows:
        windows.setattr(files, "_PAUSES", (0.01,) * 100)
        windows.setattr(files.time, "sleep", sleep := Mock())
        windows.setattr(Path, "replace", Mock(side_effect=PermissionError(13, "In use")))
        move(w)
    assert ("press Download" in front.snapshot["saveError"], sleep.call_count) == (True, 0)


@pytest.mark.parametrize("quiz", [False, True])
def test_homework_in_a_new_folder_says_that_no_work_is_there(make, tmp_path, monkeypatch, quiz):
    week = Homework("week 2", ["easy"], quiz=quiz)
    said = []
    for folder in ("course", "course/moved", "course"):
        (tmp_path / folder).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)
        w, front = make(week.widget, "Desk 4")
        said.append(front.snapshot["handIn"])
        if len(said) == 1:
            w.answer(w.question.solution) if quiz else w.play(w.position.legal_moves()[:1])
    assert ["No saved work was found there" in each for each in said] == [True, True, False]
    assert said[1].startswith("Hand in the file moved/cruel-answers-week-2-desk-4")
