"""A save replaces a file in one step, or fails and loses nothing."""

import os
import re
import subprocess
import sys
import zipfile
from threading import Timer

import pytest

from cruel_widget import (
    CruelError,
    CruelWidget,
    Game,
    Position,
    RedealQuiz,
    RedealWidget,
    draw,
    mark_folder,
    save_worksheet,
)

IS_POSIX = os.name == "posix"


@pytest.fixture
def file(tmp_path):
    Game(deal=1).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def deals_in(folder):
    return {each.name: Game.load(each).deal for each in folder.iterdir()}


def refusing(*error):
    def refuse(*_, **__):
        raise OSError(*error)

    return refuse


def as_an_ordinary_user(step):
    """What a save does after a step, as a user who is not allowed to write to every file."""
    program = f"""
import os, pathlib, tempfile
from cruel_widget import Game
if os.name == "posix" and os.geteuid() == 0:
    os.setuid(65534)
with tempfile.TemporaryDirectory() as folder:
    file = pathlib.Path(folder, "game.json")
    Game(deal=1).save(file)
    {step}
    try:
        Game(deal=2).save(file)
    except PermissionError:
        print("refused")
    print(Game.load(file).deal, *os.listdir(folder))
"""
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_a_failed_save_leaves_the_old_file_whole(file, monkeypatch):
    monkeypatch.setattr(os, "fsync", refusing(28, "No space left on device"))
    with pytest.raises(OSError, match=r"No space left on device: .*game\.json"):
        Game(deal=2).save(file)
    assert deals_in(file.parent) == {"game.json": 1}


def test_a_folder_that_refuses_to_set_permissions_is_saved_to(file, monkeypatch):
    monkeypatch.setattr(os, "chmod", refusing(1, "Operation not permitted"))
    Game(deal=2).save(file)
    assert deals_in(file.parent) == {"game.json": 2}


def test_a_file_that_cannot_be_replaced_in_one_step_is_left_whole(file, monkeypatch):
    monkeypatch.setattr(os, "replace", refusing(1, "Operation not permitted"))
    with pytest.raises(PermissionError, match=r"Operation not permitted.*game"):
        Game(deal=2).save(file)
    assert deals_in(file.parent) == {"game.json": 1}


def test_a_writable_file_in_a_read_only_folder_is_left_whole():
    # On Windows a folder's read-only mark does not stop new files.
    after = ["refused", "1", "game.json"] if IS_POSIX else ["2", "game.json"]
    assert as_an_ordinary_user("file.parent.chmod(0o555)") == after


def test_a_read_only_file_is_left_alone():
    assert as_an_ordinary_user("file.chmod(0o444)") == ["refused", "1", "game.json"]


def test_a_file_that_another_program_has_open_for_a_moment_is_saved(file):
    with file.open("rb") as reader:
        Timer(0.01, reader.close).start()
        Game(deal=2).save(file)
    assert deals_in(file.parent) == {"game.json": 2}


def test_a_save_keeps_the_files_permissions(file):
    # Windows keeps only whether a file can be written.
    file.chmod(0o660)
    Game(deal=2).save(file)
    assert file.stat().st_mode & 0o777 == (0o660 if IS_POSIX else 0o666)


def test_a_save_refuses_what_is_no_ordinary_file(tmp_path):
    odd = "pipe" if IS_POSIX else "what?"
    if IS_POSIX:
        os.mkfifo(tmp_path / odd)
    for path in (f"{tmp_path}/{odd}", f"{tmp_path}/new/", f"{tmp_path}/"):
        with pytest.raises(OSError, match=re.escape(repr(path))):
            Game(deal=1).save(path)
    assert [each.is_fifo() for each in tmp_path.iterdir()] == ([True] if IS_POSIX else [])


def test_a_draft_is_as_private_as_its_file_and_a_kill_leaves_that_whole(file):
    file.chmod(0o600)
    program = "import os, cruel_widget; os.fsync = os._exit; cruel_widget.Game().save('game.json')"
    subprocess.run([sys.executable, "-c", program], cwd=file.parent)
    [draft] = file.parent.glob(".*")
    assert draft.stat().st_mode & 0o777 == (0o600 if IS_POSIX else 0o666)
    assert Game.load(file).deal == 1


def test_two_processes_can_save_one_file(file):
    program = """
import sys, cruel_widget
print(flush=True), input()
for _ in range(100):
    cruel_widget.Game(deal=2).save("game.json")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    both = [
        subprocess.Popen([sys.executable, "-c", program], cwd=file.parent, **pipes) for _ in "ab"
    ]
    for each in both:
        each.stdout.readline()
    for each in both:
        os.write(each.stdin.fileno(), b"\n")
    assert [each.communicate()[1] for each in both] == [b"", b""]
    assert deals_in(file.parent) == {"game.json": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "save",
    [
        lambda path: CruelWidget(deal=2).save_html(path),
        lambda path: RedealWidget("KS QS / KH").save_html(path),
        lambda path: RedealQuiz(count=1).save(path),
    ],
)
def test_a_game_file_is_not_replaced_by_another_kind_of_file(file, save, encoding):
    file.write_text(Game(deal=1).to_json(), encoding=encoding)
    with pytest.raises(CruelError, match="is a cruel-widget game file, which would be lost"):
        save(file)
    assert deals_in(file.parent) == {"game.json": 1}


def test_a_file_of_answers_is_not_replaced_by_a_game_a_picture_or_a_worksheet(tmp_path):
    quiz = RedealQuiz(count=1)
    for name, save in {
        "a.json": Game(deal=1).save,
        "a.svg": draw(Position.deal(1)).save,
        "a.html": lambda path: save_worksheet(quiz, path),
    }.items():
        quiz.save(tmp_path / name)
        with pytest.raises(CruelError, match="is a cruel-widget answers file"):
            save(tmp_path / name)
    assert len({each.read_bytes() for each in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize("student", ["Desk 5", ""])
def test_another_students_answers_are_not_replaced(tmp_path, student):
    RedealQuiz(count=1, student="Desk 4").save(file := tmp_path / "a.json")
    before = file.read_bytes()
    with pytest.raises(CruelError, match="holds the work of 'Desk 4'"):
        RedealQuiz(count=2, student=student).save(file)
    assert file.read_bytes() == before
    RedealQuiz(count=2, student="desk  4").save(file)
    assert file.read_bytes() != before


def test_a_save_keeps_earlier_answers_and_refuses_those_to_other_tasks(tmp_path):
    quiz = RedealQuiz(count=2, student="Desk 4")
    quiz.answer(quiz.question.solution)
    quiz.save(file := tmp_path / "a.json")
    with pytest.raises(CruelError, match="holds other tasks than these"):
        RedealQuiz(seed=2, student="Desk 4").save(file)
    RedealQuiz(count=2, student="Desk 4").save(file)
    assert mark_folder(file, quiz).totals()[0]["right"] == 1


def test_no_save_replaces_a_zip_or_a_notebook(tmp_path):
    (quiz := RedealQuiz(count=1)).save(tmp_path / "a.json")
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.write(tmp_path / "a.json", "a.json")
    (tmp_path / "lesson.ipynb").write_text('{"cells": []}')
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    for save in (mark_folder(tmp_path / "submissions.zip", quiz).save, Game().save, quiz.save):
        for name in ("submissions.zip", "lesson.ipynb"):
            with pytest.raises(CruelError, match="which would be lost"):
                save(tmp_path / name)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
