"""Reads each phrase of a reason back, and checks it on the cards with the engine alone."""

import re
from functools import cache

from cruel_widget import Card, explain_redeal

CARD = r"((?:10|[2-9AJQK])[♣♦♥♠])"
NUMBER = r"(one|\d+)"
WAY = r"(go home|go onto \S+[♣♦♥♠]|take \S+[♣♦♥♠])"


def tops(position):
    return {pile[-1] for pile in position.piles if pile}


def pile_with(position, card):
    return position.piles[position.pile_of(card)]


def beneath(position, card):
    pile = pile_with(position, card)
    return pile[: pile.index(card)]


def place(position, card):
    return explain_redeal(position).trace(card).place


def reach(position, limit=400):
    """Every position from this one or, if there are more, the nearest ones."""
    seen = {position: None}
    queue = [position]
    for each in queue:
        for after in map(each.play, each.legal_moves()):
            if after not in seen and len(seen) < limit:
                seen[after] = None
                queue.append(after)
    return queue


@cache
def most_card_moves(position):
    moves = position.legal_moves()
    return max((bool(m.card) + most_card_moves(position.play(m)) for m in moves), default=0)


def is_way(move, card, way):
    if way.startswith("take"):
        return (move.card, move.onto) == (Card(way[5:]), card)
    return (move.card, move.onto) == (card, None if way == "go home" else Card(way[8:]))


def can_then(position, line, card, later, way):
    """The line uses the card in that way, and "later" is said just if it is not the next move."""
    first = next((n for n, move in enumerate(line) if is_way(move, card, way)), None)
    return card in tops(position) and first is not None and bool(later) == (first > 0)


def value(word):
    if word is None or not re.fullmatch(f"{CARD}|{NUMBER}", word):
        return word
    return Card(word) if word[-1] in "♣♦♥♠" else 1 if word == "one" else int(word)


def check(text, claims, seen):
    """Each claim holds, and no card or number is named outside of a claim."""
    unread = list(text)
    for name, (pattern, holds) in claims.items():
        for found in re.finditer(pattern, text):
            assert holds(*map(value, found.groups())), (found[0], text)
            unread[found.start() : found.end()] = " " * len(found[0])
            seen[name] += 1
    assert not re.search(r"[♣♦♥♠\d]|\bone\b|place", "".join(unread)), text


def way_claims(start, line):
    """The claims on a line from `start` that ends by moving a card."""

    def is_the_line(told, card, way):
        words = [m.label.replace("redeal", "a redeal") for m in line[:-1]]
        listed = " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
        start.play(line)
        return told in (listed or None, f"{len(words)} more moves") and is_way(line[-1], card, way)

    return {"way": (rf": (?:then|after ([^:.]+),) {CARD} can {WAY}\.", is_the_line)}


