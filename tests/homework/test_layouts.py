"""Whole classes, as each platform delivers them."""

import unicodedata
from random import Random

import pytest

from cruel_widget import CruelError, Homework, mark_folder
from cruel_widget.cli.main import main
from tests.homework.uploads import WEEK, answers, tasks_of, unpacked, zipped

pytestmark = pytest.mark.usefixtures("tasks_made_once")

NAMES = ["Désk Öne", "Desk_3 Three", "机 四", "Desk O'Five", "Desk Six-B", ". Desk", "D. E. Sk 7 a"]
NAMES += ["Desk 2026_12_03 b", "Desk_101_2 c"]
STEMS = ["a", "week_2_40011_x", "hw_12_03_2026", "2026_12_03", "40011_hw", "v1.2", "cs_101_2_r"]
BLACKBOARD = "HW_2_desk_{id}_attempt_2026-12-01-10-15-00"
DUTCH = BLACKBOARD.replace("attempt", "poging")
SAKAI = "Week 2/{name}(desk{id})/"
# The layout, a student's file, the id, and what the platform adds for each student.
FORMS = [
    ("canvas", "{bare}_{late}{id}_9{id}{n}_{file}", "{id}", None),
    ("canvas", "{late}anon_a{id}_9{id}{n}_{file}", "a{id}", None),
    ("canvas", "{bare}{id}_question_55_9{id}{n}_{file}", "{id}", None),
    ("canvas", "team_{small}_{late}{id}_9{id}{n}_{file}", "{id}", None),
    ("moodle", "{name}_{id}_assignsubmission_file/{file}", "{id}", None),
    ("moodle", "{name}_{id}_assignsubmission_file_/a/{file}", "{id}", None),
    ("moodle", "{name}_{id}_assignsubmission_file_{file}", "{id}", None),
    ("moodle", "Participant_{id}_assignsubmission_file/{file}", "{id}", None),
    ("blackboard", BLACKBOARD + "_{file}", "desk_{id}", BLACKBOARD + ".txt"),
    ("blackboard", DUTCH + "_{file}", "desk_{id}", DUTCH + ".txt"),
    ("brightspace", "{id}-77001 - {name} - Dec 1, 2026 91{n} AM/{file}", "{id}", "index.html"),
    ("brightspace", "{id}-77001 - {name}- 15 January 2024 113{n} - {file}", "{id}", "index.html"),
    ("nbgrader", "desk.{id}/week2/{file}", "desk.{id}", "desk.{id}/week2/timestamp.txt"),
    ("plain", SAKAI + "Submission attachment(s)/{file}", "", SAKAI + "timestamp.txt"),
    ("plain", "group {group}/desk{id}/{file}", "", None),
    ("plain", "hw_12_03_2026/{id}/{file}", "", None),
]


def handed_in(rng, name, is_plain):
    """A student's files, how many answers are right, and how each flag starts."""
    typed = rng.choice([name, name.upper(), f" {name} ", unicodedata.normalize("NFD", name)])
    right, stem = rng.randint(0, 3), rng.choice(STEMS)
    good = answers(typed, right)
    choices = [
        ({".json": good}, right, []),
        ({".json.txt": good, ".ipynb": b"{}", " plot.png": b"\x89"}, right, []),
        ({".json": answers(typed, 0), "-1.json": good}, right, ["several"]),
        ({".json": good, " (1).json": good[:200]}, right, ["a damaged", "several"]),
        ({".json": good[:200]}, 0, ["a damaged"]),
        ({".ipynb": b"{}"}, 0, ["only a notebook"]),
    ]
    if not is_plain:
        typo = {".json": answers(typed, 3), "-1.json": answers(f"{name}x", 1)}
        choices.append((typo, 3, ["several", f"other typed names ({name}x)"]))
    files, right, flags = rng.choice(choices)
    return {stem + end: data for end, data in files.items()}, right, flags


