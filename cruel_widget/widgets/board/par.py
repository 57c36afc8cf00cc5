"""Par: the fewest redeals that win a game's cards. It is looked for once the game is won."""

from dataclasses import replace

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import position_of
from cruel_widget.engine.words import counted
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.tree import ROOT
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.known_rules import unknown_rules
from cruel_widget.solver.solving import with_fewest_redeals
from cruel_widget.widgets.board import history
from cruel_widget.widgets.board.results import judged
from cruel_widget.widgets.board.state import BoardState


def needs_search(state: BoardState) -> bool:
    """Whether a win with redeals is shown, and its par has yet to be looked for."""
    rules = state.game.rules
    is_searchable = rules.gather != "shuffled" and not unknown_rules(rules)
    return _shows_a_win_with_redeals(state) and is_searchable and not state.games.current.par


def searching(state: BoardState, budget: int) -> Sliced[None]:
    """Look for a win with fewer redeals than the one that is shown."""
    game, entry = state.game, state.games.current
    entry.par = yield from with_fewest_redeals(game.start, game.moves, Budget(budget))
    # A screen reader speaks only when this count changes.
    state.notice_count += entry.par.has_fewest_redeals


def words(state: BoardState) -> str:
    """The sentence on par, after the news of a win. Empty where par is not proved."""
    if not (line := _proved_line(state)):
        return ""
    par = line.count(REDEAL)
    if state.game.redeal_count > par:
        return f" Par is {par}. That is the fewest redeals that can win."
    who = "You have met it!" if judged(state.game).result != "lost" else "This line meets it."
    return f" Par is {par}. {who}"


def is_over_par(state: BoardState) -> bool:
    """Whether the win that is shown has more redeals than par, or is par watched after one."""
    line = _proved_line(state)
    return bool(line) and (state.game.redeal_count > line.count(REDEAL) or is_watching(state))


def is_watching(state: BoardState) -> bool:
    """Whether the board stands on the solver's line for par."""
    cursor = cursor_of(state.game)
    if state.edit or state.activity.playback or state.games.current.own_win not in cursor.tree:
        return False
    made = cursor.tree[cursor.end_of_line()].made
    return made is not None and made.by == "par"


def back_to_own_win(state: BoardState) -> None:
    """Leave the solver's line for par."""
    if not is_watching(state):
        raise CruelError("the board is not showing the line for par")
    cursor_of(state.game).visit(state.games.current.own_win or ROOT)


def line_within_par(state: BoardState) -> list[Move]:
    """A win with the fewest redeals, from the game's start."""
    if not is_over_par(state):
        raise CruelError("par is offered only after a win with more redeals than par")
    return _proved_line(state)


def try_again(state: BoardState) -> None:
    """Start the same cards again, with only as many redeals as par."""
    won, par = state.game, line_within_par(state).count(REDEAL)
    rules = replace(won.rules, redeals=par)
    game = Game(deal=won.deal, rules=rules) if won.deal else Game(position_of(won.start, rules))
    cursor_of(game).record.usual_rules = str(history.usual_rules(state))
    history.replace(state, game, f"The same cards, with {counted(par, 'redeal')}.")


def _shows_a_win_with_redeals(state: BoardState) -> bool:
    return not state.game.position.cards_left and state.game.redeal_count > 0 and not state.edit


def _proved_line(state: BoardState) -> list[Move]:
    is_won = not (state.game.position.cards_left or state.edit)
    found = state.games.current.par if is_won else None
    return found.moves if found and found.has_fewest_redeals else []
