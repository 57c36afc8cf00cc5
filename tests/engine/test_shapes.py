"""A pasted position is read rightly, or refused."""

import json
import re
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import Card, CruelError, Game, NotationError, Position, Rules, draw
from cruel_widget.engine.text import cleaning
from cruel_widget.game.pasted import read_pasted
from tests.reference import DATA
from tests.strategies import any_rules, scattered

pytestmark = pytest.mark.filterwarnings("ignore::cruel_widget.ReadingWarning")

CASES = json.loads((DATA / "text_cases.json").read_bytes())
NAMED_IN_A_REFUSAL = {
    "the line that is no pile": "line 5, 'Thanks,'",
    "the hearts": "the hearts",
    "that the exposed card is written last": "with its exposed card last",
}


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_the_reference_cases(case):
    if case.get("pasted_as_a_game"):
        game = read_pasted(case["text"], Rules()).game
        assert (game.deal, game.rules) == (case["deal"], Rules.parse(case.get("rules", "cruel")))
    elif cause := NAMED_IN_A_REFUSAL.get(case.get("refusal_names")):
        with pytest.raises(NotationError, match=cause):
            Position.parse(case["text"])
    elif case.get("refusal_names") == "the title":
        with pytest.raises(NotationError, match=f"line 1, {case['text'].splitlines()[0]!r}"):
            Position.parse(case["text"])
    else:
        assert Position.parse(case["text"]) == Position(case["position"], case.get("rules"))


@pytest.mark.parametrize(
    ("text", "piles", "rules"),
    [
        ("1    2\nQS   QH\nKS   KH\n     KD", "QS KS / QH KH KD", "cruel"),
        ("1 2 3\nQS QH KD\nKS KH", "QS KS / QH KH / KD", "cruel"),
        ("Stack A;Stack B;Stack C\nQS;-;KH\nKS", "QS KS / - / KH", "cruel"),
        ("Row,Pile 1,Pile 3\n1,QS,KH\n2,KS,", "QS KS / - / KH", "cruel"),
        ('"P1","P2"\n"10 of spades QS","KS"\n"JS",""', "TS QS JS / KS", "cruel"),
        ("Pile,1,2\n1,QS,KS\n2,KH", "QS KS / KH", "cruel"),
        ("Card 1,Card 2\nQS,KS\nQH,KH", "QS KS / QH KH", "cruel"),
        (",QS,KS\n,KH,", "QS KS / KH", "cruel"),
        ("QS,,KH\nKS,,", "QS KS / - / KH", "cruel"),
        ("KH;;KS", "KH / - / KS", "cruel"),
        ("KH, QH,    KS", "KH QH / KS", "cruel"),
        (" K♥  Q♥  J♥ 10♥", "KH QH JH TH", "cruel"),
        ("Baker's Dozen puzzle\nAS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS", None, "bakers-dozen"),
        ("Cruel, gathered bottom-first\nKS", "KS", "aisleriot"),
        ("Cruel homework\nRules: aisleriot\nKS", "KS", "aisleriot"),
        ("Perseverance, 1 redeal\nKS", "KS", "perseverance, 1 redeal"),
        ("Long games\nNot cruel at all\nKS", "KS", "cruel"),
        ("Game: my first try\nKS # the rules: see the handout", "KS", "cruel"),
        ("Try this:\n> > ```text\n> > Position: `KS QS`\n> > ```", "KS QS", "cruel"),
        ("Founds: S-J H-K C-K D-K\nFreecells: - -\nKS QS", "KS QS", "cruel"),
    ],
)
def test_other_forms(text, piles, rules):
    assert Position.parse(text) == Position(piles or text.splitlines()[1], rules)


def blocks(mark, gap):
    """A deal as two blocks of six columns."""
    piles = Position.deal(1).piles
    halves = (zip(*piles[start : start + 6], strict=True) for start in (0, 6))
    return gap.join("\n".join(map(mark.join, half)) for half in halves)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\nQS,QH,KD\nKS,KH", "column 3 has no header"),
        ("1,2\nQS,QH\n,KH\nKS,KD", "pile 1 has an empty cell in line 3"),
        ("1 2 3\nQS KS", "which of the columns"),
        (",KH\nQS,KS", "its rows or its columns"),
        ("| QS | QH |\n| KS | KH |", "its rows or its columns"),
        ("QS QH\nKS KH\n   KD", "as if the piles were columns"),
        ("KH   QH      KS", "part the piles with /"),
        ("KH QH     KS QS\nKD", "line 1 may be one pile or several"),
        ("Perseverance\nRules: aisleriot\nKS", "names two games"),
        ("Foundations: H-K C-K D-K S-Q\nFreecells: KS\n:", "a card in a free cell"),
        ("Foundations: C-K D-K S-Q\n: KS", "check the hearts"),
        *((blocks(mark, gap), "a row across") for mark in " ,\t" for gap in ("\n", "\n\n")),
        ("KS /\nKH\nThanks", "line 3, 'Thanks', is no pile"),
    ],
)
def test_a_doubtful_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        Position.parse(text)


def as_columns(mark, heading, edge=""):
    def write(piles):
        rows = [[heading.format(n) for n in range(1, len(piles) + 1)], *zip_longest(*piles)]
        cells = ([f"{cell or '':{8 * (mark == ' ')}}" for cell in row] for row in rows)
        return "\n".join(edge + mark.join(row) + edge for row in cells)

    return write


def each_pile(form, mark, empty="-"):
    def write(piles):
        return mark.join(form.format(n, " ".join(p) or empty) for n, p in enumerate(piles, 1))

    return write


