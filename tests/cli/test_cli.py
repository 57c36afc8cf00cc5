import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from unittest.mock import Mock

import pytest
from jupyter_server.services.config import ConfigManager

from cruel_widget import Position
from cruel_widget.cli import lab, reports
from cruel_widget.cli.main import main
from scripts.environment import ROOT
from tests.reference import DATA


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Gives the exit code, the output and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as end:
            return end.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


def test_the_documented_commands_print_what_is_shown(run):
    page = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    examples = re.findall(r"\$ cruel-widget (.*)\n((?:[^$`].*\n)+)", page)
    assert len(examples) == 2
    for command, output in examples:
        assert run(*shlex.split(command)) == (0, output, "")


def test_solve_takes_a_number_a_position_or_a_file(run, monkeypatch):
    position = Position.deal(1, "aisleriot")
    Path("board.txt").write_text(repr(position), encoding="utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(repr(position).encode())))
    rules = ["--rules", "aisleriot"]
    for arguments in (
        [1, *rules],
        [*str(position).split(), *rules],
        [str(position) + " " * 300, *rules],
        ["board.txt"],
        ["-"],
    ):
        found = json.loads(run("solve", *arguments, "--json", "--short")[1])
        assert (found["position"], found["rules"]) == (str(position), "aisleriot")
        assert position.play(found["moves"]).status == "won"
    saved = json.loads(run("solve", DATA / "format_1.json", "--json")[1])
    assert saved["position"] == str(Position.deal(1).play("8C-9C"))


def test_solve_plays_the_moves_after_a_position_and_says_which_rules_it_used(run):
    Path("mail.txt").write_text("> Game: Perseverance\n> KS JS QS / KH\n> KH-F\n")
    assert "(rules: perseverance)" in run("solve", "mail.txt")[1]
    assert json.loads(run("solve", "mail.txt", "--json")[1])["position"].startswith("KS JS QS / -")
    assert "(rules: aisleriot)" in run("solve", "mail.txt", "--rules", "aisleriot")[1]
    assert run("solve", "# 00369") == run("solve", "Deal 369") == run("solve", 369)
    assert "header row" in run("solve", "QS,QH\nKS,KH")[2]
    assert run("solve", "Monday\nKS QS")[2] == (
        "Read under the rules cruel, with each pile's exposed card last. "
        "Left out the title 'Monday'.\n"
    )


def test_a_lack_of_memory_is_one_line(run, monkeypatch):
    monkeypatch.setattr(reports, "solve", Mock(side_effect=MemoryError))
    assert run("solve", 1)[2].startswith("cruel-widget: there is not enough memory")


def test_a_spent_budget_names_the_option(run):
    assert "--budget 1_000" in run("solve", 1, "--budget", "1e2")[1]
    assert run("solve", 1, "--budget", "1_000")[1].startswith("winnable")


def test_survey_prints_records(run):
    rows = list(csv.DictReader(run("survey", "51-53, 369", "--csv")[1].splitlines()))
    assert [row["verdict"] for row in rows] == ["winnable", "lost", "winnable", "lost"]
    found = json.loads(run("survey", "51-53", 369, "--json")[1])
    assert found["counts"] == {"winnable": 2, "lost": 2, "unknown": 0}
    assert [record["reason"] for record in found["records"]] == [row["reason"] for row in rows]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["play"], "invalid choice"),
        (["solve", 0], "no such deal"),
        (["solve", "2H-F 9C-TC"], "lacks a position"),
        (["solve", "KH KH"], "listed twice"),
        (["solve", "gone.json"], "gone.json: No such file"),
        (["solve", DATA / "verdicts.tsv"], "cannot read"),
        (["solve", 1, "--rules", "kind"], "names no rules"),
        (["solve", 1, "--budget", "lots"], "is no number"),
        (["solve", 1, "--budget", 0], "budget must be"),
        (["survey", "9-1"], "names no deals"),
        (["survey", "1-99999999999"], "at most"),
        (["lab", DATA / "verdicts.tsv", "--copy-only"], "is a file, not a folder"),
        (["lab", "--copy-only", "--port=1"], "unrecognized"),
        (["survey", "1-2,500"], "1-2,500 may be one number or two"),
        (["solve", os.devnull], "it is empty"),
    ],
)
def test_an_error_is_one_line(run, arguments, cause):
    code, output, errors = run(*arguments)
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


