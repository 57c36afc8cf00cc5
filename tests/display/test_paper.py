"""What a teacher or a student takes away on paper."""

import re
from xml.etree import ElementTree

import pytest

from cruel_widget import (
    CruelError,
    CruelWidget,
    Position,
    Puzzle,
    RedealWidget,
    compare_players,
    draw,
    explain_redeal,
    save_worksheet,
    solve,
)
from cruel_widget.course.players import greedy_player
from cruel_widget.engine.words import short_label


def key_of(puzzle, folder):
    return save_worksheet(puzzle, folder / "sheet.html")[1].read_text(encoding="utf-8")


def right_lines(puzzle, line=()):
    if line and puzzle.check(line):
        yield line
    elif len(line) < puzzle.within:
        for move in puzzle.position.play(line).legal_moves():
            yield from right_lines(puzzle, (*line, move))


@pytest.mark.parametrize("seed", [1, 9])
def test_the_key_lists_every_right_line(seed, tmp_path):
    puzzle = Puzzle.generate("hard", seed)
    lines = {", ".join(map(short_label, line)) for line in right_lines(puzzle)}
    key = key_of(puzzle, tmp_path)
    assert (set(re.findall(r"<b>([^<]*)</b> \(", key)), "Other lines" in key) == (lines, False)
    assert (len(lines) > 1) == (seed == 9)


def test_the_key_says_if_there_are_others_and_which_redeal_it_counts(tmp_path):
    assert "Other lines that reach the goal" in key_of(Puzzle("KH / KS"), tmp_path)
    puzzles = (Puzzle.generate("hard", seed) for seed in range(1, 41))
    twice = next(each for each in puzzles if each.solution.count("redeal") == 2)
    assert "Before the last redeal" in key_of(twice, tmp_path)


def still_of(widget, folder):
    widget.save_html(folder / "page.html")
    return re.search("<figure>.*</figure>", (folder / "page.html").read_text("utf-8"), re.S)[0]


def test_a_still_picture_has_the_start_and_hides_what_the_board_hides(tmp_path):
    board = CruelWidget(deal=1)
    board.play(solve(board).moves)
    assert f"Piles: {Position.deal(1)}" in still_of(board, tmp_path)
    whole = still_of(CruelWidget(deal=1), tmp_path)
    hidden = still_of(CruelWidget(deal=1, exposed_only=True), tmp_path)
    assert ("JD QC" in hidden, hidden.count("<use") < whole.count("<use") - 30) == (False, True)
    followed = still_of(RedealWidget("KH QH / KS", selected_card="KH"), tmp_path)
    assert followed.count('stroke-dasharray="9 5"') == 2


def test_a_cards_way_runs_clear_of_the_headings():
    svg = draw(explain_redeal(Position.deal(1)), arrows="2H", compact=True).svg
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    lefts = [float(t.get("x")) for t in texts if re.match("Before|The packet|After", t.text)]
    shafts = re.findall(r'd="M(\d+) \d+Q(\d+) \d+ (\d+) \d+" fill="none" stroke="#123c8c', svg)
    assert (len(lefts), len(shafts)) == (3, 2)
    assert max(int(x) for shaft in shafts for x in shaft) < min(lefts)


def test_a_race_is_drawn_with_its_names_as_text():
    race = compare_players({"<b> & co": greedy_player}, range(1, 21), progress=False)
    words = "".join(ElementTree.fromstring(draw(race, caption="Figure 1").svg).itertext())
    assert f"<b> & co: {race.summary()[0]['win_rate']:.1%}" in words
    assert ("Figure 1" in words, "ceiling" in words) == (True, True)
    with pytest.raises(CruelError, match="no cards"):
        draw(race, highlight="KS")
