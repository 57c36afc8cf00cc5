"""The frame of a standalone SVG picture, and text that stays text."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

from cruel_widget.engine.errors import CruelError

MARGIN = 20
BOLD = 'font-weight="600"'
_PIXELS_PER_UNIT = 0.56
# JupyterLab does not shrink an SVG picture to fit, so one with many piles starts smaller.
_MOST_PIXELS = 800
_LARGE_WIDTH, _LARGE_HEIGHT, _SCREEN_HEIGHT = 1080, 370, 590
_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Ground(NamedTuple):
    """A background, and the colour that is written on it."""

    colour: str
    ink: str


FELT = Ground("#276b52", "#e9f3ee")
PAPER = Ground("#fff", "#1c1f27")


class Box(NamedTuple):
    """A rectangle, such as the part of a card that can be seen."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box", gap: float = 0) -> bool:
        """Whether the two come closer than `gap`."""
        return (
            self.x - gap < other.x + other.width
            and other.x < self.x + self.width + gap
            and self.y - gap < other.y + other.height
            and other.y < self.y + self.height + gap
        )


def text_width(words: str, size: float) -> float:
    """At least the width of a line, in the wide fonts that a viewer may choose, and in bold."""

    def ems(letter: str) -> float:
        if letter in "mwMW@%" or east_asian_width(letter) in "WFA":
            return 1.1
        return 0.5 if letter in " fijlrtI.,:;'!()-" else 0.72 if letter.islower() else 0.85

    return size * sum(map(ems, words))


def wrapped(words: str, width: float, size: float) -> list[str]:
    """Lines that fit a width. A word that is too long for a line is broken."""
    lines = []
    for given in words.splitlines():
        line, used = "", 0.0
        for letter in " ".join(given.split()):
            line, used = line + letter, used + text_width(letter, size)
            if used > width and letter != " " and line[1:]:
                head, space, line = line.rpartition(" ")
                head, line = (head, line) if space else (line[:-1], letter)
                lines.append(head)
                used = text_width(line, size)
        lines += [line] if line else []
    return lines


def text(x: float, y: float, words: object, style: str = "") -> str:
    """A line of text. `style` holds further attributes."""
    return f'<text x="{x:g}" y="{y:g}" {style}>{_as_text(str(words))}</text>'


def centred(x: float, y: float, words: object, style: str = "") -> str:
    """A line of text whose middle is at `x`."""
    return text(x, y, words, f'text-anchor="middle" {style}')


class Words(NamedTuple):
    """Lines of text as markup, and the height that they take."""

    markup: str
    height: float


def paragraph(
    words: str, x: float, top: float, width: float, size: int = 27, style: str = ""
) -> Words:
    """Text that is wrapped to a width. Every picture's captions are made here."""
    lines, step = wrapped(words, width, size), round(size * 4 / 3)
    style = f'font-size="{size}" {style}'
    markup = (text(x, top + size + step * row, line, style) for row, line in enumerate(lines))
    return Words("".join(markup), step * len(lines))


def words_or_nothing(value: object) -> str:
    """A caption or a label as text. None gives no words, and not the word "None"."""
    return "" if value is None else str(value)


def document(width: float, height: float, title: str, ground: Ground, parts: Iterable[str]) -> str:
    """A whole picture. `title` describes it to those who cannot see it."""
    scale = min(_PIXELS_PER_UNIT, _MOST_PIXELS / width)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'role="img" viewBox="0 0 {width:g} {height:g}" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" style="max-width:100%;height:auto" '
        f'font-family="system-ui,Arial,sans-serif" font-size="24" fill="{ground.ink}">'
        f"<title>{_as_text(title)}</title>"
        f'<rect width="{width:g}" height="{height:g}" rx="18" fill="{ground.colour}"/>'
        f"{''.join(parts)}</svg>"
    )


def in_size(svg: str, size: str, tallest: float = _SCREEN_HEIGHT) -> str:
    """The picture as it is or, if "large", enlarged within a projector's screen."""
    if size not in ("normal", "large"):
        raise CruelError(f'size must be "normal" or "large", not {size!r}')
    found = re.search(r'viewBox="0 0 (\S+) (\S+)" (width="(\d+)" height="\d+")', svg)
    if size == "normal" or not found:
        return svg
    width, height, normal = map(float, found.group(1, 2, 4))
    wanted = max(_LARGE_HEIGHT / height, 1.25 * normal / width)
    scale = min(wanted, _LARGE_WIDTH / width, tallest / height)
    return svg.replace(found[3], f'width="{width * scale:.0f}" height="{height * scale:.0f}"', 1)


def width_of(svg: str) -> float:
    """A whole picture's width, in its own units."""
    return float(svg.partition('viewBox="0 0 ')[2].partition(" ")[0])


def as_image(svg: str, description: str, *, shrinks: bool = True) -> str:
    """An image in HTML. Unlike SVG itself, it shows in a notebook that is not trusted."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    most = "100%" if shrinks else "none"
    return f'<img src="{source}" style="max-width:{most}" alt="{_as_text(description)}">'


def _as_text(words: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", words))
