"""All that the board shows, as one value."""

from collections.abc import Mapping
from typing import get_args

from cruel_widget.display.annotations import Annotations
from cruel_widget.display.text import game_progress, position_caption
from cruel_widget.engine.cards import ACE, DECK_SIZE, card_of
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, finishing_moves, piles_ever_used
from cruel_widget.engine.words import short_label
from cruel_widget.explaining.analysis import known_rows
from cruel_widget.explaining.move import has_a_reason
from cruel_widget.game.game import cursor_of
from cruel_widget.solver.reach import can_only_circle
from cruel_widget.widgets.board import editor, par, play, playback
from cruel_widget.widgets.board.move_list import move_list
from cruel_widget.widgets.board.notices import outcome, with_the_reason
from cruel_widget.widgets.board.preview import Layers, preview, reserve
from cruel_widget.widgets.board.results import judged
from cruel_widget.widgets.board.rules_text import game_choices, rules_summary, with_the_games_title
from cruel_widget.widgets.board.solver_help import SolverHelp
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.protocol import (
    AnalysedMove,
    BoardSnapshot,
    MarkKind,
    MoveMark,
    Offer,
    SolverSnapshot,
    Suit,
    TableSnapshot,
)


def table_snapshot(state: BoardState, solver: SolverHelp) -> TableSnapshot:
    """A draft is no game yet: it is neither won nor stuck, and any card may go anywhere."""
    game, edit, step, position = state.game, state.edit, state.step, state.shown_position
    moves, tops = [] if edit or step else position.legal_moves(), position.foundations
    reason = None if solver.shown.plays_out else solver.shown.notice
    return {
        "game": state.game_id,
        "piles": [
            list(pile) for pile in position.piles[: None if edit else piles_ever_used(game.start)]
        ],
        "foundations": {
            suit: [card_of(rank, suit) for rank in range(ACE, tops[suit] + 1)]
            for suit in get_args(Suit)
        },
        "moves": [{"card": move.card, "onto": move.onto} for move in moves if move.card],
        "selected": state.selected,
        "isArmed": state.is_armed,
        "cardCount": DECK_SIZE if edit else game.start.cards_left,
        "status": "playing" if edit or step else position.status,
        "isPlayersWin": not position.cards_left and judged(game).result != "lost",
        "notice": with_the_reason(state.notice, reason),
        "noticeCount": state.notice_count,
        "rules": rules_summary(game.rules),
        "unavailable": editor.unavailable(edit) if edit else play.unavailable(game),
        "solver": _solver_snapshot(state, solver),
        "editing": edit is not None,
        "highlight": step.rings if step else [*state.marks.highlight, *solver.shown.pointed],
        "notes": [] if step else notes(state.marks),
    }


def notes(marks: Annotations) -> list[MoveMark]:
    """The arrows of `annotate`."""
    return [
        {"card": way.card, "onto": way.onto, "kind": "note", "label": label}
        for way, label in marks.arrows
        if isinstance(way, Move)
    ]


def board_snapshot(
    state: BoardState, solver: SolverHelp, options: Mapping[str, str | bool], is_saved: bool
) -> BoardSnapshot:
    """The table, and what only the board has."""
    game, edit, kind = state.game, state.edit, state.activity.playback
    layers = Layers(*(bool(options[f"show_{name}"]) for name in Layers._fields))
    doing = "Editing" if edit else "Showing a line" if state.step else ""
    progress = (
        f"{doing} · {position_caption(state.shown_position)}" if doing else game_progress(game)
    )
    return {
        **table_snapshot(state, solver),
        "kind": "board",
        "deal": "" if game.deal is None else str(game.deal),
        "outcome": "" if edit else outcome(game) + par.words(state),
        "isOverPar": par.is_over_par(state),
        "isWatchingPar": par.is_watching(state),
        "tally": state.games.tally.text(with_the_latest=is_saved),
        "offer": _offer(state, solver),
        "playback": kind and {"kind": kind, "moveCount": playback.step_number(state)},
        "progress": with_the_games_title(progress, game.rules),
        "gameChoices": game_choices(game.rules),
        "preview": preview(state.shown_position, state.selected, layers),
        "reserve": reserve(state.shown_position) if options["show_reserve"] else None,
        "hasEarlier": bool(state.games.earlier),
        "moveList": move_list(cursor_of(state.games.game)) if options["show_moves"] else None,
        "analysis": _analysis(game.position, solver) if solver.wanted.analysis else None,
    }


def _solver_snapshot(state: BoardState, solver: SolverHelp) -> SolverSnapshot:
    """Verdicts are looked up afresh, so that none can be about an earlier position."""
    position = state.game.position
    is_live = solver.wanted.verdict and position.cards_left > 0 and not state.step
    return {
        "verdict": (solver.cache.verdict(position) or "pending") if is_live else None,
        "marks": [
            {"card": move.card, "onto": move.onto, "kind": kind}
            for move, kind in _marks(state, solver).items()
        ],
        "cards": list(solver.shown.lost_cards),
        "nextSlice": solver.next_slice if solver.is_busy else None,
    }


def _analysis(position: Position, solver: SolverHelp) -> list[AnalysedMove]:
    return [
        {
            "card": row.move.card,
            "onto": row.move.onto,
            "kind": row.verdict,
            "name": short_label(row.move),
            "distance": row.distance,
            "reason": why.effect if why and has_a_reason(why) else row.reason,
            "about": why.card if why else None,
        }
        for row in known_rows(position, solver.cache)
        for why in [solver.explained.get(row.move)]
    ]


def _marks(state: BoardState, solver: SolverHelp) -> dict[Move, MarkKind]:
    position, cache = state.game.position, solver.cache
    marks: dict[Move, MarkKind] = {}
    if state.step:
        return marks
    if solver.wanted.marks:
        is_lost = cache.verdict(position) == "lost"
        for move in position.legal_moves():
            marks[move] = "lost" if is_lost else cache.verdict_after(position, move) or "pending"
    if solver.shown.mistake:
        marks[solver.shown.mistake.move] = "lost"
    if solver.shown.hint:
        marks[solver.shown.hint] = "hint"
    return marks


def _offer(state: BoardState, solver: SolverHelp) -> Offer | None:
    position = state.game.position
    if state.activity.can_be_stopped:
        return "stop"
    if solver.shown.better:
        return "show_me"
    if solver.shown.mistake:
        return "show_me" if solver.shown.mistake.cause else None
    if state.edit or not position.cards_left:
        return None
    if finishing_moves(position):
        return "finish"
    is_winnable = solver.cache.verdict(position) == "winnable"
    if solver.shown.hint and is_winnable:
        return "play_out"
    # The offer stays while the player looks back along a line that ends in a loss.
    ends = {position, cursor_of(state.game).last_position()}
    if (state.game.move_count or state.game.branches) and any(_is_lost(p, solver) for p in ends):
        return "review"
    return "play_out" if solver.wanted.verdict and is_winnable else None


def _is_lost(position: Position, solver: SolverHelp) -> bool:
    is_proved = solver.cache.verdict(position) == "lost"
    return is_proved or position.status == "stuck" or can_only_circle(position)
