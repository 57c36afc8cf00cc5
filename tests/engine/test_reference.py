"""The engine against records made by other programs."""

import json

import pytest

from cruel_widget import Position, Rules
from tests.reference import DATA, WORKED, table

GAMES = [json.loads(line) for line in (DATA / "pysolfc_games.jsonl").read_text().splitlines()]


def test_numbered_deals_match_pysolfc():
    recorded = {(game, int(deal)): text for game, deal, text in table("pysolfc_deals.tsv")}
    assert len(recorded) == 110 + 3 * 12
    dealt = {(game, deal): str(Position.deal(deal, game)) for game, deal in recorded}
    assert {key: text.removesuffix("; 2 redeals left") for key, text in dealt.items()} == recorded


@pytest.mark.parametrize("game", GAMES, ids=lambda game: str(game["deal"]))
def test_games_match_pysolfc(game):
    position = Position.deal(game["deal"])
    for step in game["steps"]:
        if step["move"]:
            position = position.play(step["move"])
        assert str(position) == step["position"]
        assert sorted(m for m in position.legal_moves() if m.card) == sorted(step["card_moves"])


def test_worked_example_move_by_move():
    position = Position.parse(WORKED["start"])
    for moves, expected in [
        (WORKED["first_round"], WORKED["before_redeal"]),
        ("redeal", WORKED["after_redeal"]),
        (WORKED["second_round"], WORKED["after_second_round"]),
        (WORKED["a_winning_finish"], " / ".join("-" * 12)),
    ]:
        for move in moves.split():
            assert move in position.legal_moves()
            position = position.play(move)
        assert str(position) == expected
    assert position.status == "won"


@pytest.mark.parametrize(("rules", "matches"), [("cruel", True), ("aisleriot", False)])
def test_only_top_first_exposes_the_cards_that_the_article_pictures(rules, matches):
    after = Position.parse(WORKED["before_redeal"], rules).redeal()
    exposed = " ".join(pile[-1] if pile else "-" for pile in after.piles)
    assert (exposed == WORKED["exposed_after_redeal"]) is matches


@pytest.mark.time_limit(minutes=30)
@pytest.mark.parametrize(("deal", "gather", "counts"), table("position_counts.tsv"))
def test_position_counts(deal, gather, counts, pytestconfig):
    # The deepest levels hold up to 590,000 positions each, and take minutes in all.
    most = float("inf") if pytestconfig.getoption("--all-depths") else 10_000
    expected = [count for count in map(int, counts.split()) if count <= most]
    level = {Position.deal(int(deal), Rules(gather=gather))}
    seen, found = set(level), []
    for _ in expected:
        level = {p.play(move) for p in level for move in p.legal_moves()} - seen
        seen |= level
        found.append(len(level))
    assert len(found) >= 7
    assert found == expected
