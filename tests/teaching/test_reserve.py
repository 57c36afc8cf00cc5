"""The kept piles, the reserve rules, their advice, and practice on a player's mistakes."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given

from cruel_widget import (
    CruelError,
    CruelWidget,
    Position,
    autoplay,
    explain_move,
    explain_redeal,
    practice_puzzles,
    review,
    solve,
)
from cruel_widget.course.players import greedy_player, is_in_reserve, preview_player, reserve_player
from cruel_widget.engine.position import as_if_redealt
from cruel_widget.explaining.purpose import has_places
from tests.strategies import positions


@pytest.mark.parametrize(
    ("piles", "top_first", "bottom_first"),
    [
        ("KS QS JS TS / KH QH / JH", 2, 1),
        ("KS QS JS TS 9S / KH", 1, 0),
        ("KS QS JS TS / - / KH", 1, 1),
        ("- / KS", 0, 0),
        (str(Position.deal(1)), 12, 12),
    ],
)
def test_the_count_of_kept_piles(piles, top_first, bottom_first):
    counts = [explain_redeal(piles, rules).kept_piles for rules in ("cruel", "aisleriot")]
    assert counts == [top_first, bottom_first]


@given(positions)
def test_kept_piles_keep_their_exposed_cards_and_the_reserve_survives(position):
    if has_places(position):
        after, kept = as_if_redealt(position), explain_redeal(position).kept_piles
        assert [p[-1] for p in after.piles[:kept]] == [p[-1] for p in position.piles[:kept]]
        reserve = [m for m in position.legal_moves() if m.card and is_in_reserve(position, m)]
        assert set(reserve) <= set(after.legal_moves())


def test_the_player_looks_at_no_buried_card():
    game, rng = autoplay(reserve_player, 1), Random(1)
    for count, move in enumerate(game.moves):
        position = game.start.play(game.moves[:count])
        buried = [card for pile in position.piles for card in pile[:-1]]
        rng.shuffle(buried)
        other = Position([[*(buried.pop() for _ in p[:-1]), *p[-1:]] for p in position.piles])
        assert reserve_player(other, other.legal_moves()) == move


def test_advice_names_the_first_rule_that_keeps_the_win_and_better_was_names_its_move():
    seen = Counter()
    for found in (review(autoplay(greedy_player, deal)) for deal in range(1, 41)):
        if not (why := found.why):
            continue
        position, move = why.position, why.move
        four, five = (p(position, position.legal_moves()) for p in (reserve_player, preview_player))
        own = next((m for m in (four, five) if solve(position.play(m)).verdict == "winnable"), None)
        assert bool(why.advice) == bool(own)
        if own != four:
            rule = "rule 5"
        elif own == "redeal":
            rule = "rules 2 and 3"
        elif is_in_reserve(position, move) and not is_in_reserve(position, own):
            rule = "rule 1"
        else:
            rule = "build before" if own.onto and not move.onto else "furthest to the right"
        assert not own or (rule in why.advice, why.line[0], found.better[0]) == (True, own, own)
        seen[why.advice and rule] += 1
    assert (len(seen), seen[None] / seen.total() < 0.2) == (6, True)
    why = explain_move("JH / QS KS KH QH / KC", "JH-F")
    assert ("Better was J♥ onto Q♥" in why.reason, "rule 1" in why.advice) == (True, True)
    assert explain_move("KC KS / QH KH QS", "QS-F", "cruel, when-stuck").advice is None


def test_practice_mixes_mistakes_with_positions_in_which_a_redeal_loses():
    games = [autoplay(greedy_player, deal) for deal in range(20, 30)]
    puzzles = practice_puzzles(games)
    assert puzzles == practice_puzzles(iter(games))
    assert {puzzle.goal for puzzle in puzzles} == {"keep the win"}
    rights = [bool(puzzle.check("redeal")) for puzzle in puzzles]
    assert (len(set(puzzles)), sum(rights), rights in ([1, 0] * 5, sorted(rights))) == (
        10,
        5,
        False,
    )
    mistakes = {why.position for game in games if (why := review(game).why)}
    assert sum(puzzle.position in mistakes for puzzle in puzzles) >= 5
    assert sum(len(puzzle.position.legal_moves()) >= 3 for puzzle in puzzles) >= 8
    assert len(practice_puzzles(games[:4], count=1)) == 1


def test_practice_finds_a_boards_earlier_mistake_also_after_it_was_put_right():
    board = CruelWidget(autoplay(greedy_player, 2))
    found = board.review()
    board.play(found.better)
    board.new_game(1)
    assert found.why.position in [puzzle.position for puzzle in practice_puzzles(board)]
    board.close()


@pytest.mark.parametrize(
    ("games", "count", "cause"),
    [
        ([], 10, "no mistake to practise"),
        (autoplay(reserve_player, 1), 10, "no mistake to practise"),
        ("KS", 10, "needs a Game"),
        ([], 0, "count must be"),
    ],
)
def test_practice_says_why_it_has_no_puzzle(games, count, cause):
    with pytest.raises(CruelError, match=cause):
        practice_puzzles(games, count)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("TD 9D / QD JD JS TS 9S / KS QS 8D KD", "redeal"),
        ("KC JH / QS KH / QH KS / 7H KD JD 8H TH / QD QC 9H", "TH-JH"),
        # The move that wins leaves no card to move.
        ("- / KS", "KS-F"),
        # Both moves let one card move, so rule 4 builds.
        ("KS / QS", "QS-KS"),
    ],
)
def test_the_fifth_rule_takes_the_move_after_which_a_redeal_lets_most_cards_move(position, move):
    assert preview_player(Position(position), Position(position).legal_moves()) == move
