import json
import re

import pytest

from cruel_widget import CruelError, Game, Position, RedealWidget
from cruel_widget.cli.main import main


def data(file):
    return json.loads(re.search('id="cruel-saved-page">(.*?)</script>', file.read_text("utf-8"))[1])


def long_game(moves):
    game = Game(deal=633, rules="aisleriot")
    game.play("JD-QD 2S-F 3D-4D redeal 2C-F 3C-F redeal")
    while game.move_count < moves:
        game.play(game.position.legal_moves()[0])
    return game


def test_size_grows_in_step_with_the_moves_up_to_a_limit(board, tmp_path):
    file, sizes = tmp_path / "game.html", []
    for moves in (100, 200, 400):
        board(long_game(moves), show_preview=True)[0].save_html(file)
        sizes.append(file.stat().st_size)
    assert sizes[0] < 400_000
    assert sizes[2] - sizes[1] < 2.1 * (sizes[1] - sizes[0])
    with pytest.raises(CruelError, match="at most 2,000 moves"):
        board(long_game(2_001))[0].save_html(file)
    assert file.stat().st_size == sizes[2]


def test_saving_moves_no_cursor_and_takes_the_real_game_while_editing(board, tmp_path):
    w, front = board(deal=1)
    w.play("2H-F 9C-TC")
    w.undo()
    w.editing = True
    updates = len(front.updates)
    w.save_html(tmp_path / "game.html")
    page = data(tmp_path / "game.html")
    assert (len(front.updates), len(page["nodes"])) == (updates, 3)
    here = page["nodes"][str(page["cursor"])]
    assert (Position(here["piles"]), here["forecast"]) == (Position.deal(1).play("2H-F"), None)


@pytest.mark.parametrize(
    "rules", ["cruel", "aisleriot", "la-belle-lucie", "bakers-dozen, 1 redeal"]
)
def test_a_slow_motions_page_holds_the_widgets_own_states(make, tmp_path, rules):
    slow, front = make(RedealWidget, Position.endgame(48, rules=rules))
    slow.save_html(file := tmp_path / "redeal.html")
    page = data(file)
    assert (file.stat().st_size < 400_000, len(page["stages"])) == (True, slow.last_step + 1)
    for slow.step, stage in enumerate(page["stages"]):
        assert stage.items() <= front.snapshot.items()
    for slow.selected_card, formula in page["formulas"].items():
        assert formula == front.snapshot["formula"]


def test_the_command_makes_a_page_and_never_replaces_the_game(tmp_path, capsys):
    long_game(9).save(game := tmp_path / "game.json")
    main(["html", str(game), "--preview"])
    assert capsys.readouterr().out == f"{tmp_path / 'game.html'}\n"
    assert all(node["forecast"] for node in data(tmp_path / "game.html")["nodes"].values())
    with pytest.raises(SystemExit):
        main(["html", str(game), str(game)])
    assert Game.load(game).move_count == 9


def test_a_print_marks_where_the_main_line_resumes(board, tmp_path):
    w, _ = board(deal=1)
    for line in ("2H-F 9C-TC", "8C-9C redeal"):
        w.restart()
        w.play(line)
    w.save_html(tmp_path / "page.html")
    names = re.findall("<b>(.*?)</b>", (tmp_path / "page.html").read_text(encoding="utf-8"))
    assert names[2:5] == ["Or 1. 8♣→9♣", "2. Redeal 1", "Back in the main line: 2. 9♣→10♣"]
