import csv
import json
import re
import zipfile

import pandas as pd
import pytest

from cruel_widget import CruelError, Puzzle, PuzzleWidget, RedealQuiz, mark_folder
from cruel_widget.cli.main import main
from cruel_widget.homework.spreadsheet import as_csv
from scripts.environment import ROOT

TASKS = [Puzzle("KC KS / QH KH QS", "expose QH", within=2), Puzzle("KH QH")]


def hand_in(path, *lines, puzzles=TASKS, student=""):
    widget = PuzzleWidget(puzzles, student=student)
    for index, line in lines:
        widget.index = index
        widget.try_again()
        widget.play(line)
    path.parent.mkdir(exist_ok=True)
    widget.save(path)
    widget.close()
    return path


def test_a_class_is_marked_by_replay(tmp_path):
    hand_in(tmp_path / "a.json", (0, "QS-F redeal"), (0, "redeal"), student="Desk 1")
    hand_in(tmp_path / "b/work.json", (0, "QH-F KH-F"), puzzles=TASKS[::-1])
    hand_in(tmp_path / "c.json", (0, "QS-F"), puzzles=[Puzzle("KS QS", "home QS"), TASKS[1]])
    forged = hand_in(tmp_path / "d.json", (0, "QS-F redeal"))
    forged.write_text(forged.read_text().replace("QS-F redeal", "QH-F"))
    (tmp_path / "e.json").write_bytes(forged.read_bytes()[:99])
    (tmp_path / "f.png").write_bytes(b"\x89PNG\xff")
    for ignored in ("marks.csv", "._a.json", "homework.ipynb", "Desktop.ini", "Thumbs.db"):
        (tmp_path / ignored).touch()
    table = pd.DataFrame(mark_folder(tmp_path, TASKS).records())
    assert list(zip(table.student, table.status, table.attempts, strict=True)) == [
        ("Desk 1", "right", 2),
        ("Desk 1", "not tried", 0),
        ("b/work", "not tried", 0),
        ("b/work", "right", 1),
        ("c", "other task", 0),
        ("c", "not tried", 0),
        ("d", "wrong", 1),
        ("d", "not tried", 0),
        ("e", "damaged", 0),
        ("f", "damaged", 0),
    ]
    assert table.correct.sum() == 2
    assert "cut short" in table.reason[8]
    assert table.reason[9] == "The file holds no answers. Those are in a .json file."


def test_a_renamed_file_is_marked_and_an_archive_is_named_as_one(tmp_path):
    file = hand_in(tmp_path / "a.json.txt", (0, "redeal"))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.write(file, "a.json")
    renamed, packed = mark_folder(tmp_path, TASKS[0]).rows
    assert renamed.correct
    assert packed.reason == "The file is a zip archive: unpack it first."


def test_a_longer_limit_in_the_file_is_noticed(tmp_path):
    file = hand_in(tmp_path / "a.json", (0, "redeal"))
    file.write_text(file.read_text().replace('"within": 2', '"within": 9'))
    assert mark_folder(file, TASKS).rows[0].status == "other task"


@pytest.mark.parametrize("level", ["easy", "hardest"])
def test_a_quiz_is_marked_by_its_first_answers(tmp_path, level):
    quiz = RedealQuiz(level, count=3)
    quiz.answer(quiz.question.solution)
    quiz.next()
    right = quiz.question.solution
    quiz.answer(next((m for m in quiz.question.choices if m not in right), right[0]))
    quiz.save(file := tmp_path / "quiz.json")
    data = json.loads(file.read_bytes())
    data["tasks"][1]["attempts"].append({"given": " ".join(right), "hint": False})
    file.write_text(json.dumps(data), encoding="utf-16")
    rows = mark_folder(tmp_path, RedealQuiz(level, count=3)).rows
    assert [row.status for row in rows] == ["right", "wrong", "not tried"]


