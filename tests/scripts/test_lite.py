import pytest

from scripts.lite import build_site


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for target in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(SystemExit, match="name another folder"):
            build_site(target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
