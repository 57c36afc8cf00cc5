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
    solve,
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
    front.settle()
    assert front.marks == {"redeal": "unknown"}
    front.ask("hint")
    assert (front.solver["verdict"], front.marks) == ("unknown", {"redeal": "hint"})
    assert "That is no promise" in front.notice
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


def most_home_without_a_shuffle(start):
    found = {start}
    waiting = [start]
    for position in waiting:
        fresh = {position.play(move) for move in position.legal_moves() if move.card} - found
        found |= fresh
        waiting += fresh
    return min(position.cards_left for position in found)


def follow_hints_to_the_shuffle(w, front):
    for _ in range(60):
        move = w.hint()
        assert (front.marks, "no promise" in front.notice) == ({move: "hint"}, True)
        if move == "redeal":
            return w.position
        w.play(move)
    raise AssertionError("the hints go round in a circle")


@pytest.mark.parametrize("deal", range(1, 12))
def test_hints_lead_to_the_shuffle_and_then_star_it(board, deal):
    end = follow_hints_to_the_shuffle(*board(deal=deal, rules="la-belle-lucie"))
    assert not any(move.endswith("-F") for move in end.legal_moves())


@pytest.mark.parametrize("rules", ["la-belle-lucie", "la-belle-lucie, when-stuck"])
def test_hints_before_a_shuffle_send_most_cards_home(board, rules):
    endgames = [Position.endgame(16, seed, rules) for seed in range(25)]
    gains = []
    for start in [each for each in endgames if solve(each).needs_shuffle]:
        end = follow_hints_to_the_shuffle(*board(start))
        assert end.cards_left == most_home_without_a_shuffle(start)
        gains.append(start.cards_left - end.cards_left)
    assert max(gains) > 5


def test_changing_the_rules_keeps_the_cards_or_says_why_not(board):
    w, front = board(deal=369, winnable_only=True)
    front.send("change_rules", rules="perseverance")
    assert w.deal == 369
    w.position = "KS JS QS / KH"
    for rules in ("la-belle-lucie", "aisleriot"):
        front.send("change_rules", rules=rules)
        assert w.position == Position("KS JS QS / KH", rules)
    w.position = Position.deal(1, "bakers-dozen")
    w.rules = "cruel"
    assert (w.deal is not None, "has aces in its piles" in front.notice) == (True, True)


@pytest.mark.parametrize(
    ("rules", "title"),
    [("bakers-dozen", "Baker's Dozen"), ("cruel, when-stuck", "Cruel, when stuck")],
)
def test_the_status_line_gives_a_games_title(board, rules, title):
    assert board(deal=1, rules=rules)[1].snapshot["progress"].endswith(f"cards left · {title}")


def test_no_layer_speaks_of_a_redeal_that_is_not_left(board, make):
    position = Position("KH QH JH / KS QS", "perseverance", redeals_left=0)
    _, front = board(position, show_place=True, selected_card="KS")
    assert front.snapshot["preview"]["now"]["caption"].startswith("No redeal is left")
    slow, front = make(RedealWidget, position)
    assert front.notice.startswith("No redeal is left")
    slow.step = slow.last_step
    assert "if it were allowed" in front.notice
