import re
from collections import Counter

import pytest

from cruel_widget import Game, Position, review, solve
from cruel_widget.solver.reach import can_only_circle
from tests.solver.exhaustive import beyond, game_graph, small_positions, winnable_from

ORDERED = [
    "perseverance",
    "perseverance, bottom-first, when-stuck",
    "perseverance, unlimited redeals",
    "cruel, 1 redeal",
    "la-belle-lucie, no redeals",
    "la-belle-lucie, top-first, unlimited redeals",
    "bakers-dozen",
    "bakers-dozen, runs",
    "bakers-dozen, 1 redeal",
]


def starts(rules):
    # These rules make far larger games of as many cards.
    is_vast = rules in ("bakers-dozen, 1 redeal", "la-belle-lucie, top-first, unlimited redeals")
    return small_positions(rules, 30, cards=8 if is_vast else 11)


@pytest.mark.parametrize("rules", ORDERED)
def test_verdicts_and_reasons_agree_with_exhaustive_search(rules):
    verdicts = Counter()
    for start in starts(rules):
        for position in list(game_graph(start))[:200:5]:
            found = solve(position)
            verdicts[found.verdict] += 1
            assert found.verdict == ("winnable" if position in winnable_from(start) else "lost")
            if found.verdict == "winnable":
                assert position.play(solve(position, short=True).moves).status == "won"
            else:
                ahead = beyond(position, start)
                if re.search("reach its foundation|No card can move", found.reason):
                    assert all(p.pile_of(c) is not None for p in ahead for c in found.cards)
                is_barren = all(each.cards_left == position.cards_left for each in ahead)
                assert can_only_circle(position) == (is_barren and len(ahead) > 1)
    assert min(verdicts["winnable"], verdicts["lost"]) >= 10


def test_no_shuffle_is_looked_through_and_none_left_is_called_lost():
    verdicts = Counter()
    for start in small_positions("la-belle-lucie", 40):
        unaided = Position(start.piles, start.rules, redeals_left=0)
        found = solve(start)
        verdicts[found.verdict] += 1
        assert found.verdict == ("winnable" if unaided in winnable_from(unaided) else "unknown")
        assert found.needs_shuffle == (found.verdict == "unknown")
        assert "redeal" not in found.moves
        assert not can_only_circle(start)
    assert min(verdicts["winnable"], verdicts["unknown"]) >= 5


def test_a_run_wins_what_single_cards_cannot():
    text = "TS QS JS / KS"
    assert solve(text, "perseverance, no redeals").moves[0] == "QS-KS"
    assert solve(text, "cruel, no redeals").verdict == "lost"


@pytest.mark.parametrize("rules", ["perseverance", "bakers-dozen"])
def test_whole_deals_are_won_with_short_lines(rules):
    for deal in (1, 2, 6):
        start = Position.deal(deal, rules)
        long, short = solve(start), solve(start, short=True)
        assert start.play(short.moves).status == "won"
        assert len(short.moves) <= len(long.moves)


def test_a_king_in_the_way_is_named():
    found = solve("QS KH KS / QH", "bakers-dozen")
    assert found.cards == ["KS", "QS"]
    assert found.reason.startswith("K♠ covers Q♠ in pile 1.")
    assert "redeal" not in found.reason + solve("QS KS", "bakers-dozen").reason


def test_a_review_finds_the_last_win_even_after_a_shuffle():
    game = Game(deal=1, rules="la-belle-lucie")
    game.play("redeal redeal")
    assert review(game).reason == (
        "From the start, any win needed a lucky shuffle. After move 2 there was no win."
    )
    # Only the first shuffle makes this one winnable, and the second throws that away.
    game = Game("QS KS", rules="la-belle-lucie")
    game.play("redeal redeal")
    found = review(game)
    assert (found.finding, found.index, found.better) == ("mistake", 1, ["QS-F", "KS-F"])
