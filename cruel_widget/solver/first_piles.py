"""The first-piles argument: if an easier game cannot clear the first piles, the real one is lost.

The easier game follows only the cards of the first few piles. Every other card is free: it is
ready to be put on a followed card or to take one, and it never holds up a foundation.

Every real move has its image there, because the followed cards are always the front of the
packet, and a redeal places those whatever comes after them. So a real win would clear them.

It is made for Cruel's own moves, and proves nothing under the rules of its relatives.
"""

from cruel_widget.engine.cards import KING
from cruel_widget.solver.budget import Budget, Sliced, finish
from cruel_widget.solver.packed import EXPOSED, RANK, MoveGenerator, exposed, lay, lift, unflagged

_QUICK_LOOK = 2_000
_HOME = 0x40
_HOME_MARKS = bytes(range(_HOME, EXPOSED))
_LOWER_IN_SUIT = [frozenset(range(code & 0x70, code & ~EXPOSED)) for code in range(256)]


class FirstPiles:
    """The easier game on `count` piles, for `start` and for whatever play can make of it.

    It remembers its answers, as many positions share their first piles. `guard` is the game on
    fewer piles: what that cannot clear, this one follows no further.
    """

    def __init__(
        self,
        start: bytes,
        count: int,
        generator: MoveGenerator,
        budget: Budget,
        guard: "FirstPiles | None" = None,
    ) -> None:
        self._generator, self._count, self._budget, self._guard = generator, count, budget, guard
        # A card that is on its foundation at the start stays there, and so is not free.
        self._in_play = unflagged(start)
        self._is_locked = {b"": False}

    def is_locked(self, state: bytes) -> bool:
        """Whether a quick look proves that the state's first piles can never be cleared."""
        if not self._generator.has_first_piles_argument:
            return False
        followed = self._generator.first_piles(state, self._count)
        known = self._is_locked.get(followed)
        if known is None:
            # Giving up counts as not locked, which prunes nothing and so is safe.
            known = bool(finish(self.proving_locked(state, _QUICK_LOOK)))
            self._is_locked[followed] = known
        return known

    def proving_locked(self, state: bytes, limit: int) -> Sliced[bool | None]:
        """Search the easier game depth first. None if `limit` positions do not settle it."""
        start = self._generator.first_piles(state, self._count)
        is_locked, budget, guard = self._is_locked, self._budget, self._guard
        parents, stack = {start: start}, [start]
        stop = budget.spent + min(limit, budget.left)
        while stack:
            followed = stack.pop()
            if guard and guard.is_locked(followed):
                continue
            for after in self.successors(followed):
                known = is_locked.get(after)
                if known is False:
                    while followed != start:
                        is_locked[followed], followed = False, parents[followed]
                    return False
                if known is None and after not in parents:
                    parents[after] = followed
                    stack.append(after)
                    budget.spent += 1
            if budget.spent >= stop:
                return None
            yield
        is_locked.update(dict.fromkeys(parents, True))
        return True

    def successors(self, followed: bytes) -> list[bytes]:
        """The easier game's moves. Those that free a card come last, to be tried first."""
        generator, tops, cards = self._generator, exposed(followed), unflagged(followed)
        after, freed = [], []
        for card in tops:
            plain = card - EXPOSED
            if plain - 1 not in cards and plain - 1 in self._in_play:
                after.append(lay(followed, card - 1))
            if card + 1 in tops:
                after.append(lay(lift(followed, card), card))
            fits_a_free_card = card & RANK < KING and plain + 1 not in cards
            if fits_a_free_card or _LOWER_IN_SUIT[card].isdisjoint(cards):
                freed.append(lift(followed, card))
        after.append(self._redealt(followed))
        return after + (freed[::-1] if generator.top_first else freed)

    def _redealt(self, followed: bytes) -> bytes:
        """A redeal frees the cards that it pushes beyond the last followed pile."""
        generator, kept = self._generator, self._count * self._generator.pile_size
        return generator.redeal(followed[:kept] if generator.top_first else followed[-kept:])


class FirstPilesWithFoundations(FirstPiles):
    """A less easy game: what a followed card shows to be home is never again free to help.

    In front of its cards, a state has a byte for each suit's highest card that is known to be
    home. So the game has more states, and is tried only where the plain one proves nothing.
    """

    def __init__(
        self, start: bytes, count: int, generator: MoveGenerator, budget: Budget, guard: FirstPiles
    ) -> None:
        super().__init__(start, count, generator, budget)
        self._plain_guard = guard

    def successors(self, followed: bytes) -> list[bytes]:
        """The plain game's moves, less those that bring a card back from its foundation."""
        cards = followed.lstrip(_HOME_MARKS)
        if self._plain_guard.is_locked(cards):
            return []
        marks, tops, plain = followed.removesuffix(cards), exposed(cards), unflagged(cards)
        marks_after = {
            # The card has no free card to go on, so it leaves only for its foundation.
            lift(cards, top): _with_home(marks, top)
            for top in tops
            if top & RANK == KING or top + 1 - EXPOSED in plain
        }
        impossible = [lay(cards, top - 1) for top in tops if _with_home(marks, top - 1) == marks]
        redealt = self._redealt(cards)
        return [
            after and (marks if after == redealt else marks_after.get(after, marks)) + after
            for after in super().successors(cards)
            if len(after) <= len(cards) or after not in impossible
        ]


def _with_home(marks: bytes, card: int) -> bytes:
    """The marks once this exposed card is home. They are the same if it is known to be already."""
    highest = {mark & ~RANK: mark for mark in sorted([*marks, card - EXPOSED + _HOME])}
    return bytes(highest.values())
