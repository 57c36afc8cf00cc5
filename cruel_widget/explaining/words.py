"""A sentence for each kind of proof and finding. Nothing here searches.

The words are for someone who has done only lesson 1, so they hold no place's number.
"""

from collections.abc import Sequence

from cruel_widget.engine.cards import KING, Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.words import counted, listed, named, sentence
from cruel_widget.explaining.findings import Chance, Damage, Habit, Loss, Trap
from cruel_widget.explaining.purpose import Purpose
from cruel_widget.solver.known_rules import has_cruels_moves
from cruel_widget.solver.losses import FEW_CARDS, Proof
from cruel_widget.solver.mistake import Reviewed
from cruel_widget.solver.solving import Decision

ONLY_MOVE = "It is the only move that keeps the win."
SHUFFLE = "This redeal shuffles, and the solver does not look through a shuffle."
ADVICE: dict[Habit, str] = {
    "at risk first": "Reserve rule 1 keeps the win here: "
    "first make the moves that a redeal might take away.",
    "redeal first": "Reserve rules 2 and 3 keep the win here: "
    "if every move will still be there after a redeal, save them, and redeal first.",
    "build first": "Reserve rule 4 keeps the win here: build before you send a card home.",
    "from the right": "Reserve rule 4 keeps the win here: "
    "among moves of one kind, take the card furthest to the right.",
    "look first": "Looking first, by rule 5, keeps the win here: "
    "take the move after which a redeal lets the most cards move.",
}

MOST_MOVES_TOLD = 5
"""A better line of more moves than this is neither listed nor shown."""


# A position


def of_decision(found: Decision) -> str:
    """Why a position has its verdict."""
    if found.proof:
        return _of_proof(found.proof)
    if found.needs_shuffle:
        return "No line wins without a shuffle, and the solver does not look through one."
    if found.verdict == "unknown":
        return (
            f"The budget of {found.spent_budget:,} ran out. "
            f"To look at more positions, try budget={10 * found.spent_budget:_}."
        )
    length = counted(len(found.moves), "move")
    return f"This line wins in {length}." if found.moves else "The game is won."


def of_bound(found: Decision, *, counts_redeals: bool) -> str:
    """A sentence to add, on how far a win may be from the best. It is empty if none was sought."""
    if found.lower_bound is None or not found.moves:
        return ""
    if counts_redeals:
        has = f" It has {counted(found.moves.count(REDEAL), 'redeal')}, and"
        least = f"every win has at least {found.lower_bound}"
        return f"{has} {'no win has fewer' if found.has_fewest_redeals else least}."
    if found.is_shortest:
        return " No win is shorter."
    return f" It may not be the shortest, which has at least {found.lower_bound}."


def _of_proof(proof: Proof) -> str:
    position, cards = proof.position, proof.cards
    # Each suit may get home somewhere, though never all of them in one line.
    goal = f"{listed(cards, 'or')} reach its foundation" if cards else "every card get home"
    match proof.kind:
        case "no move" if has_cruels_moves(position.rules):
            return "No card can move, and a redeal exposes no other card."
        case "no move":
            nor = ", and no redeal can change that" * (position.rules.redeals != 0)
            return f"No card can move{nor}."
        case "few positions":
            few = counted(proof.count, "position")
            return f"Only {few} can be reached, and in none of them does {goal}."
        case "every line":
            left = position.redeals_left
            every = f"Even with {counted(left, 'redeal')}, every" if left else "Every"
            return f"{every} line halts or circles, and in none does {goal}."
        case "deadlock":
            return _of_deadlock(proof)
        case "locked piles":
            # Not by their numbers: a redeal closes up the empty piles.
            piles = "pile that holds" if proof.count == 1 else f"{proof.count} piles that hold"
            is_named = proof.are_cards_trapped and len(cards) <= FEW_CARDS
            return (
                f"The first {piles} cards can never be cleared, even with every other card free "
                "to help." + f" No line gets {listed(cards, 'or')} out." * is_named
            )
        case "locking lines":
            example = f" For example, {' '.join(proof.line)} traps {listed(cards)}." * bool(cards)
            locks = "locks the first piles so that they can never be cleared"
            return f"Every line halts, circles, or {locks}.{example}"


def _of_deadlock(proof: Proof) -> str:
    (upper, awaited, *higher), position = proof.cards, proof.position
    why = f"The king can leave only for its foundation, after {awaited.label}"
    parted = ", and no redeal parts them"
    if not has_cruels_moves(position.rules):
        parted = ", and no redeal can part them" * (position.rules.redeals != 0)
    elif higher:
        why = (
            f"It can leave only onto {listed(higher)}, or for its foundation after {awaited.label}"
        )
    elif awaited.rank == KING - 1:
        why = "The king must wait for the queen, nothing else can be built on it"
    number = (position.pile_of(upper) or 0) + 1
    return f"{upper.label} covers {listed(proof.cards[1:])} in pile {number}. {why}{parted}."


