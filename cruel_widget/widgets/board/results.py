"""Who won a game, how fast and with what help, and the tally. All is read from the records."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from cruel_widget.engine.position import finishing_moves
from cruel_widget.engine.words import counted, duration
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.record import Record, Result
from cruel_widget.solver.reach import can_only_circle

_LATEST = 10
_ONE_SITTING = 3 * 3600
"""A win that took more seconds than this was not played at one sitting, so no time is given."""
rank = get_args(Result).index


class Win(NamedTuple):
    """The judgement of one line that wins, and what it is worth to the player."""

    text: str
    result: Result = "lost"


def judged(game: Game) -> Win:
    """Judge the line up to the cursor as a win. Finish makes no move for either side."""
    cursor = cursor_of(game)
    redeals = f", with {counted(game.redeal_count, 'redeal')}" if game.rules.redeals != 0 else ""
    moves = counted(game.move_count, "move") + redeals
    made = [each for node in cursor.tree.path_to(cursor.at) if (each := cursor.tree[node].made)]
    deciding = [each for each in made if each.by != "finish"]
    if not (deciding and cursor.node.made):
        return Win(f"This game was won in {moves}.")
    own = [each for each in deciding if each.by == "player"]
    solvers = len(deciding) - len(own)
    if solvers > len(own) or deciding[-1].by != "player":
        yours = f" You made {len(own)} of the moves." if own and deciding[-1].by != "par" else ""
        return Win(f"The solver won it in {moves}.{yours}")
    given, seconds = game.move_count - len(made), made[-1].time - made[0].time
    if not given and 0 <= seconds < _ONE_SITTING:
        moves += f", in {duration(seconds)}"
    hints = max(each.hints for each in own)
    helpers = [counted(hints, "hint")] if hints else []
    if solvers or any(each.saw_solver for each in own):
        helpers.append("the solver" + (f", which made {solvers} of the moves" if solvers else ""))
    if helpers:
        return Win(f"You won in {moves}, helped by {' and '.join(helpers)}.", "won")
    # Nothing tells what help the moves had that were made before the game came to a board.
    if given:
        return Win(f"You won in {moves}, carrying on after move {given}.", "won")
    return Win(f"You won in {moves}, unaided!", "unaided")


def result_now(game: Game, *, is_left: bool) -> Result:
    """A game counts once it is over or left. If every card can go home, it is judged as a win."""
    position = game.position
    if not position.cards_left or (is_left and finishing_moves(position)):
        return judged(game).result
    is_over = is_left or position.status == "stuck" or can_only_circle(position)
    return "lost" if is_over else "playing"


class Tally:
    """The games that count. Of the copies of one game, the one with the best result counts."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._best: dict[str, Result] = {}
        self._last_number = 0
        for record in sorted(records, key=lambda each: each.number):
            self.add(record)

    def add(self, record: Record) -> None:
        """Call when a record's result may have changed. One that counts now gets its number."""
        if rank(record.result) > rank(self._best.get(record.id, "playing")):
            record.number = record.number or self._last_number + 1
            self._best[record.id] = record.result
            self._last_number = max(self._last_number, record.number)

    def text(self, *, with_the_latest: bool) -> str:
        """The counts and, for a board that outlasts a restart, the latest games."""
        results = list(self._best.values())
        played, unaided = len(results), results.count("unaided")
        won = played - results.count("lost")
        total = f"On this board: {played} played, {won} won, {unaided} won unaided."
        if not (with_the_latest and played > 1):
            return total
        signs = "".join("✕" if each == "lost" else "✓" for each in results[-_LATEST:])
        return f"{total} Last {len(signs)}: {signs.count('✓')} won, {signs}"
