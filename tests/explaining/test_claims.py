"""Every claim of an explanation, held against exhaustive search."""

from collections import Counter
from itertools import product
from xml.etree import ElementTree

import pytest

from cruel_widget import (
    CruelError,
    Position,
    Rules,
    autoplay,
    draw,
    explain_move,
    position_graph,
    review,
    solve,
)
from cruel_widget.course.players import greedy_player, random_player, reserve_player
from cruel_widget.solver import never_exposed
from cruel_widget.solver.budget import finish
from tests.explaining.claims import check_words, tops
from tests.solver.exhaustive import beyond, game_graph, small_positions, winnable_from
from tests.solver.test_shortest import FIELDS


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
        assert why.cause is None or why.verdict == "lost"
        check_words(why, seen)
        if why.card is None:
            assert why.line == []
            continue
        assert (why.line[-1].card, position.play(why.line) in winnable) == (why.card, True)
        assert (why.line[0] == move) == (why.verdict == "winnable")
        if why.verdict == "lost":
            assert all(p.pile_of(why.card) is not None for p in beyond(after, start))
            assert all(why.card not in tops(p) for p in beyond(after, start))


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


@pytest.mark.parametrize("player", [greedy_player, random_player, reserve_player])
def test_real_mistakes(player):
    seen = Counter()
    reviews = [review(autoplay(player, deal), budget=50_000) for deal in range(1, 21)]
    for found in (each for each in reviews if each.finding == "mistake"):
        why = found.why
        assert found.better[: len(why.line)] == why.line != []
        assert why.position.play(found.better).status == "won"
        assert solve(why.position.play(why.move)).verdict == why.verdict == "lost"
        check_words(why, seen)
        seen[why.cause] += 1
    assert (seen[None], seen["dead end"] > 0, seen["trap"] > 0) == (0, True, True)


def test_a_dead_end_is_told_in_lesson_1s_words_and_has_a_picture_of_both_redeals():
    why = review(autoplay(greedy_player, 2)).why
    assert (why.move, why.card, why.line) == ("6H-7H", "3S", ["redeal", "3S-F"])
    assert (why.cause, why.ending) == ("dead end", [])
    assert why.effect == (
        "A redeal would expose 3♠, which can go home, "
        "but this move puts one more card ahead of it. Then no card can move, however you redeal."
    )
    assert repr(picture := draw(why)) == "3♠ is exposed without the move, and buried after it."
    assert why._repr_html_() == f"<p>{why.reason}</p>{picture._repr_html_()}"


def test_a_move_and_a_graph_each_have_a_picture_to_save(tmp_path):
    position = Position("KC KS / QH KH QS")
    subjects = [explain_move(position, "redeal"), explain_move(position, "QS-F")]
    for subject in [*subjects, position_graph(position)]:
        draw(subject, caption="a <b>", size="large").save(file := tmp_path / "a.svg")
        assert "a <b>" in "".join(ElementTree.parse(file).getroot().itertext())
        assert draw(subject).svg not in (draw(position).svg, draw(position, compact=True).svg)
        with pytest.raises(CruelError, match="no cards to mark"):
            draw(subject, highlight="KC")
    assert file.read_text(encoding="utf-8").count("data-node") == len(position_graph(position))


@pytest.mark.parametrize(
    ("player", "deal", "cause", "said"),
    [
        (greedy_player, 114, "dead end", "but this move leaves one card fewer ahead of K♣"),
        (reserve_player, 1018, "dead end", "you are stuck after at most 5 more card moves"),
        (
            greedy_player,
            120,
            "trap",
            "6♦ could go onto 7♦, and so help a later redeal to expose Q♥",
        ),
        # The better line first misses the moved card itself, and only then 6♠.
        (reserve_player, 28432, "trap", "would expose 6♠, which could help to get 9♠ off 10♠"),
        # The better line's move lacks both of its cards, and only J♠ was shifted out of reach.
        (random_player, 500238, "trap", "would expose J♠, which can later go home"),
    ],
)
def test_a_reason_says_what_the_move_changed(player, deal, cause, said):
    why = review(autoplay(player, deal)).why
    assert (why.cause, said in why.effect) == (cause, True)
    check_words(why, Counter())


def test_a_foundation_is_never_ready_only_while_the_card_is_exposed():
    piles = "KH 7C JH / KC 5H 4H QH / 9C KS 8C QC / 8D 7D JC TC / QD JD TD 9D / 9H 8H 7H 6H"
    why = explain_move(f"{piles} / QS TH 4D KD / 6D 5D", "JH-QH")
    assert "its foundation is never ready while J♥ is exposed" in why.effect


def test_a_trap_names_the_card_on_it_and_why_nothing_parts_them():
    why = review(autoplay(greedy_player, 38)).why
    assert (why.cause, why.ending, why.effect) == (
        "trap",
        [],
        "After 8 other moves, a redeal would expose 10♣, which can later go home, but this move "
        "leaves one card fewer ahead of it. "
        "Then 10♣ is trapped under K♣ in pile 2, the first pile with cards. K♣ can never "
        "leave: a king goes on no other card, and it cannot go home before 10♣. No redeal parts "
        "them: a redeal keeps the first pile's top four cards together.",
    )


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
