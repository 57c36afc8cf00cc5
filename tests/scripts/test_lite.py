import pytest

from scripts.lite import build_site, course_files


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for target in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(SystemExit, match="name another folder"):
            build_site(target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_teachers_files_go_on_the_site_but_for_hidden_ones_and_the_site_itself(tmp_path):
    names = ["b.ipynb", "A 1.ipynb", "0/z.ipynb", "data.csv", ".env", ".git/x", "site/old.ipynb"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    files = course_files(tmp_path, tmp_path / "site")
    assert [file.as_posix() for file in files] == ["A 1.ipynb", "b.ipynb", "0/z.ipynb", "data.csv"]
    with pytest.raises(SystemExit, match="would replace"):
        course_files(tmp_path / "0", tmp_path)
    with pytest.raises(SystemExit, match="no folder with a notebook"):
        course_files(tmp_path / "missing", tmp_path / "site")
    (tmp_path / "Week #1.ipynb").touch()
    with pytest.raises(SystemExit, match="rename Week #1"):
        course_files(tmp_path, tmp_path / "site")
