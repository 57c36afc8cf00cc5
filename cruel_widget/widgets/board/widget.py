"""The board's public API: its traits and its methods."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, cast

from cruel_widget.display.annotations import read_annotations
from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.explaining.review import Review
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath, write_atomically
from cruel_widget.game.game import Game
from cruel_widget.solver.solving import winnable_deal_number
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.board import editor, history, playback, selection
from cruel_widget.widgets.board.commands import perform
from cruel_widget.widgets.board.games import Entry, Games
from cruel_widget.widgets.board.import_export import set_game, set_position
from cruel_widget.widgets.board.saved_games import SavedGames
from cruel_widget.widgets.board.snapshot import board_snapshot
from cruel_widget.widgets.board.solver_help import SolverHelp, Wanted
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.board.viewer import game_page
from cruel_widget.widgets.messages import plain
from cruel_widget.widgets.protocol import BoardSnapshot, Notice, Reply
from cruel_widget.widgets.traits import StateTrait, option


class CruelWidget(BaseWidget):
    """A board to play on, with the mouse, a finger, the keyboard or Python.

    Args:
        position: A `Game` to show and follow, or a position to start from.
        deal: A deal number to start from instead. With neither, the deal is random.
        rules: The rules. They default to the position's own, or else to `"cruel"`.
        autosave: A file to keep equal to the game. While the cell stays the same, the board
            carries on from it, and a `Game` gets its saved moves.
        **traits: First values for traits, such as `size="large"` or `show_preview=True`.
            `CruelWidget.class_traits()` lists them all, and each has its `help`.

    All traits have their new values before any observer is called. An impossible value changes
    nothing, and raises an error that is both a `CruelError` and a `TraitError`.

    Raises:
        CruelError: An argument is impossible, or the autosave file holds no game.
        OSError: The autosave file cannot be read or written.

    >>> board = CruelWidget(deal=1, four_colour=True)
    >>> board.selected_pile = 10
    >>> board.selected_card
    '2H'
    """

    editing: StateTrait[bool] = StateTrait(
        lambda w: w._state.edit is not None,
        lambda w, on: editor.switch(w._state, on),
        help="Whether the position is being edited. Setting it to False keeps the edits.",
    )
    budget: StateTrait[int] = StateTrait(
        lambda w: w._solver.cache.limit,
        lambda w, budget: w._solver.set_budget(budget),
        help="The most positions that each of the board's searches may look at.",
    )
    game: StateTrait[Game] = StateTrait(
        lambda w: w._state.game,
        lambda w, game: set_game(w._state, game),
        help="The game that is shown. Assign another to show that.",
    )
    deal: StateTrait[int | None] = StateTrait(
        lambda w: w._state.game.deal,
        lambda w, deal: w.new_game(deal),
        help="The deal's number, or None. Assigning one starts that deal, as new_game does.",
    )
    rules: StateTrait[Rules] = StateTrait(
        lambda w: w._state.game.rules,
        lambda w, rules: history.change_rules(w._state, Rules.parse(rules), w.winnable_only),
        help="The rules in force. Assigning others starts a new game with the same cards.",
    )
    position: StateTrait[Position] = StateTrait(
        lambda w: w._state.game.position,
        lambda w, position: set_position(w._state, position),
        help="The position that is shown. Assigning another starts a game from there.",
    )
    selected_card = selection.selected_card_trait(lambda w: w._state)
    selected_pile = selection.selected_pile_trait(lambda w: w._state)

    exposed_only = option("Whether the buried cards are hidden, as in the classic game.")
    show_preview = option("Whether the piles that a redeal would make are shown.")
    show_what_if = option("Whether pointing at a move shows the redeal after that move.")
    show_place = option("Whether the selected card's place in the packet is shown.")
    show_reserve = option("Whether the kept piles are marked, and the moves in reserve listed.")
    show_verdict = option("Whether the solver says after each move if the game can be won.")
    show_move_marks = option("Whether each legal move is marked with the verdict after it.")
    show_moves = option("Whether the panel of moves and branches is open.")
    show_analysis = option("Whether a table gives each move's verdict and its moves to a win.")
    winnable_only = option("Whether a random deal is always one that can be won.")

    def __init__(
        self,
        position: Game | Position | str | None = None,
        *,
        deal: int | None = None,
        rules: Rules | str | None = None,
        autosave: FilePath | None = None,
        **traits: Any,
    ) -> None:
        if "game" in traits:
            raise TypeError("give a Game as the first argument, without game=")
        if is_whole(position):
            raise NotationError(f"a number is no position: write CruelWidget(deal={position})")
        has_cards = position is not None or deal is not None
        if not has_cards and traits.get("winnable_only"):
            deal = winnable_deal_number(Rules.parse("cruel" if rules is None else rules))
        if not isinstance(position, Game):
            game = Game(position, deal=deal, rules=rules)
        elif deal is None and rules is None:
            game = position
        else:
            raise CruelError("a Game has its own deal and rules: give it without deal= or rules=")
        self._autosave = None if autosave is None else Autosave(autosave)
        asked = f"{game.start}; {game.rules}" if has_cards else str(game.rules) if rules else ""
        with LOCK:
            self._saved = self._autosave and SavedGames(
                self._autosave, game, None if game is position else asked
            )
            games = self._saved.games if self._saved else Games(Entry.of(game), [])
            self._state = BoardState(games, self._state_changed)
            self._solver = SolverHelp(self._state, finds_par=True)
            if self._saved:
                self._state.notice = plain(self._saved.notice)
            self.observe(lambda _: self._state_changed(), self.trait_names(option=True))
            super().__init__(**traits)

    def _save_if_changed(self) -> None:
        if self._saved:
            self._saved.save()

    @property
    def earlier_games(self) -> list[Game]:
        """The games that this board has replaced, the latest last."""
        with LOCK:
            return list(map(self._state.games.game_of, self._state.games.earlier))

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them.

        Args:
            moves: One move or several, as text or as a list.

        Raises:
            CruelError: A move cannot be read or is illegal, or the position is being edited.

        >>> board = CruelWidget(deal=1)
        >>> board.play("2H-F 9C-TC")
        >>> board.position.cards_left
        47
        """
        self._game_in_play().play(moves)

    def redeal(self) -> None:
        """Redeal. If that would change nothing, the board says why.

        Raises:
            CruelError: The rules allow no redeal now, or the position is being edited.

        >>> board = CruelWidget("KH / KS")
        >>> board.redeal()
        >>> board.position.piles[0]
        (Card('KS'), Card('KH'))
        """
        self._game_in_play().redeal()

    def undo(self) -> None:
        """Take back one move. At the start it does nothing.

        Raises:
            CruelError: The position is being edited.

        >>> board = CruelWidget(deal=1)
        >>> board.play("2H-F 9C-TC")
        >>> board.undo()
        >>> board.game.moves
        [Move('2H-F')]
        """
        self._game_in_play().undo()

    def redo(self) -> None:
        """Play again the move that was last played from here, if there is one.

        Raises:
            CruelError: The position is being edited.

        >>> board = CruelWidget(deal=1)
        >>> board.play("2H-F")
        >>> board.undo()
        >>> board.redo()
        >>> board.game.moves
        [Move('2H-F')]
        """
        self._game_in_play().redo()

    def restart(self) -> None:
        """Go back to the start of this game. Its moves are kept for `redo`.

        Raises:
            CruelError: The position is being edited.

        >>> board = CruelWidget(deal=1)
        >>> board.play("2H-F 9C-TC")
        >>> board.restart()
        >>> board.game.moves
        []
        """
        self._game_in_play().restart()

    def new_game(self, deal: int | None = None, rules: Rules | str | None = None) -> None:
        """Start a new `game`. The one before goes to `earlier_games`.

        Args:
            deal: The deal's number. Without one, the deal is random.
            rules: The rules. They default to those in force.

        Raises:
            CruelError: There is no such deal, or the rules cannot be read.

        >>> board = CruelWidget(deal=1)
        >>> board.new_game(617, "aisleriot")
        >>> board.deal, str(board.rules)
        (617, 'aisleriot')
        """
        with LOCK:
            rules = history.usual_rules(self._state) if rules is None else Rules.parse(rules)
            history.new_game(self._state, deal, rules, self.winnable_only)

    def bring_back(self) -> None:
        """Show the game before this one again. Each earlier game comes round in turn.

        Raises:
            CruelError: There is no earlier game.

        >>> board = CruelWidget(deal=1)
        >>> board.new_game(2)
        >>> board.bring_back()
        >>> board.deal
        1
        """
        with LOCK:
            history.bring_back(self._state)

    def cancel_edit(self) -> None:
        """Stop editing, and go back to the game as it was.

        >>> board = CruelWidget(deal=1, editing=True)
        >>> board.position = "KS QS"
        >>> board.cancel_edit()
        >>> board.editing, board.deal
        (False, 1)
        """
        with LOCK:
            editor.cancel(self._state)

    def annotate(
        self,
        highlight: str | Iterable[str] = (),
        arrows: str | Iterable[str] | Mapping[str, str] = (),
    ) -> None:
        """Ring cards and draw arrows, until the next call or the next change of position.

        Args:
            highlight: The cards to ring.
            arrows: Arrows, each written like a move. A dict gives each arrow a label.

        Raises:
            CruelError: A mark cannot be read, or is on a card that cannot be seen.

        >>> CruelWidget(deal=1).annotate("7H", {"9C-TC": "then this"})
        """
        with LOCK:
            self._state.annotate(read_annotations(highlight, arrows))

    def hint(self) -> Move | None:
        """Show the next move of a win, as the Hint button does.

        Returns:
            The move. If any win lies beyond a shuffle, it is one that sends most cards home
            first. None if there is no move to give, and the board then says why.

        >>> CruelWidget("KS QS").hint()
        Move('QS-F')
        """
        return self._solver.answer_now(partial(self._solver.job_for, "hint")).hint

    def review(self) -> Review:
        """Find the move that threw the win away, go back to before it, and say why it lost.

        It reviews the whole line that the cursor is on, with the moves that `redo` would play.

        Returns:
            What was found, as the function `review` gives it.

        Raises:
            CruelError: The position is being edited.

        >>> board = CruelWidget("KC KS / QH KH QS")
        >>> board.play("QS-F")
        >>> board.review().played
        Move('QS-F')
        """
        self._game_in_play()
        return cast(Review, self._solver.answer_now(partial(self._solver.job_for, "review")).review)

    def save_html(self, path: FilePath) -> None:
        """Write the game as one HTML file, which shows it in any browser without Python.

        It has every branch and comment, the marks of `annotate`, and the preview if that is on.
        It opens at the cursor or, if no move follows and nothing is marked there, at the start.

        Args:
            path: The file's name. If the save fails, a file that was there is left whole.

        Raises:
            CruelError: The game has more than 2,000 moves, all its lines together.
            OSError: The file cannot be written.

        >>> CruelWidget(deal=1).save_html("game.html")
        """
        write_atomically(
            path, game_page(self._state.shown_game, self._options(), self._state.marks)
        )

    def close(self) -> None:
        """Remove the board from the notebook. Its `game` can still be played.

        Jupyter keeps a widget until it is closed, and each open one adds to the time of a move.

        >>> CruelWidget(deal=1).close()
        """
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_solver"):
            self._state.stop_watching()
            self._state.games.close()
            self._solver.cancel()
        super().close()

    def _game_in_play(self) -> Game:
        if self.editing:
            raise CruelError(
                "the position is being edited: set editing = False or cancel_edit() first"
            )
        return self.game

    def _state_changed(self) -> None:
        with LOCK:
            self._solver.follow(Wanted(self.show_verdict, self.show_move_marks, self.show_analysis))
            self._refresh()

    def _has_work(self) -> bool:
        games = self._state.games
        unsaved = games.changed if self._saved else [games.current, *games.earlier]
        return bool(self._state.edit) or any(
            game.move_count or game.branches or game.comment for game in map(games.game_of, unsaved)
        )

    def _assign(self, values: dict[str, Any]) -> None:
        selection.assign_selection_last(self, values)

    def _describe(self) -> BoardSnapshot:
        return board_snapshot(self._state, self._solver, self._options(), bool(self._saved))

    def _perform(self, message: object) -> Reply | None:
        return perform(message, self._state, self._solver, self._options())

    def _say(self, notice: Notice | None) -> None:
        self._state.say(notice)

    def _last_view_closed(self) -> None:
        if self._state.activity.can_be_stopped:
            playback.stop(self._state, self._solver)
        self._solver.cancel()

    def _picture(self) -> str:
        return self.game._repr_svg_()

    def __repr__(self) -> str:
        return repr(self.game)


def point_out(board: CruelWidget, card: str | None) -> None:
    """Select a card for another widget, so that no click on the board moves it."""
    board._state.select(card, is_armed=False)


def parts_of(board: CruelWidget) -> tuple[BoardState, SolverHelp]:
    """For the graph, which shares the board's searches and counts as help."""
    return board._state, board._solver
