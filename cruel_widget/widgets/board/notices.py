"""The sentences of the board's status line."""

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.refusals import burial, lift_refusal
from cruel_widget.engine.words import counted, named, sentence
from cruel_widget.explaining.review import Review
from cruel_widget.explaining.words import of_decision
from cruel_widget.game.changes import Change
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.solver.reach import can_only_circle
from cruel_widget.solver.solving import Decision
from cruel_widget.teaching.arithmetic import pack_size
from cruel_widget.widgets.board.results import judged
from cruel_widget.widgets.messages import answer, plain, warning
from cruel_widget.widgets.protocol import Notice


def change_notice(change: Change, game: Game) -> Notice:
    """A notice of the game's last change."""
    if change.action == "goto":
        move = cursor_of(game).node.move
        return plain(f"After move {game.move_count}: {move.label}." if move else "At the start.")
    if change.action == "promote":
        return answer("That line is now the main one.")
    if change.action == "keep main":
        return warning("that line is the main one already")
    if change.action == "delete":
        first, *later = change.moves
        besides = f", and {counted(len(later), 'move')} after it" if later else ""
        return answer(f"Deleted {named(first)}{besides}.")
    if change.action == "comment":
        return plain("The comment is changed.")
    if change.action == "restart":
        cursor = cursor_of(game)
        is_own = cursor.is_own(cursor.end_of_line())
        whose = "your moves" if is_own else "the line with the solver's moves"
        return plain(f"Back at the start. Redo retraces {whose}.")
    if not change.moves:
        return refused(idle_redeal(game.position), game.position)
    last = change.moves[-1]
    what = named(last)
    if change.action == "undo":
        return plain(f"Took back {what}.")
    if len(change.moves) > 1:
        return plain(f"Played {len(change.moves)} moves, ending with {what}.")
    if last != REDEAL:
        return plain(f"{what}.")
    return plain("Shuffled and redealt." if game.rules.gather == "shuffled" else "Redealt.")


def selection_notice(position: Position, card: Card | None) -> Notice:
    """Where the selected card lies, or where it may go."""
    if card is None:
        return plain("Select a card, then where it should go.")
    if lift_refusal(position, card):
        return plain(f"{burial(position, card)}.")
    ways = [
        f"onto {move.onto.label}" if move.onto else "to its foundation"
        for move in position.legal_moves()
        if move.card == card
    ]
    name = f"The run from {card.label}" if burial(position, card) else card.label
    return plain(f"{name} can go {' or '.join(ways)}." if ways else f"{name} has no move yet.")


def hint_notice(found: Decision) -> Notice:
    """The next move of a win that is played out, or why there is no move to give."""
    if found.verdict == "lost":
        return warning(f"This cannot be won. {of_decision(found)}")
    if found.needs_shuffle:
        return answer(f"{_before_a_shuffle(found.moves)} That is no promise: any win needs luck.")
    if found.verdict == "unknown":
        return warning(
            f"the search cannot tell: it gave up after {counted(found.positions, 'position')}. "
            "To look further, raise this board's budget from a cell"
        )
    if not found.moves:
        return plain(of_decision(found))
    return answer(f"Next: {found.moves[0].label}. {of_decision(found)}")


def _before_a_shuffle(moves: list[Move]) -> str:
    home = sum(move.card is not None and move.onto is None for move in moves)
    if not home:
        step = f"Hint: {moves[0].label}. " if moves else ""
        return f"{step}No more cards can go home without a shuffle."
    most = f"This line sends {counted(home, 'card')} home, the most that can go before a shuffle."
    return f"Hint: {moves[0].label}. {most}"


def review_notice(found: Review) -> Notice:
    """A review's finding, and whether the board has gone back to it."""
    if found.index is not None:
        return answer(f"{found.reason} You are back there, and Redo retraces your moves.")
    return answer(found.reason) if found.finding == "still winnable" else warning(found.reason)


def with_the_reason(news: Notice, reason: Notice | None) -> Notice:
    """The solver's reason stays on the status line until a move is made. A refusal joins it."""
    if not reason or news == reason or news["tone"] == "answer":
        return news
    text = reason["text"] if news["tone"] == "plain" else f"{news['text']} {reason['text']}"
    return {"text": text, "tone": reason["tone"], "spoken": news["text"]}


def outcome(game: Game) -> str:
    """How the game has ended. Empty while it goes on with any hope."""
    if not game.position.cards_left:
        return judged(game).text
    if can_only_circle(game.position):
        return "No card can reach a foundation again: the game can only circle or come to a halt."
    no_way = "no redeal is left" if game.position.redeals_left == 0 else "a redeal is no help"
    besides = "" if game.rules.redeals == 0 else f", and {no_way}"
    return f"Stuck: no card can move{besides}." if game.position.status == "stuck" else ""


def idle_redeal(position: Position) -> str:
    """Why an allowed redeal does nothing."""
    if not position.cards_left:
        return "There is no card left to redeal"
    return f"A redeal would change nothing: the piles already lie in {pack_size(position.rules)}s"


def refused(reason: str, position: Position) -> Notice:
    """Why a gesture did nothing. After a win it is plain, so that the win's message stays."""
    return warning(reason) if position.cards_left else plain(sentence(reason))


def no_win_to_play_out() -> Notice:
    """Why Play it out does nothing where any win lies beyond a shuffle."""
    return warning(
        "There is no win to play out: any win needs a lucky shuffle. "
        "Hint shows how to send most cards home first"
    )
