"""A redeal's permutation as rings of cards, in a picture that fits a slide."""

from itertools import count
from math import atan2, ceil, degrees

from cruel_widget.display import faces
from cruel_widget.display.canvas import BOLD, MARGIN, PAPER, centred, document, paragraph
from cruel_widget.engine.cards import Card, Pile
from cruel_widget.teaching.explanation import Explanation

_LEAST_WIDTH = 1000
_SLIDE = 9 / 16
_STEP, _STILL_STEP = 96, faces.CHIP_WIDTH + 6
_CARD_HEIGHT = 30 + faces.CHIP_HEIGHT
"""With the index above it."""
_ROW_STEP = _CARD_HEIGHT + 42
_GAP = 24


def svg_cycles(redeal: Explanation) -> str:
    """The longest cycle comes first, and the cards that stay come last."""
    cycles = sorted(redeal.cycles, key=len, reverse=True)
    least = max([_LEAST_WIDTH, *(_width(cycle) + 2 * MARGIN for cycle in cycles)])
    layouts = ((width, *_laid_out(redeal, cycles, width)) for width in count(least, _STEP))
    width, parts, height = next(each for each in layouts if each[2] <= _SLIDE * each[0])
    return document(width, height, cycles_in_words(redeal), PAPER, parts)


def cycles_in_words(redeal: Explanation) -> str:
    """`"(K♥ Q♥) (J♠)"`."""
    return " ".join(f"({' '.join(card.label for card in cycle)})" for cycle in redeal.cycles)


def _laid_out(redeal: Explanation, cycles: list[Pile], width: int) -> tuple[list[str], float]:
    """The picture's parts, and its height."""
    parts, bottom = [faces.suit_shapes()], float(MARGIN)
    sections = [
        ("Each card takes the next one's index", [c for c in cycles if c[1:]], _ROW_STEP),
        ("These cards stay where they are", [c for c in cycles if not c[1:]], 0),
    ]
    for heading, rings, second_row in filter(lambda section: section[1], sections):
        words = paragraph(heading, MARGIN, bottom, width, style=BOLD)
        parts.append(words.markup)
        x, y = MARGIN, bottom + words.height + 4
        for cycle in rings:
            if x + _width(cycle) > width - MARGIN:
                x, y = MARGIN, bottom
            parts.append(_ring(redeal, cycle, x, y))
            x, bottom = x + _width(cycle), y + second_row + _CARD_HEIGHT + _GAP
    return parts, bottom


def _width(cycle: Pile) -> int:
    return ceil(len(cycle) / 2) * _STEP + _GAP if cycle[1:] else _STILL_STEP


def _ring(redeal: Explanation, cycle: Pile, left: float, top: float) -> str:
    """A ring runs to the right along one row, and back along another."""
    out, back = ceil(len(cycle) / 2), len(cycle) // 2
    corners = [(left + n * _STEP, top) for n in range(out)]
    first_back = left + (out + back - 2) * _STEP / 2
    corners += [(first_back - n * _STEP, top + _ROW_STEP) for n in range(back)]
    parts = [_card(redeal, card, *corner) for card, corner in zip(cycle, corners, strict=True)]
    if back:
        parts += map(_arrow, corners, corners[1:] + corners[:1])
    return f'<g data-cycle="{len(cycle)}">{"".join(parts)}</g>'


def _card(redeal: Explanation, card: Card, x: float, y: float) -> str:
    index = sum(redeal.before.piles, ()).index(card)
    chip = faces.chip(card, x, y + _CARD_HEIGHT - faces.CHIP_HEIGHT, redeal.trace(card).pile)
    return chip + centred(x + faces.CHIP_WIDTH / 2, y + 23, index, BOLD)


def _arrow(start: tuple[float, float], end: tuple[float, float]) -> str:
    """A short arrow, midway between two cards. Those that go down and up keep apart."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    x = start[0] + (dx + faces.CHIP_WIDTH) / 2 + 12 * dy / _ROW_STEP
    y = start[1] + (dy + _CARD_HEIGHT) / 2 + (0 if dy else 14)
    place = f"translate({x:g} {y:g})rotate({degrees(atan2(dy, dx)):.0f})"
    return f'<path d="M-17-2H3V-9L18 0 3 9V2H-17z" transform="{place}"/>'
