"""`cruel-widget solve`, `survey`, `mark` and `html`."""

import csv
import json
import os
import re
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cruel_widget.engine.deals import WRITTEN_DEAL, deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import printable, quoted
from cruel_widget.explaining.solution import solve
from cruel_widget.game.files import MAX_BYTES, decoded, read_whole, write_atomically
from cruel_widget.game.game import Game
from cruel_widget.game.pasted import read_pasted
from cruel_widget.homework.assignment import Homework
from cruel_widget.homework.marking import mark_folder
from cruel_widget.homework.marks import marks_as_csv
from cruel_widget.surveys.many_deals import MAX_DEALS, Stopped
from cruel_widget.surveys.survey import DealResult, DealWithRedeals, survey
from cruel_widget.tasks.puzzle import Puzzle


def report_solution(options: Namespace) -> None:
    """Print one position's verdict."""
    position = _position(" ".join(options.subject), options.rules)
    aims = {name: getattr(options, name) for name in ("short", "shortest", "fewest_redeals")}
    found = solve(position, budget=options.budget, **aims)
    if options.json:
        print(
            json.dumps({"position": str(position), "rules": str(position.rules), **asdict(found)})
        )
    else:
        verdict, *line = repr(found).replace("try budget=", "try --budget ").splitlines()
        print(f"{verdict} (rules: {position.rules})", *line, sep="\n")


def report_survey(options: Namespace) -> None:
    """Print many deals' verdicts. After Ctrl+C, those so far."""
    deals, rules = _deals(options.deals), options.rules or "cruel"
    fewest, progress = options.fewest_redeals, sys.stderr.isatty()
    try:
        result = survey(
            deals, rules, budget=options.budget, fewest_redeals=fewest, progress=progress
        )
    except Stopped as stop:
        result = stop.partial
    if options.csv:
        columns = DealWithRedeals._fields if fewest else DealResult._fields
        writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(result.records())
    elif options.json:
        rate = result.win_rate if result.records() else None
        summary = {"rules": str(result.rules), "counts": result.counts, "win_rate": rate}
        details = {"interval": result.interval, "interrupted": result.interrupted}
        print(json.dumps({**summary, **details, "records": result.records()}))
    else:
        print(result)
    if result.interrupted:
        raise KeyboardInterrupt


def report_marks(options: Namespace) -> None:
    """Print the marks as CSV or, if they go to a file, a line for each student."""

    def generated(name: str) -> list[Puzzle]:
        return [Puzzle.generate(level, seed=name) for level in options.levels]

    if options.homework is None:
        if options.quiz:
            raise CruelError("--quiz needs --homework, with the assignment's name")
        tasks = generated if options.levels else options.tasks
        marks = mark_folder(options.folder, tasks, layout=options.layout)
    elif options.levels:
        homework = Homework(options.homework, options.levels, quiz=options.quiz)
        marks = homework.mark(options.folder, layout=options.layout)
    else:
        raise CruelError("--homework needs --levels, and takes no --tasks")
    layout = f"Layout: {marks.layout}"
    if not options.output:
        print(layout, file=sys.stderr)
        print(marks_as_csv(marks, options.totals), end="")
        return
    marks.save(options.output, totals=options.totals)
    print("\n".join([layout, *map(_total_line, marks.totals())]) if options.totals else marks)


def _total_line(total: dict[str, Any]) -> str:
    who = total["submitter"] + (f" ({total['id']})" if total["id"] else "")
    return printable("; ".join([f"{who}: {total['right']} of {total['out_of']}", *total["flags"]]))


def save_page(options: Namespace) -> None:
    """Write a game file's page, and print its name."""
    # Imported here, as the widget libraries are slow to load and no other command needs them.
    from cruel_widget.widgets.board.viewer import game_page

    game, source = Game.load(options.game), Path(options.game).expanduser()
    output = Path(options.output or source.with_suffix(".html")).expanduser()
    write_atomically(output, game_page(game, {"show_preview": options.preview}))
    print(printable(str(output)))


def _position(subject: str, rules: str | None) -> Position:
    if re.fullmatch(rf"-?{WRITTEN_DEAL}", subject):
        return Position.deal(deal_number(subject), rules or "cruel")
    # Not Path.is_file, which raises on a position that is too long to be a file's name.
    is_file = os.path.lexists(subject) or re.search(r"\.[a-zA-Z]{2,5}$", subject)
    if subject != "-" and not is_file:
        return _read(subject, rules, is_pasted="\n" in subject)
    try:
        text = (
            decoded(sys.stdin.buffer.read(MAX_BYTES + 1)) if subject == "-" else read_whole(subject)
        )
        if not text.strip():
            raise CruelError("it is empty")
        return _read(text, rules, is_pasted=True)
    except CruelError as error:
        raise CruelError(f"cannot read {quoted(subject)}: {error}") from None


def _read(text: str, rules: str | None, *, is_pasted: bool) -> Position:
    pasted = read_pasted(text, Rules.parse(rules or "cruel"), overrule=rules is not None)
    if not pasted.game:
        raise CruelError("it has moves, but lacks a position or a line such as 'Deal 617'")
    pasted.game.play(pasted.moves)
    if pasted.note and is_pasted:
        print(pasted.note, file=sys.stderr)
    return position_of(pasted.game, rules)


def _deals(words: list[str]) -> list[int]:
    deals: list[int] = []
    if grouped := re.search(r"[\d-]*\d,\d{3}\b", " ".join(words)):
        raise CruelError(
            f"{grouped[0]} may be one number or two: leave out the comma, or use a space"
        )
    for word in " ".join(words).replace(",", " ").split():
        bare = str(deal_number(word)) if re.match("#|ms", word, re.I) else word
        span = re.fullmatch(r"(\d{1,20})(?:-(\d{1,20}))?", bare)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise CruelError(f"{quoted(word)} names no deals: write 617, or 1-1000")
        first, last = int(span[1]), int(span[2] or span[1])
        if len(deals) + last - first >= MAX_DEALS:
            raise CruelError(f"a survey takes at most {MAX_DEALS:,} deals")
        deals += range(first, last + 1)
    return deals