# A line


def of_review(found: Reviewed, *, is_own: bool) -> str:
    """A line is the player's own if the solver made none of it."""
    if found.shortest_known is not None:
        whose = "yours" if is_own else "this one"
        is_best = found.shortest_known == found.length
        return (
            "Nothing went wrong: the game is won. "
            f"The shortest known line takes {counted(found.shortest_known, 'move')}, "
            + (f"as {whose} does." if is_best else f"and {whose} took {found.length}.")
        )
    if not (then := found.next_decision):
        return "Nothing went wrong: the game can still be won."
    if found.finding == "lost from the start":
        return f"The game was lost from the start. {of_decision(then)}"
    gone = f"After move {found.lost_after} there was no win."
    gone = "There may be a win still." if found.lost_after is None else gone
    if found.index is None or found.played is None:
        if then.needs_shuffle:
            return f"From the start, any win needed a lucky shuffle. {gone}"
        return f"The search cannot tell whether there was a win. {gone}"
    if found.finding == "mistake":
        return f"{of_mistake(found.index, found.played)} Better was {named(found.better[0])}."
    since = "The search cannot tell if that move kept it."
    since = "After that move, any win needed a lucky shuffle." if then.needs_shuffle else since
    before = f"move {found.index + 1}, {named(found.played)}, with {named(found.better[0])}"
    return f"There was a win before {before}. {since} {gone}"


def of_mistake(index: int, move: Move) -> str:
    """Which move lost."""
    return f"Move {index + 1}, {named(move)}, threw the win away."


# A move that loses


def of_loss(loss: Loss) -> str:
    """What the move does, and why the game is then lost. It names no better card move."""
    card = loss.chance.card if loss.chance else None
    damage = _of_damage(loss, loss.damage, loss.chance) if loss.damage and loss.chance else ""
    is_about_it = bool(loss.damage and loss.damage.card == card)
    if loss.trap:
        # That the move puts the one card on the other needs no sentence of its own.
        is_told = damage and loss.move.card != loss.trap.upper
        return (
            f"{damage} Then {_of_trap(loss.trap)}"
            if is_told
            else f"After it, {_of_trap(loss.trap)}"
        )
    if not loss.dead_end:
        if not card:
            return "The solver proves the loss, but finds no simple reason for it."
        return f"{damage} {'Then' if damage else 'After it,'} {card.label} can never be exposed."
    left, can_redeal = loss.dead_end.card_moves, loss.position.play(loss.move).redeals_left != 0
    stays = f", and {card.label} stays buried" if card and (left != 0 or not is_about_it) else ""
    if left is None:
        end = "the moves can only run out or go round in a circle"
    else:
        end = f"you are stuck after at most {_few(left, 'more card move')}"
        end = (end if left else "no card can move") + ", however you redeal" * can_redeal
    return f"{damage} Then {end}{stays}." if damage else f"It leads to a dead end: {end}{stays}."


def of_loss_avoided(loss: Loss) -> str:
    """The same in short, for a move that was not played."""
    results = [f"{loss.chance.card.label} would have stayed buried for good"] if loss.chance else []
    if trap := loss.trap:
        results = [f"{trap.lower.label} would have been trapped under {trap.upper.label}"]
    elif loss.dead_end:
        results.append("the game would have come to a dead end")
    why = f": {', and '.join(results)}" if results else ""
    return sentence(f"{named(loss.move)} would have lost{why}")


def _of_damage(loss: Loss, damage: Damage, chance: Chance) -> str:
    name, first, is_own = damage.card.label, damage.moves_first, damage.card == chance.card
    since = chance.line[first + 1 :] if damage.kind in ("shifts", "too soon") else chance.line
    uses = (each for each in since if damage.card in (each.card, each.onto))
    step = chance.line[-1] if is_own else next(uses)
    freeing = chance.line[chance.exposing - 1].card if chance.exposing else chance.card
    helps = f"help {_to_free(chance, freeing)}"
    # A trap's reason must say what would have freed its card. A dead end's needs only a move.
    if is_own or (damage.shift and not loss.trap):
        use = f"can {'later ' * (step != since[0])}{_use(damage.card, step)}"
    else:
        use = f"could move off {chance.card.label}" if damage.card == freeing else f"could {helps}"
    if damage.kind == "lands on its pile":
        return f"It adds a card to the pile that holds {name}."
    if damage.kind == "hides":
        return f"{'The redeal buries' if loss.move == REDEAL else 'It covers'} {name}, which {use}."
    if damage.kind == "sends home":
        # The line's first move is left for the player to find.
        way = "stay in the piles" if step == since[0] else _use(damage.card, step)
        return f"{name} could {way}, and so {helps}, but this move sends it home."
    redeal = f"After {_few(first, 'other move')}, a redeal" if first else "A redeal"
    shifts = _shifts(damage.shift, "it" if is_own else name)
    but = f"move {shifts}" if damage.shift else "redeal comes too soon"
    return f"{redeal} would expose {name}, which {use}, but this {but}."


