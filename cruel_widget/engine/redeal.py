"""The redeal: gather the piles into one packet, then cut the packet into new piles."""

from collections.abc import Sequence
from random import Random

from cruel_widget.engine.cards import Card, Pile
from cruel_widget.engine.rules import Rules


def gather(piles: Sequence[Pile], rules: Rules) -> tuple[Card, ...]:
    """The packet: pile 1, then pile 2, and so on, each read in the rules' order."""
    step = _reading_step(rules)
    return tuple([card for pile in piles for card in pile[::step]])


def cut(packet: tuple[Card, ...], rules: Rules) -> tuple[Pile, ...]:
    """The new piles. The last one may be short, and those after it are empty."""
    size, step = rules.pile_size, _reading_step(rules)
    return tuple([packet[k : k + size][::step] for k in range(0, size * rules.pile_count, size)])


def redealt(piles: tuple[Pile, ...], rules: Rules, redeals_left: int | None) -> tuple[Pile, ...]:
    """The piles after a redeal, whether or not the rules allow one just now."""
    if rules.gather == "shuffled":
        return _shuffled(piles, rules, redeals_left)
    return cut(gather(piles, rules), rules)


def _shuffled(piles: tuple[Pile, ...], rules: Rules, redeals_left: int | None) -> tuple[Pile, ...]:
    # Saved games replay this, so it must never change. A text seeds Random through SHA-512.
    draw = Random(f"{'/'.join(map(''.join, piles))};{redeals_left}").random
    packet = gather(piles, rules)
    while True:
        after = cut(tuple(sorted(packet, key=lambda _: draw())), rules)
        # Giving back the same piles would leave a game stuck with a shuffle in hand.
        if after != piles or len(packet) < 2:
            return after


def _reading_step(rules: Rules) -> int:
    # Reading is its own inverse, so it also turns a block of the packet back into a pile.
    return -1 if rules.gather == "top-first" else 1
