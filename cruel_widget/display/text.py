"""The board as plain text, and the captions that pictures share with it."""

from cruel_widget.engine.cards import card_of
from cruel_widget.engine.position import Position
from cruel_widget.engine.text.cleaning import printable
from cruel_widget.engine.words import counted
from cruel_widget.game.game import Game


def position_caption(position: Position) -> str:
    """`"48 cards left · rules: cruel"`."""
    left = f"{counted(position.cards_left, 'card')} left"
    progress = {"playing": left, "stuck": f"stuck with {left}", "won": "won"}[position.status]
    return " · ".join([*_redeals_left(position), progress, f"rules: {position.rules}"])


def game_progress(game: Game) -> str:
    """`"3 moves · 1 redeal · 47 cards left · rules: cruel"`."""
    made = [counted(game.redeal_count, "redeal")] if game.rules.redeals is None else []
    return " · ".join([counted(game.move_count, "move"), *made, position_caption(game.position)])


def game_caption(game: Game) -> str:
    """The deal's number, if it has one, then the progress."""
    return ("" if game.deal is None else f"Deal {game.deal} · ") + game_progress(game)


def text_board(position: Position, caption: str | None = None, comment: str = "") -> str:
    """One pile a line, exposed card last, as in the notation. `Position.parse` reads it back."""
    tops = (card_of(rank, suit).label for suit, rank in position.foundations.items() if rank)
    remarks = [caption or position_caption(position), *comment.splitlines()]
    lines = [
        *(f"# {printable(remark)}" for remark in remarks),
        f"Foundations: {' '.join(tops) or '-'}",
    ]
    for number, pile in enumerate(position.piles, 1):
        cards = " ".join(f"{card.label:>3}" for card in pile) or "  -"
        lines.append(f"Pile {number:>2}: {cards}")
    return "\n".join([*lines, *_redeals_left(position)])


def _redeals_left(position: Position) -> list[str]:
    left = position.redeals_left
    return [f"{counted(left or 0, 'redeal')} left"] if position.rules.redeals else []