def _to_free(chance: Chance, freeing: Card | None) -> str:
    """`freeing` is the card whose move frees the chance's card. It is None for a redeal."""
    name = chance.card.label
    if not freeing:
        return f"a later redeal to expose {name}"
    return f"to move {name}" if freeing == chance.card else f"to get {freeing.label} off {name}"


def _of_trap(trap: Trap) -> str:
    position, upper, awaited, higher = trap.position, trap.upper.label, trap.awaited, trap.higher
    index = position.pile_of(trap.upper) or 0
    is_first = index and not any(position.piles[:index])
    where = f"pile {index + 1}" + ", the first pile with cards" * is_first
    if not higher:
        onto = "a king goes on no other card"
    elif trap.is_beneath(higher):
        onto = f"it fits only on {higher.label}, which is beneath it"
    else:
        onto = f"it fits only on {higher.label}, which is never exposed while {upper} is"
    if not awaited:
        home = f"its foundation is never ready while {upper} is exposed"
    elif awaited == trap.lower:
        home = f"it cannot go home before {awaited.label}"
    else:
        number = (position.pile_of(awaited) or 0) + 1
        lies = "beneath it too" if trap.is_beneath(awaited) else f"buried for good in pile {number}"
        home = f"it cannot go home before {awaited.label}, which is {lies}"
    if trap.is_at_the_front:
        why = "a redeal keeps the first pile's top four cards together"
    else:
        why = "no move can shift them to where a redeal cuts the piles"
    return (
        f"{trap.lower.label} is trapped under {upper} in {where}. "
        f"{upper} can never leave: {onto}, and {home}. No redeal parts them: {why}."
    )


def of_better_line(chance: Chance) -> str:
    """The better move, and what follows from it for the card."""
    first, *rest = chance.line
    then = f": {_of_a_way(chance.card, rest)}" if rest else ""
    return f"Better was {named(first)}{then}."


def _of_a_way(card: Card, line: list[Move]) -> str:
    """A clause on a line that ends by moving the card."""
    if len(line) >= MOST_MOVES_TOLD:
        return f"after {counted(len(line) - 1, 'more move')}, {card.label} can {_way(line[-1])}"
    return f"{_after(line[:-1]) or 'then '}{card.label} can {_way(line[-1])}"


def _can(chance: Chance) -> str:
    return f"can {'later ' * (len(chance.line) > chance.exposing + 1)}{_way(chance.line[-1])}"


# A move that keeps the win


def of_purpose(purpose: Purpose) -> str:
    """What the move does, as a clause without its subject."""
    name = purpose.card.label
    if purpose.kind == "keeps":
        return f"leaves {name} where a redeal exposes it"
    if purpose.kind == "shifts":
        first = f"after {_few(purpose.moves_first, 'more move')} " * bool(purpose.moves_first)
        return f"{_shifts(purpose.shift, name)}, so that {first}a redeal exposes it"
    if not purpose.use:
        return f"{purpose.kind} {name}"
    use = f"{'later ' * purpose.is_later}{_use(purpose.card, purpose.use)}"
    return f"{purpose.kind} {name}, which can {use}"


def of_rescue(card: Card, chance: Chance | None) -> str:
    """What a right try does for the card that the mistake left buried.

    `chance` starts after the try. It is None if the try itself moves the card.
    """
    if not chance:
        return f"It moves {card.label} while that is still possible."
    if len(chance.line) == 1:
        return f"Now {card.label} is exposed, and can {_way(chance.line[0])}."
    if chance.line[0] == REDEAL and chance.exposing == 1:
        return f"Now a redeal exposes {card.label}, which {_can(chance)}."
    return f"It keeps a way open for {card.label}: {_of_a_way(card, chance.line)}."


def _shifts(shift: int, name: str) -> str:
    if shift > 0:
        return f"puts {_few(shift, 'more card')} ahead of {name}"
    return f"leaves {_few(-shift, 'card')} fewer ahead of {name}"


def _few(number: int, noun: str) -> str:
    return f"one {noun}" if number == 1 else counted(number, noun)


def _use(card: Card, move: Move) -> str:
    return f"take {move.card.label}" if move.card and move.card != card else _way(move)


def _after(moves: Sequence[Move]) -> str:
    if not moves:
        return ""
    *others, last = map(named, moves)
    return f"after {', '.join(others)} and {last}, " if others else f"after {last}, "


def _way(move: Move) -> str:
    return f"go onto {move.onto.label}" if move.onto else "go home"