def test_no_damage_to_a_field_stops_the_marking(tmp_path):
    good = json.loads(hand_in(tmp_path / "good.json", (0, "redeal")).read_bytes())
    holders = [good, good["tasks"][0], good["tasks"][0]["attempts"][0]]
    fields = [(holder, key) for holder in holders for key in holder]
    for number, (holder, key) in enumerate(fields):
        kept = holder[key]
        for kind, value in enumerate([None, -1, 10**30, "", "\ud800", [[]], {}, True, 1.5]):
            holder[key] = value
            (tmp_path / f"{number}-{kind}.json").write_text(json.dumps(good))
        holder[key] = kept
    marks = mark_folder(tmp_path, TASKS)
    marks.save(tmp_path / "marks.csv")
    assert len(repr(marks).splitlines()) == 9 * len(fields) + 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=2), "upgrade"),
        (lambda data: data.update(score=2), "'score' is unknown"),
        (lambda data: data.update(tasks=data["tasks"] * 501), "limit is 1,000"),
        (lambda data: data.update(unfinished="redeal " * 100_001), "limit of 100,000 moves"),
    ],
)
def test_the_format_has_a_version_and_limits(tmp_path, change, cause):
    file = hand_in(tmp_path / "a.json")
    change(data := json.loads(file.read_bytes()))
    file.write_text(json.dumps(data))
    assert cause in mark_folder(file, TASKS).rows[0].reason


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(tmp_path):
    names = [
        "=1+1",
        "+A1",
        "-A1",
        "@SUM(A1)",
        "007",
        "1e5",
        "TRUE",
        'a;=1,"b"',
        "\x1b[2J",
        "Ångström",
    ]
    for number, name in enumerate(names):
        hand_in(tmp_path / f"{number}.json", student=name)
    marks = mark_folder(tmp_path, TASKS[0])
    marks.save(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        written = [row["student"] for row in csv.DictReader(file)]
    assert written == [*(f"'{name}" for name in names[:7]), names[7], "\\x1b[2J", names[9]]
    assert [row["student"] for row in marks.records()] == names
    assert "\x1b" not in repr(marks)


def test_each_student_may_have_other_tasks(tmp_path, capsys):
    for name, seed in [("Desk 1", "desk 1"), ("Desk 2", "Desk 1")]:
        puzzle = Puzzle.generate("easy", seed=seed)
        hand_in(tmp_path / f"{name}.json", (0, puzzle.solution), puzzles=puzzle, student=name)
    main(["mark", str(tmp_path), "--levels", "easy"])
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert [row["status"] for row in rows] == ["right", "other task"]
    known = {"Desk 2": TASKS[0]}
    assert [row.status for row in mark_folder(tmp_path, known.__getitem__).rows] == [
        "no tasks",
        "other task",
    ]


def test_the_command_marks_against_the_teachers_file(tmp_path, capsys):
    tasks, output = hand_in(tmp_path / "tasks.json"), tmp_path / "marks.csv"
    folder = hand_in(tmp_path / "in/a.json", (1, "QH-F KH-F")).parent
    main(["mark", str(folder), "--tasks", str(tasks), "--output", str(output)])
    assert capsys.readouterr().out == "Layout: plain\na (a.json): 1 not tried, 1 right\n"
    assert list(pd.read_csv(output).correct) == [False, True]


def test_the_commands_help_puts_the_folder_before_the_list_of_levels(capsys):
    with pytest.raises(SystemExit):
        main(["mark", "--help"])
    usage = capsys.readouterr().out
    assert usage.index("folder") < usage.index("--levels")


def test_a_mistake_of_the_teachers_is_an_error(tmp_path):
    with pytest.raises(CruelError, match="no file to mark"):
        mark_folder(tmp_path, TASKS)
    with pytest.raises(FileNotFoundError):
        mark_folder(tmp_path / "missing", TASKS)
    with pytest.raises(CruelError, match="a task is a Puzzle"):
        mark_folder(tmp_path, ["KH QH"])


def test_the_documented_file_is_marked_and_carried_on_from(tmp_path):
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    (file := tmp_path / "a.json").write_text(re.findall(r"```json\n(.*?)```", page, re.S)[1])
    assert repr(mark_folder(file, TASKS)) == "Layout: plain\nDesk 4 (a.json): 1 right, 1 not tried"
    assert PuzzleWidget(TASKS, autosave=file).position.cards_left == 1


@pytest.mark.parametrize(
    "name", ["\uff1d1+1", "Mar 5", "5-march", "$5", "5 €", "#N/A", "(5)", "3:30 PM", "1/2", "false"]
)
def test_whatever_a_spreadsheet_would_convert_is_kept_as_text(name):
    assert as_csv(["a"], [[name]]).splitlines()[1] == f'"\'{name}"'


def test_ordinary_names_and_answers_get_no_apostrophe():
    assert "'" not in as_csv(["a"], [["May"], ["Desk 4"], ["2H-F redeal"], ["4b"], ["TD 9D"], [""]])


def test_a_later_release_reads_this_format(tmp_path, monkeypatch):
    file = hand_in(tmp_path / "a.json", (0, "redeal"))
    monkeypatch.setattr("cruel_widget.homework.answers_file.VERSION", 3)
    assert mark_folder(file, TASKS).rows[0].correct
    file.write_text(file.read_text().replace('"version": 1', '"version": 0'))
    assert "no format 0" in mark_folder(file, TASKS).rows[0].reason
