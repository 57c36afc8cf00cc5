"""Checks of answers that are cards, moves or numbers.

Each gives a sentence for a right answer, and raises for a wrong one. None tells the solution.
"""

from typing import Any

from cruel_widget.engine.cards import Card, read_cards
from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.position import Position, moves_for, position_of
from cruel_widget.engine.rules import MOST_REDEALS, Rules
from cruel_widget.engine.text.cleaning import plain, quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted
from cruel_widget.explaining.solution import solve
from cruel_widget.tasks.feedback import check_line, why_buried
from cruel_widget.tasks.function_checks import MistakeError
from cruel_widget.tasks.goals import Goal
from cruel_widget.teaching.arithmetic import short_count
from cruel_widget.teaching.explanation import explain_redeal

DIG = "TH QD JS / KH JD TS JH QH / KS QS / KD"
TWELVE = "KH JS QD / JC KS QH KD JH / - / QS KC / JD QC"
OTHER_TWELVE = "QS KD / JH KC JD / KS QH JC QC / KH JS QD"
IN_FOURS = "KH QS KD JC / JD KS QH JS / QD KC JH QC"
IN_CYCLES = "QS / KD JH KC JD KS / QH JC QC KH / JS QD"
BEFORE, AFTER = "QS KH JD / KS QD QH KD", "QS KH JD KS / QD QH KD"
KEPT = "KH QC QH QS / KS JD QD / TC KC JC KD / TD 9C 9D"
_LONGEST_REPEAT = 1_000


def dig(moves: Any) -> str:
    """Lesson 1: three moves that send the ten of hearts home."""
    found = check_line(Position(DIG), Goal("home TH"), 3, moves)
    if not found:
        raise MistakeError(_without_the_count(found.reason))
    return "two builds uncover 10♥, and it goes home."


def exposed(guess: Any) -> str:
    """Lesson 2: the cards that a redeal exposes."""
    cards, redeal = list(dict.fromkeys(read_cards(guess))), explain_redeal(TWELVE)
    for trace in map(redeal.trace, cards):
        if trace.new_depth:
            ahead = f"{counted(trace.place, 'card')} ahead of it in the packet"
            raise MistakeError(f"{trace.card.label} has {ahead}, so it does not begin a pack.")
    if missing := len(redeal.exposed) - len(cards):
        raise MistakeError(
            f"No card of yours is wrong, but you lack {counted(missing, 'card')}. "
            "Each pack of four exposes its first card."
        )
    return "each of those cards begins a pack."


def kept(guess: Any) -> str:
    """How to win: the exposed cards that survive a redeal."""
    cards, position = list(dict.fromkeys(read_cards(guess))), Position(KEPT)
    exposed = [pile[-1] for pile in position.piles if pile]
    right = exposed[: explain_redeal(position).kept_piles]
    for card in cards:
        if card not in exposed:
            raise MistakeError(f"{card.label} is not exposed now. Name only cards that are.")
        if card not in right:
            why = "A pile to its left does not hold four cards"
            raise MistakeError(f"{why}, so {card.label} is not in a kept pile.")
    if missing := len(right) - len(cards):
        raise MistakeError(
            f"No card of yours is wrong, but you lack {counted(missing, 'card')}. "
            "The first pile that does not hold four cards is kept too."
        )
    return "only piles of four lie to the left of those cards."


def count(numbers: Any, first_pile: int = 0) -> str:
    """Lesson 2: one card's way through a redeal. Earlier copies of it count the piles from 0."""
    what = "the new pile" if first_pile else "the index"
    if not (isinstance(numbers, tuple | list) and [*map(is_whole, numbers)] == [True] * 4):
        raise MistakeError(f"Give four whole numbers: b, d, {what} and the cards on it.")
    b, d, pile, on_it = numbers
    queen = explain_redeal(OTHER_TWELVE).trace("QH")
    if b != queen.cards_before:
        raise MistakeError(f"b is not {b}. Add up the cards in the piles to the left of Q♥'s own.")
    if d != queen.depth:
        raise MistakeError(f"b is right, but d is not {d}. Count the cards drawn lower than Q♥.")
    if pile != queen.new_pile + first_pile:
        rule = "(b + d) // 4" + " + 1" * first_pile
        raise MistakeError(
            f"b and d are right. Work out {rule} for {what}, which counts from {first_pile}."
        )
    if on_it != queen.new_depth:
        raise MistakeError("Only the last number is wrong. It is what (b + d) % 4 leaves over.")
    return f"{short_count(queen, Rules())}."