@pytest.mark.parametrize("code", ["EPIPE", "EINVAL"])
def test_a_closed_pipe_is_no_error_on_any_system(code):
    program = (
        "import errno, unittest.mock, cruel_widget.cli.main as cli\n"
        f"cli.report_solution = unittest.mock.Mock(side_effect=OSError(errno.{code}, 'closed'))\n"
        "cli.main(['solve', '1'])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_installed_command_has_help_and_a_version_and_suits_any_pipe():
    command = Path(sysconfig.get_path("scripts"), "cruel-widget")
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    said = [
        subprocess.check_output([command, *arguments], env=environment).decode()
        for arguments in (["--version"], ["lab", "--help"], ["solve", "369"])
    ]
    assert re.fullmatch(r"cruel-widget \d+\.\d+\.\d+\s*", said[0])
    assert "--copy-only" in said[1]
    assert "K♠" in said[2]


def test_lab_never_copies_over_a_students_work(run):
    run("lab", "--copy-only")
    first, second, *others = sorted(Path("cruel-lessons").iterdir())
    first.write_text("my answers")
    second.unlink()
    assert "1 copied, 10 left" in run("lab", "--copy-only")[1]
    assert (first.read_text(), len(others)) == ("my answers", 9)
    assert second.read_bytes() == (ROOT / "notebooks" / second.name).read_bytes()


def test_the_folder_may_follow_copy_only(run):
    run("lab", "--copy-only", "mine")
    assert [path.name for path in Path().iterdir()] == ["mine"]


def test_a_survey_with_undecided_deals_claims_only_a_lower_bound(run):
    assert "Win rate at least 0.00%" in run("survey", "1-3", "--budget", 1)[1]


def test_lab_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr(lab, "find_spec", lambda name: None if name == "jupyterlab" else name)
    code, _, errors = run("lab")
    assert code == 2
    assert "run pip install jupyterlab, or use --copy-only" in errors
    assert list(Path().iterdir()) == []


def test_the_users_options_go_to_jupyterlab_and_replace_the_defaults(run, monkeypatch):
    commands = []
    monkeypatch.setattr(lab, "hand_over", commands.append)
    monkeypatch.setattr(lab, "find_spec", lambda name: name)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    run("lab", "--ip", "::1", "--port=9000")
    [command] = commands
    assert command[-3:] == ["--ip", "::1", "--port=9000"]
    assert not any("127.0.0.1" in argument for argument in command)
    assert f"--ServerApp.root_dir={Path('cruel-lessons').resolve()}" in command


def test_the_fewest_redeals(run):
    assert "It has 1 redeal, and no win has fewer." in run("solve", "3", "--fewest-redeals")[1]
    header, row = run("survey", "3", "--fewest-redeals", "--csv")[1].splitlines()
    assert (header[-38:], row[-8:]) == ("redeals,lower_bound,has_fewest_redeals", "1,1,True")
    assert run("solve", "3", "--fewest-redeals", "--shortest")[0] == 2


def test_the_users_own_settings_win_over_those_of_lab(run, monkeypatch, tmp_path):
    plugin = "@jupyterlab/apputils-extension:kernels-settings"
    monkeypatch.setattr(lab, "hand_over", lambda command: None)
    monkeypatch.setattr(os, "environ", {**os.environ, "JUPYTER_CONFIG_DIR": str(tmp_path / "own")})
    os.environ.pop("JUPYTER_CONFIG_PATH", None)
    # Only the settings are read, so JupyterLab itself need not be installed.
    monkeypatch.setattr(lab, "_LAB_EXTRA", [])
    assert run("lab")[0] == 0
    settings = ConfigManager(config_dir_name="labconfig")
    assert settings.get("default_setting_overrides")[plugin]["commsOverSubshells"] == "disabled"
    settings.update("default_setting_overrides", {plugin: {"commsOverSubshells": "perComm"}})
    assert settings.get("default_setting_overrides")[plugin]["commsOverSubshells"] == "perComm"
