"""A redeal's permutation as rings of cards."""

from math import cos, pi, sin

from cruel_widget.display import faces
from cruel_widget.display.canvas import HEADING, MARGIN, PAPER, centred, document, text
from cruel_widget.engine.cards import Pile
from cruel_widget.teaching.explanation import Explanation

_WIDTH = 1200
_SPACING = 205
"""From one card of a ring to the next."""
_CLEAR = 76
"""How far an arrow stays from the middle of a card."""
_PAD = 92
_LINE = f'fill="none" stroke="{PAPER.ink}" stroke-width="4" stroke-linecap="round"'


def svg_cycles(redeal: Explanation) -> str:
    """The longest cycle comes first. Beside each card is its index in the listing."""
    cycles = sorted(redeal.cycles, key=len, reverse=True)
    width = max(_WIDTH, 2 * (_radius(cycles[0]) + _PAD + MARGIN) if cycles else 0)
    parts = [faces.suit_shapes(), text(MARGIN, 44, "Each card takes the next one's index", HEADING)]
    x, y, bottom = float(MARGIN), 60.0, 60.0
    for cycle in cycles:
        size = 2 * (_radius(cycle) + _PAD)
        if x + size > width - MARGIN + 1:
            x, y = MARGIN, bottom
        parts.append(_ring(redeal, cycle, x + size / 2, y + size / 2))
        x, bottom = x + size, max(bottom, y + size)
    return document(width, bottom + MARGIN, cycles_in_words(redeal), PAPER, parts)


def cycles_in_words(redeal: Explanation) -> str:
    """`"(K♥ Q♥) (J♠)"`."""
    return " ".join(f"({' '.join(card.label for card in cycle)})" for cycle in redeal.cycles)


def _radius(cycle: Pile) -> float:
    return 0 if len(cycle) == 1 else max(100, _SPACING * len(cycle) / (2 * pi))


def _ring(redeal: Explanation, cycle: Pile, middle_x: float, middle_y: float) -> str:
    radius, turn, parts = _radius(cycle), 2 * pi / len(cycle), []
    listing = sum(redeal.before.piles, ())

    def point(angle: float) -> tuple[float, float]:
        return round(middle_x + radius * sin(angle), 1), round(middle_y - radius * cos(angle), 1)

    for step, card in enumerate(cycle):
        x, y = point(step * turn)
        left, top = x - faces.CHIP_WIDTH / 2, y - faces.CHIP_HEIGHT / 2 + 14
        parts += [faces.chip(card, left, top, redeal.trace(card).pile)]
        parts += [centred(x, top - 7, listing.index(card), 'font-weight="600"')]
        if not radius:
            parts.append(centred(x, y + 84, "stays", 'font-size="21"'))
            continue
        end = (step + 1) * turn - _CLEAR / radius
        (x1, y1), (x2, y2) = point(step * turn + _CLEAR / radius), point(end)
        head = f"translate({x2} {y2})rotate({end * 180 / pi:.0f})"
        parts.append(f'<path d="M{x1} {y1}A{radius:.0f} {radius:.0f} 0 0 1 {x2} {y2}" {_LINE}/>')
        parts.append(f'<path d="M8 0-10-9V9z" transform="{head}"/>')
    return f'<g data-cycle="{len(cycle)}">{"".join(parts)}</g>'
