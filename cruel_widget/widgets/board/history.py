"""Replacing a board's game, and bringing earlier ones back."""

from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.position import position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.game.game import Game
from cruel_widget.solver.solving import winnable_deal_number
from cruel_widget.widgets.board.notices import selection_notice
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer, plain


def new_game(state: BoardState, deal: int | str | None, rules: Rules, winnable_only: bool) -> None:
    """Start a numbered or a random deal."""
    game = _dealt(deal, rules, winnable_only)
    replace(state, game, f"Deal {game.deal}. {selection_notice(game.position, None)['text']}")


def usual_rules(state: BoardState) -> Rules:
    """The rules of the next new game: those in force, less the limit of a try for par."""
    return Rules.parse(state.games.current.record.usual_rules or state.game.rules)


def change_rules(state: BoardState, rules: Rules, winnable_only: bool) -> None:
    """Start the same deal or the same cards under other rules, or say why that cannot be."""
    if state.game.deal is not None:
        new_game(state, state.game.deal, rules, winnable_only)
        return
    try:
        start = position_of(state.game.start, rules)
    except NotationError:
        game = _dealt(None, rules, winnable_only)
        why = "Your position has aces in its piles, or too many piles, for these rules."
        replace(state, game, f"{why} This is deal {game.deal}.")
    else:
        replace(state, Game(start), "Playing from the same cards, under the new rules.")


def replace(state: BoardState, game: Game, said: str, note: str = "") -> None:
    """Show another game, and keep this one to be brought back. A note says how text was read."""
    leaving = _leave(state, game)
    if note:
        state.show_game(game, answer(f"{said} {note}"))
        return
    if not all(map(is_untouched, leaving)):
        said += " The earlier game is under Game ▸ Bring back."
    state.show_game(game, plain(said))


def bring_back(state: BoardState) -> None:
    """Show the game before. This one goes to the far end, so that each comes round in turn."""
    if not state.games.earlier:
        raise CruelError("there is no earlier game to bring back")
    game = state.games.game_of(state.games.earlier[-1])
    _leave(state, game, to_the_far_end=True)
    state.show_game(game, plain("The earlier game is back."))


def is_untouched(game: Game) -> bool:
    """Whether the deal's number is all that there is to a game."""
    return game.deal is not None and not (game.move_count or game.branches or game.comment)


def _dealt(deal: int | str | None, rules: Rules, winnable_only: bool) -> Game:
    if deal is None and winnable_only:
        deal = winnable_deal_number(rules)
    return Game(deal=deal, rules=rules)


def _leave(state: BoardState, arriving: Game, *, to_the_far_end: bool = False) -> list[Game]:
    """End any editing, and give the games that are kept: the real one, and a draft that differs."""
    games = list(dict.fromkeys([state.games.game, state.shown_game]))
    state.edit = None
    for game in [*games, arriving]:
        state.games.show(game, to_the_far_end=to_the_far_end)
    return [game for game in games if game is not arriving]
