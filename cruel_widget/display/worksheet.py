"""A worksheet and its answer key, as HTML to print."""

from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from cruel_widget.display.annotations import Annotations
from cruel_widget.display.board import svg_compact
from cruel_widget.display.canvas import as_image, width_of
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted, listed, short_label
from cruel_widget.game.files import FilePath, check_replaceable, write_atomically
from cruel_widget.solver.graph import successors
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.questions import Question
from cruel_widget.tasks.task import Tasks, tasks_in
from cruel_widget.teaching.arithmetic import first_card, short_count
from cruel_widget.teaching.explanation import explain_redeal, why_inexplicable

_MOST_POSITIONS = 20_000
_MM_PER_UNIT = 0.136
"""At this scale twelve piles fit the page, a box has 8 mm a side, and a picture's print is 9 pt."""
_HALF_PAGE_MM = 89
_MOST_LINES = 8
_MOST_BLANKS = 8
# No size of paper is named, and a task is narrower than A4 and Letter.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ margin: 12mm }}
body {{ max-width: 184mm; margin: auto; background: #fff; color: #000;
 font: 10.5pt/1.3 system-ui, Arial, sans-serif; overflow-wrap: anywhere; orphans: 1; widows: 1 }}
header {{ display: flex; gap: 8mm; justify-content: space-between; align-items: baseline }}
h1 {{ margin: 0; font-size: 15pt }}
p {{ margin: 1.5mm 0 }}
section {{ display: inline-block; box-sizing: border-box; width: 100%; padding: 1mm 0;
 border-top: 1px solid #888; vertical-align: top; break-inside: avoid }}
section.narrow {{ width: 50%; padding-right: 3mm }}
img {{ display: block; width: 100% }}
.blanks {{ display: flex; flex-wrap: wrap; margin: 0; column-gap: 3mm }}
.blanks span {{ display: flex; flex: 1 0 38mm; align-items: end; gap: 1mm; height: 10mm }}
.blanks span::after {{ content: ""; flex: 1; border-bottom: 1px solid }}
.blanks .whole {{ flex-basis: 100% }}
header .blanks {{ flex: 0 0 75mm }}
@media screen and (width < 600px) {{ section.narrow {{ width: 100% }} header {{ display: block }} }}
</style>
<header><h1>{title}</h1>{name}</header>
<p>{note}</p>
{sections}
</html>
"""
_NOTE = (
    "Each pile's exposed card is drawn lowest, and a redeal counts as a move. "
    "In a packet, a card's place goes above it, and counts from 0."
)


class _Part(NamedTuple):
    """One task as it is printed, on the sheet or in the key."""

    prompt: str
    svg: str
    below: str
    """HTML."""


def save_worksheet(
    tasks: Tasks, path: FilePath, *, title: str | None = "Cruel"
) -> tuple[Path, Path]:
    """Write a worksheet and its answer key as two HTML files, to print on A4 or Letter.

    Args:
        tasks: A `RedealQuiz`, a `PuzzleWidget`, or a list of puzzles and of a quiz's questions.
        path: The worksheet's name, which ends in `.html`. The key's has `-key` before that.
        title: The heading of both. None gives "Cruel".

    Returns:
        The paths of the worksheet and of the key.

    Raises:
        CruelError: There are no tasks or too many, or the name has another ending.
        OSError: A file cannot be written.

    >>> [file.name for file in save_worksheet([Puzzle("KH QH")], "monday.html")]
    ['monday.html', 'monday-key.html']
    """
    sheet, listed_tasks = Path(path), tasks_in(tasks)
    if sheet.suffix.lower() != ".html":
        raise CruelError(f"cannot save {str(path)!r}: a worksheet's name must end in .html")
    parts = [
        _puzzle(each) if isinstance(each, Puzzle) else _question(each) for each in listed_tasks
    ]
    positions, key = [each.position for each in listed_tasks], sheet.with_stem(f"{sheet.stem}-key")
    blank, solved = zip(*parts, strict=True)
    title = "Cruel" if title is None else str(title)
    check_replaceable(sheet, "")
    write_atomically(key, _page(f"{title}: answer key", "", solved, positions))
    write_atomically(sheet, _page(title, _blanks(["Name:"]), blank, positions))
    return sheet, key


def _page(title: str, name: str, parts: tuple[_Part, ...], positions: list[Position]) -> str:
    sections = []
    for number, (part, position) in enumerate(zip(parts, positions, strict=True), 1):
        width = _MM_PER_UNIT * width_of(part.svg)
        sections.append(
            f'<section class="{"narrow" if width <= _HALF_PAGE_MM else "wide"}">'
            f"<p><b>{number}.</b> {escape(part.prompt)}</p>"
            f'<div style="max-width:{width:.1f}mm">{as_image(part.svg, str(position))}</div>'
            f"{part.below}</section>"
        )
    page = _PAGE.format(title=escape(title), name=name, note=_NOTE, sections="".join(sections))
    return page.encode(errors="replace").decode()


def _question(question: Question) -> tuple[_Part, _Part]:
    position, target = question.position, question.target
    prompt = f"{question.prompt} {_rules(position)}"
    if target:
        move, svg = Move(question.solution[0]), svg_compact(position, "", Annotations((target,)))
        said = f"<p><b>{short_label(move)}</b>. {_count(position.play(move), target)}</p>"
        return _Part(prompt, svg, _blanks(["Your move:"])), _Part(prompt, svg, said)
    redeal = explain_redeal(position)
    # With five columns, two small questions fit side by side.
    diagram = partial(svg_derivation, redeal, is_compact=True, fewest_columns=5)
    said = f"<p><b>{listed(redeal.exposed)}</b></p>"
    return (
        _Part(prompt, diagram(is_blank=True), _blanks(["Exposed:"])),
        _Part(prompt, diagram(), said),
    )


def _puzzle(puzzle: Puzzle) -> tuple[_Part, _Part]:
    position, card = puzzle.position, puzzle.goal.card
    prompt = f"{puzzle.task} {_rules(position)}"
    svg = svg_compact(position, "", Annotations((card,) if card else ()))
    lines = right_lines(puzzle, _MOST_LINES)
    said = "<br>Or ".join(_solution(puzzle, line) for line in lines or [puzzle.solution])
    if not lines:
        said += "<br>Other lines that reach the goal are right too, so check a different answer."
    if puzzle.explanation:
        said += f" {escape(puzzle.explanation)}"
    return _Part(prompt, svg, _move_blanks(puzzle.within)), _Part(prompt, svg, f"<p>{said}</p>")


def _solution(puzzle: Puzzle, line: list[Move]) -> str:
    said = f"<b>{', '.join(map(short_label, line))}</b> ({counted(len(line), 'move')})."
    if puzzle.goal.card and line[-1] == REDEAL:
        which = "the last redeal" if line.count(REDEAL) > 1 else "the redeal"
        said += f" {_count(puzzle.position.play(line[:-1]), puzzle.goal.card, which)}"
    return said


def _rules(position: Position) -> str:
    rules = position.rules
    order = "" if why_inexplicable(rules) else f"Piles are gathered {first_card(rules)} card first."
    is_cruel = str(rules) in ("cruel", "aisleriot")
    return order if is_cruel else f"{order} ({position_caption(position)})"


def _move_blanks(limit: int | None) -> str:
    # Without a limit, a count of blanks would tell how long the solution is.
    if limit is None or limit > _MOST_BLANKS:
        return _blanks(["Your moves:", "", ""], "whole")
    return _blanks([f"Move {n}:" for n in range(1, limit + 1)] if limit > 1 else ["Your move:"])


def _blanks(labels: list[str], kind: str = "") -> str:
    """A line to write on after each label."""
    lines = "".join(f'<span class="{kind}">{label}</span>' for label in labels)
    return f'<p class="blanks">{lines}</p>'


def _count(position: Position, card: Card, which: str = "the redeal") -> str:
    """Why the redeal of this position exposes the card."""
    if why_inexplicable(position.rules):
        return ""
    return f"Before {which}, {short_count(explain_redeal(position).trace(card), position.rules)}."


def right_lines(puzzle: Puzzle, most: int) -> list[list[Move]] | None:
    """The puzzle's own solution is first. None if there are over `most`, or too many to try."""
    if puzzle.within is None or has_shuffle_left(puzzle.position):
        return None
    lines, tried = [puzzle.solution], 0
    stack: list[tuple[Position, list[Move]]] = [(puzzle.position, [])]
    while stack:
        position, before = stack.pop()
        for move, after in successors(position).items():
            line, tried = [*before, move], tried + 1
            if puzzle.goal.is_met(after):
                lines += [line] if line != puzzle.solution else []
            elif len(line) < puzzle.within:
                stack.append((after, line))
        if len(lines) > most or tried > _MOST_POSITIONS:
            return None
    return lines