SHAPES = [
    each_pile("{1}", " / "),
    each_pile("{1}", " |\n"),
    each_pile("Pile {0}: {1}", "\n", ""),
    each_pile("Pile {0}: {1}", "  "),
    each_pile("{0}. {1}", "\r\n"),
    each_pile(": {1}", "\n", ""),
    as_columns("\t", "Pile {}"),
    as_columns(",", "{}"),
    as_columns(";", "pile {}"),
    as_columns(" ", "{}"),
    as_columns("|", "Pile {}", "|"),
]
WRAPPINGS = [
    lambda text: text,
    lambda text: f"Homework 3\n\n{text}\n\n# the end",
    lambda text: f"```\n{text}\n```",
    lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    lambda text: f"\ufeffPosition:\n{text.lower()}",
]


@st.composite
def written(draw):
    position = draw(scattered(any_rules).filter(lambda each: each.cards_left))
    text = f"Rules: {position.rules}\n{draw(st.sampled_from(SHAPES))(position.piles)}"
    if position.rules.redeals:
        text += f"\n{position.redeals_left} redeals left"
    return position, draw(st.sampled_from(WRAPPINGS))(text)


@given(written())
def test_any_position_in_any_shape_and_wrapping_reads_back(pair):
    position, text = pair
    assert Position.parse(text) == read_pasted(text, Rules()).game.position == position


@given(written(), st.data())
def test_with_a_card_lost_or_garbled_the_rest_stays_where_it_is_written(pair, data):
    position, text = pair
    word = data.draw(st.sampled_from(list(re.finditer(r"\b[2-9TJQKA][CDHS]\b", text, re.I))))
    for other in ("  ", "ZZ", f"{word[0][0]}?", "1X"):
        with suppress(NotationError):
            read = Position.parse(text[: word.start()] + other + text[word.end() :])
            # Only a card that could be on its foundation may be left out.
            kept = [[card for card in pile if card != Card(word[0])] for pile in position.piles]
            assert other == "  "
            assert [list(pile) for pile in read.piles if pile] == [pile for pile in kept if pile]
            assert read.rules == position.rules


PIECES = (
    "KH|QH|KS|10♠|Pile 1|Pile 2|1|2|P3|-|--|:|>|```|#|Deal 2|#617|ms1|Rules:|Game:|Perseverance"
    "|bottom-first|no redeals|redeals left|Foundations:|H-Q|S-0|Freecells:|Moves:|KH-F|redeal|{"
)
noise = st.lists(
    st.sampled_from([*PIECES.split("|"), *' \n\n\n/|,,;\t\t"\0', "   "]) | st.text(max_size=2),
    max_size=16,
).map("".join)


@given(st.lists(noise, min_size=40, max_size=40))
def test_nothing_but_a_cruel_error_comes_out(texts):
    for text in texts:
        for read in (Position.parse, Game(deal=2).play, lambda t: read_pasted(t, Rules())):
            try:
                read(text)
            except CruelError as error:
                said = str(error)
                assert said == cleaning.printable(said) != ""


@pytest.mark.parametrize("title", ["Deal 2", "My win at deal #2", "Game #00002", "#2", "ms2", "2"])
def test_moves_for_another_deal_are_refused(title):
    game, move = Game(deal=2), Position.deal(2).legal_moves()[0]
    game.play(f"{title}\n{move}")
    assert game.moves == [move]
    for play in (Game(deal=1).play, Position.deal(1).play):
        with pytest.raises(CruelError, match="are for deal 2"):
            play(f"{title}\n2H-F")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Deal 2: 2H-F", "are for deal 2"),
        ("Perseverance\n2H-F", "are for the rules perseverance"),
        ("2H-F # rules: cruel", "are for the rules cruel"),
        ("reshuffle\n2H-F", "write redeal"),
        ("Deal again\n2H-F", "write redeal"),
    ],
)
def test_a_title_that_changes_what_moves_mean_is_not_dropped(text, cause):
    game = Game(deal=1, rules="aisleriot")
    with pytest.raises(CruelError, match=cause):
        game.play(text)
    game.play("Cruel homework, game 3\n2H-F")
    assert game.moves == ["2H-F"]


@pytest.mark.parametrize(
    ("text", "number"),
    [("#617", 617), ("# 00617", 617), ("MS617", 617), ("31,999", 31_999), ("Deal 32 000", 32_000)],
)
def test_deal_numbers_as_people_write_them(text, number):
    assert Game(deal=text).deal == number


@pytest.mark.parametrize(("text", "cause"), [("ms32000", "other cards"), ("3,19", "not a deal")])
def test_a_number_that_may_mean_other_cards_is_refused(text, cause):
    with pytest.raises(CruelError, match=cause):
        Game(deal=text)


def test_marks_are_read_as_people_type_them():
    deal = Position.deal(1)
    typed = draw(deal, highlight="9 of clubs, 10 ♣", arrows="9C -> TC, 2 of hearts to foundation")
    assert typed == draw(deal, highlight=["9C", "TC"], arrows=["9C-TC", "2H-F"])
    assert draw(deal, arrows={"9♣ onto 10♣": "x"}) == draw(deal, arrows={"9C-TC": "x"})


def test_a_mistaken_call_points_to_the_right_one():
    with pytest.raises(CruelError, match=re.escape("Game(deal=1)")):
        Game(1)
    with pytest.raises(TypeError, match=re.escape("Rules.parse('aisleriot')")):
        Rules("aisleriot")


def test_a_comment_cannot_steer_the_terminal():
    game = Game("KS")
    game.comment = "\x1b[2J\x07 \x9b \u202e"
    assert "# \\x1b[2J\\x07 \\x9b \\u202e\n" in repr(game)