def check_a_loss(why, seen):
    before, move, line = why.position, why.move, why.line
    after = before.play(move)
    beyond = reach(after)

    def is_never_exposed(card):
        return all(p.pile_of(card) is not None and card not in tops(p) for p in beyond)

    def would_expose(first, card, later, way):
        count = (first or 0) + 1
        then = before.play(line[:count])
        is_exposed = line[count - 1] == "redeal" and card in tops(then)
        if not way:
            return is_exposed and any(card in (m.card, m.onto) for m in line[count:])
        return is_exposed and can_then(then, line[count:], card, later, way)

    def shifts(card, more, fewer, named):
        is_buried = card not in explain_redeal(after).exposed
        is_shift = place(after, card) - place(before, card) == (more or -fewer)
        return is_buried and is_shift and named in (None, card)

    def freeing():
        """The line's last move that finds the reason's card buried."""
        buried = [n for n in range(len(line)) if why.card not in tops(before.play(line[:n]))]
        return line[buried[-1]] if buried and buried[-1] < len(line) - 1 else line[-1]

    def helps(helper, by_redeal, moved, upper, lower):
        by = None if by_redeal else moved or upper
        is_used = any(helper in (m.card, m.onto) for m in line)
        return is_used and (freeing().card, by_redeal or moved or lower) == (by, why.card)

    def is_sent_home(card, way):
        is_home = (move.card, move.onto) == (card, None)
        is_used = any(is_way(m, card, way) for m in line[1:]) if way else card in line[0]
        return is_home and is_used

    def hides(verb, card):
        is_verb = move.onto == card if verb == "It covers" else move == "redeal"
        return is_verb and card in tops(before) - tops(after)

    def is_trapped(lower, upper, number, is_first):
        is_there = beneath(after, upper)[-1] == lower and after.pile_of(lower) == number - 1
        has_gap = number > 1 and not any(after.piles[: number - 1])
        is_named = (why.cause, why.card) == ("trap", lower)
        return is_there and is_named and bool(is_first) == has_gap and is_never_exposed(lower)

    def upper():
        pile = pile_with(after, why.card)
        return pile[pile.index(why.card) + 1]

    def fits(card, how):
        is_next = (card.suit, card.rank) == (upper().suit, upper().rank + 1)
        is_apart = not any({card, upper()} <= tops(p) for p in beyond)
        return is_next and is_apart and ("beneath" in how) == (card in beneath(after, upper()))

    def waits(card, is_beneath, number):
        is_lower = card.suit == upper().suit and card.rank < upper().rank
        is_there = after.pile_of(card) == number - 1 if number else card in beneath(after, upper())
        return is_lower and is_there and is_never_exposed(card)

    claims = {
        "move": (rf"^{move.label.replace('redeal', 'A redeal')} loses\.", lambda: True),
        "none": ("no card can move", lambda: not most_card_moves(after)),
        "soon": (rf"at most {NUMBER} more card move", lambda n: most_card_moves(after) == n),
        "would": (
            rf"(?:After {NUMBER} other moves?, a|A) redeal would expose {CARD}, "
            rf"which (?:can (later )?{WAY}|could)",
            would_expose,
        ),
        "shifts": (
            rf"{CARD}, which [^,]*, but this move (?:puts {NUMBER} more|leaves {NUMBER}) cards? "
            rf"(?:fewer )?ahead of (?:it|{CARD})",
            shifts,
        ),
        "hides": (rf"(It covers|The redeal buries) {CARD}", hides),
        "could": (
            rf"(?:covers|buries) {CARD}, which can (later )?{WAY}",
            lambda card, later, way: (
                can_then(before, line, card, later, way) or "runs" in str(before.rules)
            ),
        ),
        "helps": (
            rf"{CARD}(?:, which could| could [^,]*, and so) help "
            rf"(?:a later redeal to expose {CARD}|to move {CARD}|to get {CARD} off {CARD})",
            helps,
        ),
        "moves off": (
            rf"{CARD}, which could move off {CARD}",
            lambda helper, card: (freeing().card, why.card) == (helper, card),
        ),
        "home": (
            rf"{CARD} could (?:{WAY}|stay in the piles), [^.]*but this move sends it home",
            is_sent_home,
        ),
        "never ready": (
            rf"never ready while {CARD} is exposed",
            lambda card: not any(f"{card}-F" in p.legal_moves() for p in beyond),
        ),
        "adds": (
            rf"adds a card to the pile that holds {CARD}",
            lambda c: c in beneath(after, move.card),
        ),
        "buried": (rf"{CARD} (?:stays buried|can never be exposed)", is_never_exposed),
        "trap": (rf"{CARD} is trapped under {CARD} in pile (\d+)(, the first)?", is_trapped),
        "stays": (rf"{CARD} can never leave", lambda card: card == upper()),
        "king": ("a king goes on no other card", lambda: upper().rank == 13),
        "fits": (rf"fits only on {CARD}, which is (beneath it|never exposed while \S+)", fits),
        "waits": (
            rf"go home before {CARD}(?:, which is (?:(beneath it)|buried for good in pile (\d+)))?",
            waits,
        ),
        "front": (
            "keeps the first pile's top four",
            lambda: why.card in next(filter(None, after.piles))[-4:],
        ),
    }
    if line:
        first = re.escape(line[0].label.replace("redeal", "a redeal"))
        claims["better"] = (f"Better was {first}", lambda: True)
        claims |= way_claims(before.play(line[0]), line[1:]) if line[1:] else {}
    check(why.reason, claims, seen)
    assert why.effect in why.reason
    assert (why.cause == "trap") == ("trapped" in why.effect)
    if why.cause == "dead end":
        along = [after.play(why.ending[:n]) for n in range(len(why.ending) + 1)]
        assert len(set(along)) == len(along)
        assert {along[-1].play(m) for m in along[-1].legal_moves()} <= set(along)
        if "circle" not in why.effect:
            assert sum(bool(m.card) for m in why.ending) == most_card_moves(after)
    else:
        assert why.ending == []


def purpose_claims(before, line):
    """The claims on what the first move of a line is for."""
    after = before.play(line[0])

    def reveals(verb, card, later, way):
        is_new = card not in tops(before) and (verb == "exposes") == (line[0] == "redeal")
        return is_new and (
            can_then(after, line[1:], card, later, way) if way else card in tops(after)
        )

    def shifts(more, fewer, card, first):
        is_next = not first or line[first + 1] == "redeal"
        ready = before.play(line[: (first or 0) + 1])
        is_shift = place(after, card) - place(before, card) == (more or -fewer)
        return is_shift and is_next and card in explain_redeal(ready).exposed

    return {
        "reveals": (rf"(uncovers|exposes) {CARD}(?:, which can (later )?{WAY})", reveals),
        "steers": (
            rf"(?:puts {NUMBER} more cards?|leaves {NUMBER} cards? fewer) ahead of {CARD}, "
            rf"so that (?:after {NUMBER} more moves? )?a redeal exposes it",
            shifts,
        ),
        "keeps": (
            rf"leaves {CARD} where a redeal exposes it",
            lambda card: place(before, card) == place(after, card) and card in tops(after.redeal()),
        ),
    }


def check_words(why, seen):
    if why.verdict == "lost":
        check_a_loss(why, seen)
    elif why.line:
        check(why.effect, purpose_claims(why.position, why.line), seen)
