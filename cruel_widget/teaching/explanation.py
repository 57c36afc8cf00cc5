"""A redeal's derivation, as data."""

from __future__ import annotations

from dataclasses import dataclass, field

from cruel_widget.engine.cards import Card, Pile, runs
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, PositionLike, as_if_redealt, position_of
from cruel_widget.engine.redeal import gather
from cruel_widget.engine.rules import Rules
from cruel_widget.teaching.arithmetic import sentence
from cruel_widget.teaching.reserve import kept_piles
from cruel_widget.teaching.traces import Trace, traces


def explain_redeal(position: PositionLike, rules: Rules | str | None = None) -> Explanation:
    """Work out what a redeal does to a position, whether or not the rules allow one just now.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        rules: The rules. They default to the position's own.

    Returns:
        An `Explanation`, which shows as a diagram and a table in a notebook.

    Raises:
        CruelError: The position cannot be read, or the rules shuffle or have no redeal.

    >>> explain_redeal("KH QH JH / KS QS").newly_exposed
    [Card('KS')]
    """
    before = position_of(position, rules)
    check_explicable(before.rules)
    packet, after = gather(before.piles, before.rules), as_if_redealt(before)
    return Explanation(before, after, packet, traces(before.piles, packet, after.piles))


def why_inexplicable(rules: Rules) -> str | None:
    """Why these rules have no redeal to derive, or None if they have."""
    if rules.redeals == 0:
        return "This game has no redeal, so there is none to explain."
    if rules.gather == "shuffled":
        return "This game's redeal is a shuffle, so no count can tell where a card will land."
    return None


def check_explicable(rules: Rules) -> None:
    """Refuse rules that have no redeal to derive."""
    if reason := why_inexplicable(rules):
        raise CruelError(f"{rules}: {reason}")


@dataclass(frozen=True, repr=False)
class Explanation:
    """The result of `explain_redeal`.

    Attributes:
        before: The position before the redeal.
        after: The position after it.
        packet: The cards, in the order in which they are gathered.
        traces: Each card's way through the redeal, in the same order.

    >>> print(*explain_redeal("KH QH JH / KS QS").packet)
    JH QH KH QS KS
    """

    before: Position
    after: Position
    packet: tuple[Card, ...]
    traces: tuple[Trace, ...] = field(compare=False)

    def trace(self, card: Card | str) -> Trace:
        """Follow one card through the redeal.

        Args:
            card: The card, or its text.

        Returns:
            Its old pile and depth, its place in the packet, and its new pile and depth.

        Raises:
            CruelError: The card is on its foundation, or the text is no card.

        >>> explain_redeal("KH QH JH / KS QS").trace("KS").place
        4
        """
        card = Card(card)
        if card not in self.packet:
            raise CruelError(f"{card.label} is on its foundation, so the redeal does not touch it")
        return self.traces[self.packet.index(card)]

    def why(self, card: Card | str) -> str:
        """Say why a card lands where it does.

        Args:
            card: The card, or its text.

        Returns:
            A sentence with the arithmetic.

        Raises:
            CruelError: The card is on its foundation, or the text is no card.

        >>> explain_redeal("KH QH JH / KS QS").why("KS").partition(", and")[0]
        'K♠ has 3 cards in earlier piles and 1 on it, so its place is 3 + 1 = 4'
        """
        return sentence(self.trace(card), self.before.rules)

    @property
    def exposed(self) -> list[Card]:
        """The exposed cards afterwards, from left to right."""
        return [trace.card for trace in self.traces if not trace.new_depth]

    @property
    def kept_piles(self) -> int:
        """How many piles, from the left, keep their exposed card whatever lies to their right."""
        return kept_piles(self.before)

    @property
    def newly_exposed(self) -> list[Card]:
        """The buried cards that the redeal exposes."""
        return [trace.card for trace in self.traces if trace.depth and not trace.new_depth]

    @property
    def newly_buried(self) -> list[Card]:
        """The exposed cards that the redeal buries."""
        return [trace.card for trace in self.traces if trace.new_depth and not trace.depth]

    @property
    def split_runs(self) -> list[Pile]:
        """The runs, built down in suit, that a cut parts. Each is whole, highest card first."""
        built = (run for pile in self.before.piles for run in runs(pile))
        return [run for run in built if len({self.trace(card).new_pile for card in run}) > 1]

    @property
    def permutation(self) -> list[int]:
        """With the cards listed as in the notation, card `i` afterwards was `permutation[i]`."""
        listed = [card for pile in self.before.piles for card in pile]
        return [listed.index(card) for pile in self.after.piles for card in pile]

    @property
    def cycles(self) -> list[Pile]:
        """`permutation` in cycles. Each card goes to where the next one was in the listing."""
        before, after = (sum(each.piles, ()) for each in (self.before, self.after))
        replaced, cycles = dict(zip(after, before, strict=True)), []
        for card in before:
            cycle = []
            while card in replaced:
                cycle.append(card)
                card = replaced.pop(card)
            cycles += [tuple(cycle)] if cycle else []
        return cycles

    def records(self) -> list[dict[str, str | int]]:
        """List the traces, for `pandas.DataFrame` or `csv.DictWriter`.

        Returns:
            A dict for each card, in the order of the packet.

        >>> [row["place"] for row in explain_redeal("KH QH / KS").records()]
        [0, 1, 2]
        """
        return [{**vars(trace), "card": str(trace.card)} for trace in self.traces]

    def __repr__(self) -> str:
        from cruel_widget.display.report import text_report

        return text_report(self)

    def _repr_html_(self) -> str:
        from cruel_widget.display.report import html_report

        return html_report(self)
