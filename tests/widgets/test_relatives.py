from xml.etree import ElementTree

import pytest

from cruel_widget import (
    CruelError,
    Position,
    RedealQuiz,
    RedealWidget,
    compare_positions,
    compare_redeals,
    draw,
    explain_redeal,
)
from tests.reference import RELATIVES

NO_DERIVATION = [("la-belle-lucie", "is a shuffle"), ("bakers-dozen", "has no redeal")]


@pytest.mark.parametrize("rules", RELATIVES)
def test_choosing_a_game_keeps_the_deal_and_the_game_before(board, rules):
    w, front = board(deal=7)
    cruel = w.game
    front.send("change_rules", rules=rules)
    assert (w.position, w.earlier_games) == (Position.deal(7, rules), [cruel])
    assert [c["rules"] for c in front.snapshot["gameChoices"] if c["isCurrent"]] == [rules]
    w.new_game()
    assert str(w.game.rules) == rules


@pytest.mark.parametrize("rules", ["perseverance", "bakers-dozen"])
def test_following_hints_wins(board, rules):
    w, _ = board(deal=2, rules=rules)
    while move := w.hint():
        w.play(move)
    assert w.position.status == "won"


def test_two_clicks_move_a_run(board):
    w, front = board("KS QH JH / KH", rules="perseverance")
    front.tap("QH")
    assert front.notice == "The run from Q♥ can go onto K♥."
    front.tap("KH", held="QH")
    assert w.game.moves == ["QH-KH"]


def test_the_board_never_tells_what_a_shuffle_will_bring(board):
    layers = dict.fromkeys(["show_verdict", "show_move_marks", "show_preview"], True)
    w, front = board("QS KS", rules="la-belle-lucie", **layers)
    w.redeal()
    front.settle()
    assert front.solver["verdict"] == "winnable"
    w.undo()
    front.ask("hint")
    assert (front.solver["verdict"], front.marks) == ("unknown", {"redeal": "unknown"})
    assert front.notice.startswith("No line wins without a shuffle")
    assert front.snapshot["preview"]["now"]["piles"] == []


def test_edits_and_pastes_keep_the_redeals_left(board):
    w, front = board(deal=1, rules="la-belle-lucie")
    w.redeal()
    front.send("edit")
    front.send("lower", suit="H")
    assert front.notice == "That foundation is empty."
    for way, height in [("raise", 1), ("lower", 0)]:
        front.send(way, suit="H")
        assert (w.position.foundations["H"], w.position.redeals_left) == (height, 1)
    front.send("done")
    front.send("export", what="position")
    for text in (front.progress[-1]["text"], repr(w.game)):
        other, its_front = board(deal=1)
        its_front.send("paste", text=text)
        assert other.position == w.position


def test_perseverances_redeal_is_explained(board):
    w, front = board("KS QS JS / KD TS / QH JH / KH", rules="perseverance", show_what_if=True)
    assert explain_redeal(w).after == w.position.redeal()
    assert explain_redeal(w).packet == explain_redeal(w, "cruel").packet
    assert len(RedealQuiz("hard", rules="perseverance").questions) == 5
    w.position = "QH JH / KS QS / KH"
    [run] = [each for each in front.snapshot["preview"]["ifMoved"] if each["move"]["onto"]]
    assert "the 2 cards from Q♠ to K♠ come 2 places earlier" in run["caption"]


@pytest.mark.parametrize(("rules", "said"), NO_DERIVATION)
def test_every_tool_says_why_there_is_no_derivation(board, make, rules, said):
    position = Position.deal(1, rules)
    for tool in (explain_redeal, compare_redeals, lambda p: RedealQuiz(rules=p.rules)):
        with pytest.raises(CruelError, match=said):
            tool(position)
    w, front = board(deal=1, show_place=True)
    slow, its_front = make(RedealWidget, w, step=5)
    w.new_game(1, rules)
    w.selected_pile = 0
    assert said in its_front.notice
    assert said in front.snapshot["preview"]["now"]["caption"]
    assert (slow.position, slow.last_step) == (position, 0)
    w.bring_back()
    assert slow.last_step > 0


@pytest.mark.parametrize("rules", RELATIVES)
def test_a_picture_shows_each_card_once(rules):
    position = Position.deal(1, rules)

    def cards(picture):
        return [
            e.get("data-card")
            for e in ElementTree.fromstring(picture.svg).iter()
            if e.get("data-card")
        ]

    assert len(cards(draw(position, arrows="KS-F"))) == len(set(cards(draw(position)))) == 52
    assert len(cards(compare_positions(Position.deal(1), position))) == 104
    assert int(ElementTree.fromstring(draw(position).svg).get("width")) <= 800
