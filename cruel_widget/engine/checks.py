"""The checks that make a list of piles a position."""

from collections.abc import Iterable
from itertools import islice

from cruel_widget.engine.cards import ACE, KING, SUIT_NAMES, SUITS, Card, Pile, card_of
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.notation import EMPTY_PILE, read_notation
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import printable, words_of
from cruel_widget.engine.text.pile import PileText
from cruel_widget.engine.text.position import MAX_CHARACTERS, PositionText, part_into_piles
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted

_WORDS_FOR_EMPTY = {EMPTY_PILE, "empty", "(empty)"}
_NAME_THE_RULES = "for another game, name its rules"


def check_position(
    parts: PositionText, rules: Rules | str | None, redeals_left: int | None
) -> tuple[tuple[Pile, ...], Rules, int | None]:
    """Check the piles, and give them with the rules and the redeals left.

    Given no rules or no count of redeals, it takes those in the text, or else the defaults.
    """
    written, left, named, foundations, _ = parts
    if None not in (left, redeals_left) and left != redeals_left:
        raise NotationError(f"redeals_left is {redeals_left!r}, but the text says {left}")
    redeals_left = left if redeals_left is None else redeals_left
    rules = (named or Rules()) if rules is None else Rules.parse(rules)
    piles: list[Pile] = [()] * rules.pile_count
    where: dict[Card, str] = {}
    for number, pile in _numbered(written, rules).items():
        place = f"pile {number}{_on_line(pile)}"
        piles[number - 1] = _read_pile(pile.words, place)
        _note_cards(piles[number - 1], place, where, rules)
    _check_suits(where)
    if foundations:
        _check_foundations(foundations, where, rules)
    return tuple(piles), rules, _checked_redeals(redeals_left, rules)


def parts_of(source: str | Iterable[Iterable[str]]) -> PositionText:
    """Find the piles in the clean notation, in text as people type it, or in lists of cards."""
    if isinstance(source, str):
        clean = read_notation(source) if len(source) <= MAX_CHARACTERS else None
        if clean is None:
            return part_into_piles(source)
        return PositionText([PileText(words) for words in clean[0]], clean[1])
    if isinstance(source, Iterable) and not isinstance(source, bytes):
        return PositionText([_listed_pile(*pile) for pile in enumerate(islice(source, 99), 1)])
    raise NotationError(
        f"cannot read piles from a value of type {type(source).__name__}: write them as in "
        "'KH QH / QS KS', or ask for a numbered deal with Position.deal(1)"
    )


def _checked_redeals(left: int | None, rules: Rules) -> int | None:
    if left is None:
        return rules.redeals
    if rules.redeals is None:
        raise NotationError(
            f"the redeals left are counted, but {rules} sets no limit to them: {_NAME_THE_RULES}"
        )
    if not is_whole(left, 0, rules.redeals):
        raise NotationError(
            f"there cannot be {left!r} redeals left: {rules} has {counted(rules.redeals, 'redeal')}"
        )
    return int(left)


def _listed_pile(number: int, source: Iterable[str]) -> PileText:
    if isinstance(source, str):
        return PileText(words_of(source))
    if not isinstance(source, Iterable):
        raise NotationError(f"pile {number} is {source!r}, which is not a list of cards")
    return PileText(list(islice(source, 99)) or [EMPTY_PILE])


def _on_line(pile: PileText) -> str:
    return f" (line {pile.line})" if pile.line else ""


def _numbered(piles: list[PileText], rules: Rules) -> dict[int, PileText]:
    most, numbered = rules.pile_count, dict[int, PileText]()
    for count, pile in enumerate(piles, 1):
        number, line = count if pile.label is None else pile.label, _on_line(pile)
        if (pile.label is None) != (piles[0].label is None):
            _read_pile(pile.words, f"pile {number}{line}")
            raise NotationError(f"pile {number}{line}: give every pile a number, or none")
        if not 1 <= number <= most:
            extra = (
                f"there are {len(piles)} piles"
                if len(piles) > most
                else f"there is a pile {number}"
            )
            held = printable(" ".join(map(str, pile.words[:4])))[:60]
            holding = f"pile {number}{line} holds {held}"
            raise NotationError(f"{extra}, but the game has {most}: {holding} ({_NAME_THE_RULES})")
        if number in numbered:
            raise NotationError(f"pile {number}{line} is listed twice")
        numbered[number] = pile
    return numbered


def _read_pile(words: list[str], place: str) -> Pile:
    if not words:
        raise NotationError(f"{place} is blank: write {EMPTY_PILE} for an empty pile")
    if len(words) == 1 and str(words[0]).lower() in _WORDS_FOR_EMPTY:
        return ()
    try:
        return tuple(Card(word) for word in words[:99])
    except NotationError as error:
        raise NotationError(f"in {place}, {error}") from None


def _note_cards(pile: Pile, place: str, where: dict[Card, str], rules: Rules) -> None:
    for card in pile:
        if card.rank < rules.lowest_rank:
            raise NotationError(
                f"{card.label} is in {place}, but the aces start on the foundations "
                f"({_NAME_THE_RULES})"
            )
        if card in where:
            places = place if where[card] == place else f"{where[card]} and in {place}"
            raise NotationError(f"{card.label} is listed twice: in {places}")
        where[card] = place


def _check_suits(where: dict[Card, str]) -> None:
    for suit in SUITS:
        for rank in range(ACE, KING):
            card, higher = card_of(rank, suit), card_of(rank + 1, suit)
            if card in where and higher not in where:
                raise NotationError(
                    f"{higher.label} is missing: it cannot be on its foundation "
                    f"while {card.label} is in {where[card]}"
                )


def _check_foundations(written: PileText, where: dict[Card, str], rules: Rules) -> None:
    place = f"the foundations{_on_line(written)}"
    empty = [word for word in written.words if word.upper() in {f"0{suit}" for suit in SUITS}]
    words = [word for word in written.words if word not in empty] if empty else written.words
    cards = _read_pile([EMPTY_PILE] if empty and not words else words, place)
    tops = {word[1].upper(): rules.lowest_rank - 1 for word in empty}
    tops |= {card.suit: card.rank for card in sorted(cards, key=lambda card: card.rank)}
    for suit, rank in tops.items():
        if rank and (top := card_of(rank, suit)) in where:
            raise NotationError(f"{top.label} is listed twice: in {where[top]} and in {place}")
        if rank < KING and (due := card_of(rank + 1, suit)) not in where:
            raise NotationError(
                f"{due.label} is missing: it is in no pile, nor in {place}, "
                f"so check the {SUIT_NAMES[suit]}"
            )
