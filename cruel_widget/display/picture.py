"""Pictures for slides and handouts."""

import os
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from cruel_widget.display.canvas import PAPER
from cruel_widget.display.comparison import both_redeals, differences, svg_comparison
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.display.marks import read_marks
from cruel_widget.display.svg import svg_board
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import PositionLike, position_of
from cruel_widget.teaching.explanation import Explanation


@dataclass(frozen=True, repr=False)
class Picture:
    """A standalone SVG picture, which shows itself in a notebook."""

    svg: str
    description: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an `.svg` file. If that fails, a file that was there is left whole."""
        target = Path(path)
        if target.suffix.lower() != ".svg":
            raise CruelError(f"cannot save {str(target)!r}: a picture's name must end in .svg")
        target = target.resolve()
        draft = target.with_name(f".{secrets.token_hex(4)}.svg")
        try:
            draft.write_text(self.svg, encoding="utf-8")
            draft.replace(target)
        except OSError as error:
            raise type(error)(error.errno, error.strerror, str(path)) from None
        finally:
            if draft.exists():
                draft.unlink()

    def __repr__(self) -> str:
        return self.description

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    subject: PositionLike | Explanation,
    *,
    highlight: str | Iterable[str] = (),
    arrows: str | Iterable[str] | Mapping[str, str] = (),
    caption: str | None = None,
) -> Picture:
    """A position, or the result of `explain_redeal`, on white paper.

    `highlight` rings cards. An arrow is written like a move, `"9C-TC"`, and need not be legal;
    on a derivation, a lone card draws its way through the redeal. A dict gives arrows labels.
    """
    marks = read_marks(highlight, arrows)
    caption = None if caption is None else str(caption)
    if isinstance(subject, Explanation):
        return Picture(svg_derivation(subject, caption, marks), repr(subject))
    position = position_of(subject)
    return Picture(svg_board(position, caption, marks, PAPER), repr(position))


def compare_redeals(position: PositionLike) -> Picture:
    """A position redealt top-first and bottom-first, side by side, with the differences marked."""
    redeals = both_redeals(position_of(position))
    results = (f"{redeal.before.rules.gather + ':':13} {redeal.after}" for redeal in redeals)
    return Picture(svg_comparison(*redeals), "\n".join([differences(*redeals), *results]))
