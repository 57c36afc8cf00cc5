"""The totals, flags and summary of a whole class."""

import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from cruel_widget import CruelError, Puzzle, RedealQuiz, mark_folder
from cruel_widget.homework import submissions
from tests.homework.documented import MOODLES_JOIN, STUDENTS_CELL, TEACHERS_CELL, THE_JOIN
from tests.homework.uploads import WEEK, answers, tasks_of, unpacked, zipped
from tests.tasks.test_mistakes import NAMED, PILES


def test_a_copy_counts_for_whoever_handed_it_in_and_is_flagged(tmp_path):
    files = {
        "onedesk_1_11_a.json": answers("Désk Öne", 3),
        "twodesk_2_12_a.json": answers("Désk Öne", 3),
        "threedesk_3_13_a.json": answers("Désk Öne", 3).replace("Désk Öne".encode(), b"3"),
        "fourdesk_4_14_a.json": answers("my nickname", 1),
        "fivedesk_5_text.html": b"<p>Sorry</p>",
    }
    totals = {t["id"]: t for t in WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()}
    assert [totals[id]["right"] for id in "12345"] == [3, 3, 0, 1, 0]
    assert [totals[id]["flags"] for id in "12345"] == [
        ["the same work as another's (threedesk, twodesk)"],
        [
            "the same work as another's (onedesk, threedesk)",
            "a typed name that is another's (onedesk)",
        ],
        ["other tasks than those that were set", "the same work as another's (onedesk, twodesk)"],
        [],
        ["no file of answers"],
    ]


def test_on_the_same_tasks_right_answers_alone_are_no_copy(tmp_path):
    tasks = [Puzzle("KH QH")]
    files = {f"x_{n}_1{n}_a.json": answers(name, 1, tasks) for n, name in enumerate("abb")}
    totals = mark_folder(zipped(tmp_path / "a.zip", files), tasks).totals()
    assert [len(total["flags"]) for total in totals] == [0, 1, 1]


@pytest.mark.parametrize(
    ("form", "labels"),
    [
        ("desk{0}_10{0}_900{0}_a.json", ["desk2", "desk1"]),
        ("Participant_1{0}_assignsubmission_file/a.json", ["Participant 12", "Participant 11"]),
        ("anon_aB3x{0}_900{0}_a.json", ["anon aB3x2", "anon aB3x1"]),
    ],
)
def test_an_earlier_copy_of_anothers_file_is_flagged_with_who_that_is(form, labels, tmp_path):
    files = {form.format(n): answers("Desk 4", n) for n in (1, 2)}
    totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
    flags = [[f"the same typed name as another's ({label})"] for label in labels]
    assert [total["flags"] for total in totals] == flags


def test_two_files_under_one_name_are_flagged_where_no_path_tells_them_apart(tmp_path):
    files = {"a_2026_12_1_x.json": answers("Desk 1", 1), "b.json": answers("desk  1", 2)}
    [total] = WEEK.mark(unpacked(tmp_path / "in", files)).totals()
    assert (total["id"], total["right"], total["flags"]) == (
        "",
        2,
        ["several files under one name"],
    )


def test_a_file_without_a_name_is_marked_in_any_subfolder_linked_or_not(tmp_path):
    nameless = {f"Desk {n}.json": answers("", 3, tasks_of(f"Desk {n}")) for n in (1, 2)}
    folder = unpacked(tmp_path / "in", {"group/Desk 1.json": nameless.pop("Desk 1.json")})
    if sys.platform == "win32":
        # An ordinary user cannot make a link there.
        unpacked(tmp_path / "elsewhere", nameless).rename(folder / "other")
    else:
        (folder / "linked").symlink_to(unpacked(tmp_path / "elsewhere", nameless))
        (folder / "linked/back").symlink_to(folder)
    totals = mark_folder(folder, WEEK.tasks).totals()
    assert [(t["student"], t["right"]) for t in totals] == [("Desk 1", 3), ("Desk 2", 3)]


