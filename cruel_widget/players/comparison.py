"""Several players on the same deals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cruel_widget.engine.deals import deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.game.game import Game
from cruel_widget.players.autoplay import DEFAULT_MAX_MOVES, Player, check_player, play_through
from cruel_widget.solver.solving import Verdict
from cruel_widget.surveys.intervals import paired, wilson
from cruel_widget.surveys.many_deals import Stopped, for_each_deal
from cruel_widget.surveys.survey import survey

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Game(NamedTuple):
    won: bool
    moves: str
    """As text, which takes least memory."""
    ending: str


class _Deal(NamedTuple):
    games: dict[str, _Game]
    verdict: Verdict | None


@dataclass(frozen=True, repr=False)
class PlayerComparison:
    """The result of `compare_players`, for the deals that every player has finished.

    Attributes:
        players: The players' names.
        rules: The rules that the deals were played under.
        interrupted: Whether it was stopped before it had finished every deal.

    >>> compare_players({"first": lambda position, moves: moves[0]}, [1], progress=False).players
    ['first']
    """

    players: list[str]
    rules: Rules
    interrupted: bool
    _deals: dict[int, _Deal]

    @property
    def verdicts(self) -> dict[int, Verdict]:
        """Whether each deal can be won at all. It leaves out those that were never tried."""
        return {deal: each.verdict for deal, each in self._deals.items() if each.verdict}

    def records(self) -> list[dict[str, Any]]:
        """List the games, for `pandas.DataFrame` or `csv.DictWriter`.

        Returns:
            A dict for each player and deal, with `player`, `deal`, `won`, `moves` and `redeals`.

        >>> compare_players({"first": lambda p, moves: moves[0]}, [1], progress=False).records()
        [{'player': 'first', 'deal': 1, 'won': False, 'moves': 18, 'redeals': 4}]
        """
        games = (
            (name, n, self._deals[n].games[name]) for name in self.players for n in self._deals
        )
        return [
            {
                "player": name,
                "deal": deal,
                "won": game.won,
                "moves": len(game.moves.split()),
                "redeals": game.moves.count(REDEAL),
            }
            for name, deal, game in games
        ]

    def summary(self) -> list[dict[str, Any]]:
        """List the table's numbers. Rates are shares from 0 to 1, and intervals are 95% ones.

        Returns:
            A dict for each player, with `player`, `deals`, `won`, `win_rate`, `interval`, and the
            `difference` from the first player's rate with its `difference_interval`. Those two are
            None for the first player. The list is empty if no deal was finished.

        >>> race = compare_players({"first": lambda p, moves: moves[0]}, [1], progress=False)
        >>> race.summary()[0]["win_rate"]
        0.0
        """
        deals, rows = len(self._deals), []
        wins = [{n for n, d in self._deals.items() if d.games[name].won} for name in self.players]
        for name, won in zip(self.players, wins, strict=True) if deals else ():
            ahead, behind, is_first = len(won - wins[0]), len(wins[0] - won), won is wins[0]
            rows.append(
                {
                    "player": name,
                    "deals": deals,
                    "won": len(won),
                    "win_rate": len(won) / deals,
                    "interval": wilson(len(won), deals),
                    "difference": None if is_first else (ahead - behind) / deals,
                    "difference_interval": None if is_first else paired(ahead, behind, deals),
                }
            )
        return rows

    def game(self, player: str, deal: int) -> Game:
        """Give one game again, to watch on a board or to review.

        Args:
            player: The player's name.
            deal: The deal's number.

        Returns:
            The `Game` as it was played, at its end.

        Raises:
            CruelError: That player or that deal was not in the comparison.

        >>> race = compare_players({"first": lambda p, moves: moves[0]}, [1], progress=False)
        >>> race.game("first", 1).move_count
        18
        """
        if player not in self.players:
            names = ", ".join(map(repr, self.players))
            raise CruelError(f"{player!r} is not one of the players: {names}")
        if (deal := deal_number(deal)) not in self._deals:
            raise CruelError(f"deal {deal} was not played in this comparison")
        played, game = self._deals[deal].games[player], Game(deal=deal, rules=self.rules)
        game.play(played.moves.split())
        game.comment = played.ending
        return game

    def __repr__(self) -> str:
        from cruel_widget.display.players import text_comparison

        return text_comparison(self)

    def _repr_html_(self) -> str:
        from cruel_widget.display.players import html_comparison

        return html_comparison(self)


def compare_players(
    players: Mapping[str, Player],
    deals: Iterable[int],
    rules: Rules | str = "cruel",
    *,
    max_moves: int = DEFAULT_MAX_MOVES,
    ceiling: bool = True,
    executor: "Executor | None" = None,
    progress: bool = True,
) -> PlayerComparison:
    """Let each player play the same deals.

    The games are played in this process, deal by deal, and each is the one that `autoplay` gives.

    Args:
        players: Each player's name and function. The others are compared with the first.
        deals: The deals' numbers, such as `range(1, 1001)`.
        rules: The rules.
        max_moves: A game is stopped, and lost, after so many moves.
        ceiling: Whether to have the solver try the deals that no player wins, on every core.
        executor: A `concurrent.futures.Executor` to do the work instead. It is left running.
            Other processes get fresh copies of a player and of all that it uses, such as a set or
            its own `Random()`. Only the `random` module still gives the same games there.
        progress: Whether to show a progress bar.

    Returns:
        A `PlayerComparison`, which shows itself as a table.

    Raises:
        CruelError: A player raises an error or gives no legal move, or an argument is no good.
        KeyboardInterrupt: It was stopped. The error's `partial` is the comparison so far.

    >>> players = {"first": lambda p, moves: moves[0], "last": lambda p, moves: moves[-1]}
    >>> len(compare_players(players, range(1, 11), progress=False).records())
    20
    """
    if not (isinstance(players, Mapping) and players and all(isinstance(n, str) for n in players)):
        raise CruelError('give the players by name, as in {"mine": my_player}')
    for player in players.values():
        check_player(player, max_moves)
    rules = Rules.parse(rules)
    work = partial(_play_deal, dict(players), rules, max_moves)
    rows: list[tuple[int, dict[str, _Game]]] = []
    verdicts: dict[int, Verdict] = {}

    def result(*, interrupted: bool) -> PlayerComparison:
        results = {deal: _Deal(games, verdicts.get(deal)) for deal, games in rows}
        return PlayerComparison(list(players), rules, interrupted, results)

    try:
        rows = for_each_deal(work, deals, executor, progress, on_every_core=False)
        if ceiling:
            verdicts = {n: "winnable" for n, games in rows if any(g.won for g in games.values())}
        if ceiling and (lost := [deal for deal, _ in rows if deal not in verdicts]):
            solved = survey(lost, rules, executor=executor, progress=progress)
            verdicts |= {row["deal"]: row["verdict"] for row in solved.records()}
    except Stopped as stop:
        if rows:
            stop.args = (f"Stopped after all {len(rows):,} deals were played, before the ceiling.",)
        rows = rows or stop.partial
        stop.partial = result(interrupted=True)
        raise
    return result(interrupted=False)


def _play_deal(
    players: dict[str, Player], rules: Rules, max_moves: int, deal: int
) -> tuple[int, dict[str, _Game]]:
    start, games = Position.deal(deal, rules), {}
    for name, player in players.items():
        played = play_through(player, start, max_moves, f"The player {name!r}", deal)
        games[name] = _Game(played.won, " ".join(played.moves), played.ending)
    return deal, games