def a_class(rng, size, layout, form, id, added):
    """Its files, the paths of its work, and what each student has earned."""
    top, files = rng.choice(["", "W_2_3_x/"]), {".DS_Store": b"", "marks.csv": b""}
    work, earned = [], []
    for number, name in enumerate(rng.sample(NAMES, size), 1000):
        mine, right, flags = handed_in(rng, name, layout == "plain")
        bare = "".join(filter(str.isalpha, name)).lower()
        parts = {"name": name, "bare": bare, "id": number, "small": number - 990}
        parts |= {"group": number // 3, "late": rng.choice(["", "LATE_"])}
        paths = {form.format(**parts, n=n, file=file): mine[file] for n, file in enumerate(mine)}
        work += [top + path for path in paths]
        if added:
            paths[added.format(**parts)] = f"Name: {name} (desk_{number})\r\n".encode()
        for path, data in paths.items():
            files |= {unicodedata.normalize("NFD", top + path): data, f"__MACOSX/{path}": b"\0"}
        is_typed = any(data.endswith(b"}\n") for data in mine.values())
        earned.append((id.format(**parts), number, name if is_typed else None, right, flags))
    return files, work, earned


STRAYS = {
    "desk4.json": answers("Emailed", 2),
    "key.json": answers("", 3, tasks_of("Emailed")),
    "late/desk4.json": answers("Emailed", 2)[:99],
    "late/desk4.ipynb": b"{}",
    "emailed_77_1_answers.json": answers("Emailed", 1),
    "Week 3_emailed_attempt_2026-12-01-10-15-00_a.json": answers("Emailed", 1),
    "Emailed_77_assignsubmission_file/a.json": answers("Emailed", 1),
}


@pytest.mark.parametrize(("layout", "form", "id", "added"), FORMS)
@pytest.mark.parametrize("seed", range(4))
def test_each_file_is_in_one_total_and_one_more_changes_nobody_else(
    layout, form, id, added, seed, tmp_path
):
    def scores(files, work):
        totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
        assert sorted(path for total in totals for path in total["files"]) == sorted(work)
        return {path: (t["id"], t["right"]) for t in totals for path in t["files"]}

    rng = Random(f"{seed} {form}")
    files, work, _ = a_class(rng, 3 + seed % 2, layout, form, id, added)
    before = scores(files, work)
    for name, data in STRAYS.items():
        top = "W_2_3_x/" if work[0].startswith("W_2_3_x/") and rng.random() < 0.5 else ""
        after = scores({**files, top + name: data}, [*work, top + name])
        assert {path: after[path] for path in work} == before, top + name


@pytest.mark.parametrize(("layout", "form", "id", "added"), FORMS)
@pytest.mark.parametrize("seed", range(12))
def test_everyone_has_one_row_and_no_typed_name_is_lost(layout, form, id, added, seed, tmp_path):
    rng = Random(f"{seed} {form}")
    files, _, earned = a_class(rng, rng.randint(6, 9), layout, form, id, added)
    marks = WEEK.mark(zipped(tmp_path / "a.zip", files))
    totals = marks.totals()
    assert WEEK.mark(unpacked(tmp_path / "b", files)).totals() == totals
    assert (marks.layout, len(totals)) == (layout, len(earned))
    for own_id, number, name, right, flags in earned:
        [total] = [each for each in totals if is_row_of(each, own_id, number, name)]
        assert (total["right"], total["out_of"], len(total["flags"])) == (right, 3, len(flags))
        assert all(map(str.startswith, total["flags"], flags))
        assert not name or tasks_of(total["student"]) == tasks_of(name)


def is_row_of(total, id, number, name):
    if id:
        return total["id"] == id
    if name:
        return unicodedata.normalize("NFC", total["student"]).lower() == name.lower()
    return str(number) in total["submitter"]


def rows(tmp_path, files, **options):
    marks = WEEK.mark(zipped(tmp_path / "a.zip", files), **options)
    return marks.layout, [(each["submitter"], each["id"], each["right"]) for each in marks.totals()]


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize(
    "form",
    [
        "homework_12_03_2026/Desk {n}.json",
        "week_2_4001{n}_Desk {n}.json",
        "desk{n}_101_2_redeals.json",
        "answers_1{n}_30_2026.json",
        "desk_{n}_2026_12_03.json",
        "cruel-answers-cs_10{n}_2_redeals-desk-{n}.json",
        "TA_12_assignsubmission_file/{n}.json",
    ],
)
def test_ordinary_names_are_no_platforms(form, size, tmp_path):
    files = {form.format(n=n): answers(f"Desk {n}", n) for n in range(size)}
    assert rows(tmp_path, files) == ("plain", [(f"Desk {n}", "", n) for n in range(size)])


def test_the_products_own_names_are_plain(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    homework = Homework("cs_101_2_redeals", ["easy"])
    for count, name in enumerate(["Desk 1", "Desk 2"], 1):
        homework.widget(name).close()
        assert [each["id"] for each in homework.mark(".").totals()] == [""] * count


def test_a_class_without_typed_names_is_not_one_person(tmp_path):
    files = {f"week_2_4001{n}_x.json": answers("", 1, tasks_of("a")) for n in range(3)}
    assert len(mark_folder(zipped(tmp_path / "a.zip", files), tasks_of("a")).totals()) == 3


@pytest.mark.parametrize(
    ("path", "submitter", "id"),
    [
        ("team_55_101_9000_a.json", "team_55", "101"),
        ("team_555_LATE_101_9000_a.json", "team_555", "101"),
        ("desk4_101_9000_2026_a.json", "desk4", "101"),
        ("desk4_123456_9876543_20261203_a.json", "desk4", "123456"),
        ("4_desk101_question_55_9000_a.json", "4_desk", "101"),
        (".Desk_12_assignsubmission_file/a.json", ".Desk", "12"),
        ("HW_2_desk4_attempt_2026-12-01-10-15-00_a_b.json", "desk4", "desk4"),
    ],
)
def test_one_file_alone_has_its_submitter(path, submitter, id, tmp_path):
    assert rows(tmp_path, {path: answers("Desk 4", 1)})[1] == [(submitter, id, 1)]


def test_a_folder_keeps_a_students_notebook_apart_from_others(tmp_path):
    files = {f"desk{n}/homework.ipynb": b"{}" for n in (2, 3)}
    notebooks = [("desk2", "", 0), ("desk3", "", 0)]
    assert rows(tmp_path, files)[1] == notebooks
    files |= {"desk1/homework.json": answers("Desk 1", 1), "desk1/notes/x.ipynb": b"{}"}
    assert rows(tmp_path, files)[1] == [("Desk 1", "", 1), *notebooks]


def test_a_copy_in_another_students_folder_has_its_own_row_and_a_flag(tmp_path):
    files = {f"desk{n}/a.json": answers("Desk 1", 2) for n in (1, 2)}
    files |= {"desk2/b.ipynb": b"{}", "desk3/a.json": answers("Desk 3", 1)}
    totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
    assert [(each["submitter"], each["flags"]) for each in totals] == [
        ("desk1", ["the same work as another's (desk2)"]),
        ("desk2", ["the same work as another's (desk1)"]),
        ("Desk 3", []),
    ]


def test_in_one_folder_a_notebook_goes_with_the_answers_of_its_name(tmp_path):
    files = {"in/a.json": answers("Desk 1", 1), "in/a.ipynb": b"", "in/DESK 1.ipynb": b""}
    files["in/Desk 2.ipynb"] = b""
    assert rows(tmp_path, files)[1] == [("Desk 1", "", 1), ("Desk 2", "", 0)]


def test_a_zip_that_the_teacher_has_unpacked_stays_its_submitters(tmp_path):
    files = {"a_1_11_work/hw_3_4_x.json": answers("a", 1), "b_2_12_x.json": answers("b", 2)}
    assert rows(tmp_path, files) == ("canvas", [("a", "1", 1), ("b", "2", 2)])


def test_the_layout_can_be_given(tmp_path, capsys):
    files = {"a_1_11_x.json": answers("Desk 1", 1), "by mail.json": answers("Desk 2", 2)}
    assert rows(tmp_path, files) == ("plain", [("Desk 1", "", 1), ("Desk 2", "", 2)])
    given = rows(tmp_path, files, layout="canvas")
    assert given == ("canvas", [("a", "1", 1), ("Desk 2", "", 2)])
    options = ["--homework", "week 2", "--levels", *WEEK.levels, "--totals", "--layout", "canvas"]
    main(["mark", str(tmp_path / "a.zip"), *options])
    printed = capsys.readouterr()
    assert (printed.err, printed.out.count("no id in the path")) == ("Layout: canvas\n", 1)
    for layout, cause in [("moodle", "no file's path has the form"), ("sakai", "give one of")]:
        with pytest.raises(CruelError, match=cause):
            rows(tmp_path, files, layout=layout)


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_no_mark_depends_on_how_a_name_decodes(encoding, tmp_path):
    name = "Désk".encode(encoding)
    stand_in = "x" * len(name)
    for path, typed in [("{}_12_assignsubmission_file/a.json", "Désk"), ("{}.json", "")]:
        file = zipped(
            tmp_path / "a.zip", {path.format(stand_in): answers(typed, 2, tasks_of("Désk"))}
        )
        file.write_bytes(file.read_bytes().replace(stand_in.encode(), name))
        assert [total["right"] for total in WEEK.mark(file).totals()] == [2]


@pytest.mark.parametrize("stray", ["desk4.json", "key.json"])
def test_a_stray_file_has_its_own_flagged_row_and_a_copy_keeps_its_own(stray, tmp_path):
    files = {f"desk{n}_10{n}_900{n}_a.json": answers(f"Desk {min(n, 2)}", 1) for n in (1, 2, 3)}
    totals = WEEK.mark(zipped(tmp_path / "a.zip", files | {stray: STRAYS[stray]})).totals()
    assert [total["id"] for total in totals] == ["101", "102", "103", ""]
    assert ("no id in the path" in totals[3]["flags"], totals[3]["files"]) == (True, [stray])


@pytest.mark.parametrize("suffix", ["json", "ipynb"])
def test_a_folder_of_late_work_is_nobodys_own(suffix, tmp_path):
    paths = [f"desk1.{suffix}", f"desk2.{suffix}", f"late/desk3.{suffix}"]
    files = {path: answers(path, 1) for path in paths} | {"late/desk4.ipynb": b"{}"}
    totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
    assert [total["files"] for total in totals] == [[path] for path in files]
    assert totals[3]["flags"] == ["only a notebook"]


def test_an_id_that_the_upload_does_not_settle_is_flagged(tmp_path):
    def ids(files):
        totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
        return [(total["id"], *total["flags"]) for total in totals]

    files = {f"{c}_10{n}_900{n}_2024000{n}_hw.json": answers(c, 1) for n, c in enumerate("abc")}
    assert ids(files) == [(f"10{n}", f"the id may be 900{n} instead") for n in range(3)]
    assert ids(files | {"d_103_9003_hw.json": answers("d", 1)}) == [(f"10{n}",) for n in range(4)]


def rows_of(tmp_path, files):
    totals = WEEK.mark(zipped(tmp_path / "a.zip", files)).totals()
    return {total["submitter"]: (total["right"], total["flags"]) for total in totals}


def test_in_nbgraders_layout_the_student_is_the_folder_above_the_time_stamps(tmp_path):
    files = {}
    for folder in ("desk1", "desk2", "desk3", "late/desk8", "late/desk9"):
        files[f"submitted/{folder}/week2/timestamp.txt"] = b""
        files[f"submitted/{folder}/week2/a.json"] = answers(f"Desk {folder[-1]}", 1)
    assert rows_of(tmp_path, files) == {f"desk{n}": (1, []) for n in (1, 2, 3, 8, 9)}


@pytest.mark.parametrize("inner", ["", "week2/"])
def test_a_file_joins_no_student_through_a_sibling_folder(tmp_path, inner):
    files = {f"desk{n}/{inner}a.json": answers(f"Desk {n}", 1) for n in (1, 2, 3)}
    files |= {f"late/desk9/{inner}a.json": answers("Desk 9", 2), "desk1/hw.ipynb": b"{}"}
    files |= {f"late/desk{n}/{inner}hw.ipynb": b"{}" for n in (8, 9)}
    assert rows_of(tmp_path, files) == {
        **{f"Desk {n}": (1, []) for n in (1, 2, 3)},
        "Desk 9": (2, []),
        "late/desk8": (0, ["only a notebook"]),
    }


@pytest.mark.parametrize("name", ["hw.ipynb.json", "hw.IPYNB (1).json", "hw.ipynb-1.json"])
def test_a_notebook_that_a_browser_saved_as_json_is_a_notebook(tmp_path, name):
    files = {f"one_1_11_{name}": b"{}", f"two_2_12_{name}": b"{}"}
    files["two_2_13_a.json"] = answers("Two", 1)
    assert rows_of(tmp_path, files) == {"one": (0, ["only a notebook"]), "two": (1, [])}
