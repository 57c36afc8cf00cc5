"""Brings the autosaves of formats 1 and 2, with their `earlier` and `copy` files, to format 3.

An old file always becomes the same new file, and is deleted only once that is whole. So after a
kill at any point, the next board has every game once, and carries on with the move.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import exists, write_atomically
from cruel_widget.game.game import Game, cursor_of, read_autosave
from cruel_widget.game.game_file import VERSION, digest
from cruel_widget.game.json_files import write_json
from cruel_widget.game.record import Made, Record
from cruel_widget.widgets.autosave import Autosave

_MAIN_PLACE = 1_000_000
"""Above the number of any `earlier` file. Copies come after it, as Bring back had them first."""


def opened(text: str) -> Game:
    """The game in an autosave of any format, with a record."""
    game = read_autosave(text)
    if not cursor_of(game).record.id:
        cursor_of(game).become(cursor_of(read_autosave(_upgraded(text))))
    return game


def holds_every_line(text: str, game: Game) -> bool:
    """An old file does not say how its game was built, so its lines must tell."""
    saved = Game.from_json(text)
    with suppress(CruelError):
        for line in game.lines:
            saved.goto(line)
        return saved.start == game.start
    return False


def _upgraded(text: str, place: int = _MAIN_PLACE) -> str:
    """A good game file in format 3. Its record gives the tally what the old `result` gave."""
    data = json.loads(text)
    record, moves = Record(id=digest(f"{place} {text}"), place=place), data.pop("moves")
    if old := data.pop("result", None):
        record.hints, record.saw_solver = list(range(min(old["hints"], 1000))), old["solver"]
        if old["number"] > 0:
            record.number = old["number"]
            record.result = "unaided" if old["unaided"] else "won" if old["won"] else "lost"
        # Only then is it known that the player made every move.
        if old["complete"] and not old["solver"]:
            made = Made("player", 0, 0 if old["unaided"] else len(record.hints), False)
            moves = [{**move, "made": made} for move in moves]
    head = {name: data[name] for name in data if name not in ("format", "version", "record")}
    return write_json("game", VERSION, {**head, "record": asdict(record), "moves": []}, moves)


class OldFiles:
    """The files beside an autosave. Nothing is written until `move_to`."""

    def __init__(self, autosave: Autosave) -> None:
        self.texts: dict[str, str] = {}
        """Each new file's text, by its name."""
        self._old: dict[str, Path] = {}
        for label, offset in [("earlier", 0), ("copy", _MAIN_PLACE)]:
            for text, number, path in autosave.load_beside(label, _checked):
                new = _upgraded(text, offset + number)
                name = f"{json.loads(new)['record']['id']}.json"
                self.texts[name], self._old[name] = new, path

    def move_to(self, folder: Path) -> None:
        """Write the new files, and delete the old ones."""
        for name, old in list(self._old.items()):
            folder.mkdir(exist_ok=True)
            if not exists(folder / name):
                write_atomically(folder / name, self.texts[name])
            old.unlink(missing_ok=True)
            del self._old[name]


def _checked(text: str) -> str:
    Game.from_json(text)
    return text