def twin(text: Any) -> str:
    """Lesson 9: two piles that have the same redeal as lesson 2's twelve cards."""
    position, wanted = position_of(text), explain_redeal(TWELVE).packet
    piles, packet = sum(map(bool, position.piles)), explain_redeal(position).packet
    if piles != 2:
        raise MistakeError(f"Your position has {counted(piles, 'pile')}, and it needs two.")
    if sorted(packet) != sorted(wanted):
        raise MistakeError("Your position does not hold the same twelve cards.")
    for place, (card, right) in enumerate(zip(packet, wanted, strict=True)):
        if card != right:
            raise MistakeError(
                f"Your packet has {card.label} at place {place}, where it needs {right.label}. "
                "Pile 1 is gathered first, from its exposed card, which is written last."
            )
    return "it has the same packet, and so the same redeal."


def one_move(moves: Any) -> str:
    """Lesson 3: a move after which the redeal exposes the ten of hearts."""
    return _steered(Position.deal(1), Card("TH"), 1, moves)


def two_moves(moves: Any) -> str:
    """Lesson 3: two moves after which the redeal exposes the king of spades."""
    return _steered(Position(IN_FOURS), Card("KS"), 2, moves)


def order(name: Any) -> str:
    """Lesson 3: the gather order that turns one position into another."""
    word = "-".join(plain(str(name)).lower().replace("_", " ").split())
    if word not in ("top-first", "bottom-first"):
        raise MistakeError(f'{quoted(name)} is no order: write "top-first" or "bottom-first".')
    redealt = Position(BEFORE, f"cruel, {word}").redeal().piles
    if redealt != Position(AFTER).piles:
        raise MistakeError(
            f"Gathered {word}, pile 1 would show {redealt[0][-1].label} afterwards. "
            "Look at what it does show."
        )
    return "a card from pile 2 has landed on pile 1."


def early_redeal(deal: Any) -> str:
    """Lesson 6: a deal that can be won only with a redeal while a card can move."""
    _check_number(deal, 1, 20)
    if deal == 14:
        raise MistakeError("Deal 14 is the example. Find another one.")
    if solve(Position.deal(deal)).verdict != "winnable":
        raise MistakeError(f"Deal {deal} is lost even if you may redeal at any time.")
    if solve(Position.deal(deal, "cruel, when-stuck")).verdict != "lost":
        raise MistakeError(f"Deal {deal} can be won even if you redeal only when stuck.")
    return f"every win of deal {deal} redeals while a card can move."


def fewest_redeals(limit: Any) -> str:
    """Lesson 8: the fewest redeals that win deal 1."""

    def is_enough(redeals: int) -> bool:
        return solve(Position.deal(1, Rules(redeals=redeals))).verdict == "winnable"

    _check_number(limit, 0, MOST_REDEALS)
    if not is_enough(limit):
        raise MistakeError(f"Deal 1 cannot be won with {counted(limit, 'redeal')}.")
    if any(map(is_enough, range(limit))):
        raise MistakeError(f"{limit} redeals are enough, but so are fewer.")
    return f"{limit} redeals are enough, and no fewer are."


def repeats(times: Any) -> str:
    """Lesson 9: how often a permutation must be applied to bring every card back."""
    _check_number(times, 1, _LONGEST_REPEAT)
    lengths = [len(cycle) for cycle in explain_redeal(IN_CYCLES).cycles]
    for length in lengths:
        if times % length:
            raise MistakeError(
                f"After {counted(times, 'step')} the cards in the cycle of {length} are not back, "
                f"since {times} % {length} = {times % length}."
            )
    if any(all(fewer % length == 0 for length in lengths) for fewer in range(1, times)):
        raise MistakeError(f"Every card is back after {times} steps, but not for the first time.")
    return f"{times} is the least number that the length of every cycle divides."


def _steered(start: Position, card: Card, wanted: int, given: Any) -> str:
    moves = moves_for(start, given)
    if REDEAL in moves:
        raise MistakeError("Give only the moves of cards. The check makes the redeal after them.")
    if len(moves) != wanted:
        asked = counted(wanted, "move")
        raise MistakeError(f"This exercise asks for {asked}, and you gave {len(moves)}.")
    redeal = explain_redeal(start.play(moves))
    if redeal.trace(card).new_depth:
        why = why_buried(redeal.after, card, is_redealt=True)
        raise MistakeError(f"After that and a redeal, {why}")
    return f"now {short_count(redeal.trace(card), start.rules)}."


def _check_number(number: Any, least: int, most: int) -> None:
    if not is_whole(number, least, most):
        raise MistakeError(f"Give a whole number from {least} to {most:,}, not {quoted(number)}.")


def _without_the_count(reason: str) -> str:
    """Lesson 1 comes before the places are taught."""
    return reason.partition(" It has place")[0]
