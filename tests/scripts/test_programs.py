import pytest

from scripts import programs


def test_missing_programs_are_named(monkeypatch):
    monkeypatch.delenv("CRUEL_BROWSER", raising=False)
    monkeypatch.setattr(programs.shutil, "which", lambda _: None)
    monkeypatch.setattr(programs.subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(SystemExit, match="No Chromium or Chrome was found"):
        programs.ensure_browser()
    with pytest.raises(SystemExit, match=r"needs Node\.js"):
        programs.ensure_npm()


def test_a_chosen_browser_that_is_missing_is_not_replaced_silently(monkeypatch, tmp_path):
    monkeypatch.setenv("CRUEL_BROWSER", str(tmp_path / "chrome"))
    with pytest.raises(SystemExit, match="CRUEL_BROWSER is no program"):
        programs.find_browser()
