"""Every claim of an explanation, held against exhaustive search."""

import re
from collections import Counter
from itertools import product

import pytest

from cruel_widget import (
    Card,
    Position,
    Rules,
    autoplay,
    explain_move,
    explain_redeal,
    review,
    solve,
)
from cruel_widget.course.players import greedy_player, random_player
from cruel_widget.solver import never_exposed
from cruel_widget.solver.budget import finish
from tests.solver.exhaustive import beyond, game_graph, small_positions, winnable_from
from tests.solver.test_shortest import FIELDS

CARD = r"((?:10|[2-9AJQK])[♣♦♥♠])"


def tops(position):
    return {pile[-1] for pile in position.piles if pile}


def pile_with(position, card):
    return position.piles[position.pile_of(card)]


def place(position, card):
    return explain_redeal(position).trace(card).place


def check_words(why, seen):
    """Each phrase is read back, and checked with the engine."""
    before, after, line = why.position, why.position.play(why.move), why.line
    along = [before.play(line[:n]) for n in range(len(line))]
    before_a_redeal = [p for p, move in zip(along, line, strict=True) if move == "redeal"]

    def is_exposed_at(card, number):
        return any(place(p, card) == number and card in tops(p.redeal()) for p in before_a_redeal)

    def is_first_pile(card, upper):
        pile = next(filter(None, after.piles))
        return pile[pile.index(card) + 1] == upper

    claims = {
        rf"shifts {CARD} from place (\d+) to (\d+)": lambda card, *places: (
            (place(before, card), place(after, card)) == places
        ),
        rf"{CARD} has place (\d+), so a redeal": is_exposed_at,
        rf"exposes {CARD} \(place (\d+)": is_exposed_at,
        rf"shifts {CARD} .* (\d+), where a redeal exposes": is_exposed_at,
        rf"keeps {CARD} at place (\d+)": lambda card, number: (
            place(before, card) == number and is_exposed_at(card, number)
        ),
        rf"(?:buries|leaves) {CARD} at place (\d+)": lambda card, number: (
            place(after, card) == number and card not in explain_redeal(after).exposed
        ),
        rf"{CARD} under {CARD} in the first pile": is_first_pile,
        rf"buries {CARD}": lambda card: card in tops(before) - tops(after),
        rf"\bcovers {CARD}": lambda card: why.move.card in pile_with(after, card)[1:],
        rf"uncovers {CARD}": lambda card: any(
            card not in tops(p) and card in tops(p.play(move)) and move != "redeal"
            for p, move in zip(along, line, strict=True)
        ),
        rf"{CARD} can go [^.]* now\.": lambda card: line[0].card == card,
        rf"{CARD} can never be exposed": lambda card: card == why.card,
    }
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, why.reason):
            assert holds(*(int(w) if w.isdigit() else Card(w) for w in found.groups())), why
            seen[pattern] += 1
    assert "place" not in why.reason or before.rules.gather != "shuffled"


def check_against_the_truth(start, most, seen):
    winnable = winnable_from(start)
    # The positions with a move that loses come first.
    graph = game_graph(start)
    chosen = sorted(winnable, key=lambda p: all(each in winnable for each in graph[p]))[:most]
    for position, move in ((p, move) for p in chosen for move in p.legal_moves()):
        why, after = explain_move(position, move), position.play(move)
        if why.verdict == "unknown":
            assert start.rules.gather == "shuffled"
            continue
        assert (why.verdict == "winnable") == (after in winnable)
        keeping = [each for each in position.legal_moves() if position.play(each) in winnable]
        is_only = keeping == [move] and len(position.legal_moves()) > 1
        is_said = "only move that keeps" in why.reason
        assert is_said == is_only or (start.rules.gather == "shuffled" and not is_said)
        seen[why.verdict, why.card is not None] += 1
        if why.card is None:
            assert why.line == []
            continue
        assert (why.line[-1].card, position.play(why.line) in winnable) == (why.card, True)
        assert (why.line[0] == move) == (why.verdict == "winnable")
        if why.verdict == "lost":
            assert all(p.pile_of(why.card) is not None for p in beyond(after, start))
            assert all(why.card not in tops(p) for p in beyond(after, start))
        check_words(why, seen)


@pytest.mark.parametrize(
    ("rules", "phrases"), [("cruel", 11), ("aisleriot", 11), ("cruel, when-stuck", 8)]
)
def test_small_games_of_cruel(rules, phrases):
    seen = Counter()
    for start in small_positions(rules, 60):
        check_against_the_truth(start, 6, seen)
    assert seen["lost", True] > 10 * seen["lost", False] + 10
    assert sum(isinstance(key, str) for key in seen) >= phrases


@pytest.mark.parametrize("layout", FIELDS["layout"])
def test_every_mix_of_rules(layout):
    seen = Counter()
    for values in product(*{**FIELDS, "layout": [layout]}.values()):
        rules = Rules(**dict(zip(FIELDS, values, strict=True)))
        # Endless shuffles reach too many positions to list.
        cards = 4 if (rules.gather, rules.redeals) == ("shuffled", None) else 7
        for start in small_positions(rules, 6, cards):
            check_against_the_truth(start, 3, seen)
    assert min(seen["lost", True], seen["winnable", True]) > 30


@pytest.mark.parametrize("rules", ["cruel", "aisleriot"])
def test_the_first_piles_alone_name_only_cards_that_are_never_exposed(rules):
    """With a budget of 1, the listing of positions gives up at once."""
    named = 0
    for start in small_positions(rules, 150, 12):
        cards = finish(never_exposed.never_exposed(start, 1))
        assert not any(cards & tops(position) for position in game_graph(start))
        named += bool(cards)
    assert named > 10


@pytest.mark.parametrize("player", [greedy_player, random_player])
def test_real_mistakes(player):
    seen, whys = Counter(), [review(autoplay(player, deal)) for deal in range(1, 21)]
    for found in (each for each in whys if each.finding == "mistake"):
        why = found.why
        assert found.better[: len(why.line)] == why.line != []
        assert why.position.play(found.better).status == "won"
        assert solve(why.position.play(why.move)).verdict == why.verdict == "lost"
        check_words(why, seen)
    assert seen.total() > 20


def test_the_card_that_a_foundation_waits_for_is_named():
    why = review(autoplay(greedy_player, 2)).why
    assert (why.move, why.card, why.line) == ("6H-7H", "3S", ["redeal", "3S-F"])
    assert why.reason == (
        "3♠ has place 36, so a redeal now exposes it, and it can go home. "
        "6♥ onto 7♥ shifts 3♠ from place 36 to 37, and 3♠ can never be exposed again."
    )
    assert why.reason in why._repr_html_()


@pytest.mark.parametrize(
    ("position", "move", "options", "verdict", "said"),
    [
        ("KS QS / QH KH", "QS-F", {}, "lost", "The game was lost already."),
        (Position.deal(1), "redeal", {}, "winnable", "A redeal would change nothing."),
        ("KS", "KS-F", {}, "winnable", "wins the game"),
        ("QS KS", "redeal", {"rules": "la-belle-lucie"}, "unknown", "shuffle"),
        (Position.deal(1), "2H-F", {"budget": 5}, "unknown", "budget of 5 ran out"),
    ],
)
def test_no_reason_is_invented(position, move, options, verdict, said):
    why = explain_move(position, move, **options)
    assert (why.verdict, why.card, why.line, said in why.reason) == (verdict, None, [], True)