@pytest.mark.parametrize("name", ["Desk 4 ", "Desk  4", "Desk\u30004"])
def test_a_quiz_is_marked_by_the_name_as_it_was_typed(name, tmp_path):
    quiz = RedealQuiz(seed=name, student=name, count=1, autosave=tmp_path / "a.json")
    quiz.answer(quiz.question.solution)
    [row] = mark_folder(tmp_path, lambda name: RedealQuiz(seed=name, count=1)).rows
    assert (row.student, row.status) == ("Desk 4", "right")


def test_the_summary_counts_each_mistake(tmp_path):
    for number, given in enumerate([*NAMED, "TH KS QC", "KH", "QD JH JC JD", None]):
        quiz = RedealQuiz(positions=PILES, autosave=tmp_path / f"{number}.json")
        if given:
            quiz.answer(given)
    marks = mark_folder(tmp_path, quiz)
    mistakes = {**dict.fromkeys([*NAMED.values(), "other"], 1), "counting from 1": 2}
    counts = {"task": 1, "right": 1, "wrong": 6, "not_tried": 1, "share_right": 1 / 8}
    assert marks.summary() == [{**counts, "mistakes": mistakes}]
    assert marks.rows[1].reason.startswith("Counting from 1")


def test_a_zip_past_a_limit_is_refused_before_any_file_is_read(tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {f"{n}.json": b" " * 100 for n in range(3)})
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    for limit, value, cause in [("MAX_UNPACKED", 299, "unpacks to"), ("MAX_ENTRIES", 2, "2 files")]:
        monkeypatch.setattr(submissions, limit, value)
        with pytest.raises(CruelError, match=cause):
            WEEK.mark(path)


def test_a_bad_entry_spoils_only_its_own_mark(tmp_path):
    files = {"a.json": answers("a", 1), "b.json": answers("b", 1), "c.json": b" " * 7_000_000}
    path = zipped(tmp_path / "a.zip", files)
    path.write_bytes(path.read_bytes().replace(b'"student": "b"', b'"student": "x"'))
    rows = WEEK.mark(path).rows
    assert rows[0].correct
    assert ("zip is damaged" in rows[3].reason, "limit of 6 MB" in rows[4].reason) == (True, True)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(CruelError, match="cut short"):
        WEEK.mark(path)


def test_the_documented_steps_give_a_gradebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(STUDENTS_CELL.replace('name = ""', 'name = "Desk 4"'), names)
    names["homework"].play(names["homework"].puzzles[0].solution)
    [file] = Path().glob("*.json")
    zipped("submissions.zip", {f"desk4_1004_55_{file}": file.read_bytes()})
    Path("gradebook.csv").write_text("Student,ID\nPoints Possible,\nDesk 4,1004\nDesk 5,1005\n")
    exec(TEACHERS_CELL + THE_JOIN, names)
    assert list(pd.read_csv("totals.csv").id) == [1004]
    assert list(names["grades"].right.fillna(-1)) == [-1, 1, -1]


def test_the_documented_join_for_moodle_tells_namesakes_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {f"Desk Four_12{n}_assignsubmission_file/a.json": answers("Desk 4", n) for n in (1, 2)}
    zipped("submissions.zip", files)
    rows = "".join(f"Participant 12{n},Desk Four\n" for n in (2, 3, 1))
    Path("gradebook.csv").write_text(f"Identifier,Full name\n{rows}", encoding="utf-8-sig")
    exec(TEACHERS_CELL + THE_JOIN.rpartition("grades =")[0] + MOODLES_JOIN, names := {})
    assert list(names["grades"].right.fillna(-1)) == [2, -1, 1]


def test_an_id_comes_back_from_the_csv_unless_it_is_a_formula(tmp_path):
    ids = ["z5123456", "e0123456", "t00123", "007", "1e5", "mar5", "true", "=1+1", "@x"]
    files = {f"HW_{id}_attempt_2026-12-01-10-15-00_a.json": answers(id, 1) for id in ids}
    WEEK.mark(zipped(tmp_path / "a.zip", files)).save(tmp_path / "a.csv", totals=True)
    table = pd.read_csv(tmp_path / "a.csv", dtype=str)
    assert set(table.id) == {*ids[:7], "'=1+1", "'@x"}
    assert set(table.submitter) >= set(ids[:3])
