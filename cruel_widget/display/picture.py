"""Pictures for slides and handouts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Literal

from cruel_widget.display.annotations import read_annotations
from cruel_widget.display.board import svg_board, svg_compact
from cruel_widget.display.canvas import PAPER, as_image, in_size
from cruel_widget.display.comparison import (
    both_redeals,
    differences,
    displaced,
    svg_comparison,
    svg_two_positions,
)
from cruel_widget.display.cycles import cycles_in_words, svg_cycles
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.display.explained_move import drawn_move
from cruel_widget.display.graph import svg_with_legend
from cruel_widget.display.players import svg_players
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import PositionLike, position_of
from cruel_widget.engine.words import listed
from cruel_widget.explaining.move import MoveExplanation
from cruel_widget.game.files import FilePath, write_atomically
from cruel_widget.game.game import Game
from cruel_widget.players.comparison import PlayerComparison
from cruel_widget.solver.graph import PositionGraph
from cruel_widget.teaching.explanation import Explanation, explain_redeal

Size = Literal["normal", "large"]


@dataclass(frozen=True, repr=False)
class Picture:
    """A standalone SVG picture, which shows itself in a notebook.

    Attributes:
        svg: The picture's markup.
        description: What it shows, as text.

    >>> draw("KH QH").svg[:4]
    '<svg'
    """

    svg: str
    description: str

    def save(self, path: FilePath) -> None:
        """Write the picture to a file. If that fails, a file that was there is left whole.

        Args:
            path: The file's name, which ends in `.svg`.

        Raises:
            CruelError: The name has another ending.
            OSError: The file cannot be written.

        >>> draw("KH QH").save("two-cards.svg")
        """
        if Path(path).suffix.lower() != ".svg":
            raise CruelError(f"cannot save {str(path)!r}: a picture's name must end in .svg")
        write_atomically(path, self.svg)

    def __repr__(self) -> str:
        return self.description

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return as_image(self.svg, self.description)


def draw(
    subject: PositionLike | Explanation | MoveExplanation | PositionGraph | PlayerComparison,
    *,
    highlight: str | Iterable[str] = (),
    arrows: str | Iterable[str] | Mapping[str, str] = (),
    caption: str | None = None,
    compact: bool = False,
    blank: bool = False,
    size: Size = "normal",
) -> Picture:
    """Draw a position or a result on white paper, for a slide or a handout.

    Args:
        subject: A position, a game, a board, or the result of `explain_redeal`,
            `explain_move`, `position_graph` or `compare_players`.
        highlight: The cards to ring.
        arrows: Arrows, each written like a move, which need not be legal. On a redeal, a lone card
            draws that card's way. A dict gives each arrow a label.
        caption: Words at the top. For a game, it defaults to the game's comment.
        compact: Whether to draw little more than the piles, with the foundations as a line of text.
        blank: Whether to leave a redeal's counts, packet and new piles for a student to fill in.
        size: `"normal"`, or `"large"` for a projector.

    Returns:
        A `Picture`.

    Raises:
        CruelError: An argument cannot be read, a mark is on a card that cannot be seen, or
            `blank` is asked of something that is no redeal.

    >>> picture = draw("KH JH / QH", highlight="KH", arrows={"JH-QH": "build"})
    >>> "build" in picture.svg
    True
    """
    marks = read_annotations(highlight, arrows)
    caption = None if caption is None else str(caption)
    if isinstance(subject, Explanation):
        svg = svg_derivation(
            subject, caption, marks, is_blank=blank, is_compact=compact, is_wide=size == "large"
        )
        return Picture(in_size(svg, size), repr(subject.before if blank else subject))
    if blank:
        raise CruelError("only a redeal can be blank: write draw(explain_redeal(...), blank=True)")
    if isinstance(subject, PlayerComparison | MoveExplanation | PositionGraph) and any(marks):
        raise CruelError(f"a {type(subject).__name__} has no cards to mark")
    if isinstance(subject, PlayerComparison):
        return Picture(in_size(svg_players(subject, caption), size), repr(subject))
    if isinstance(subject, MoveExplanation):
        svg, description = drawn_move(subject, caption or "")
        return Picture(in_size(svg, size), description)
    if isinstance(subject, PositionGraph):
        # A graph's height has no limit, as its labels would be too small on one screen.
        return Picture(in_size(svg_with_legend(subject, caption or ""), size, inf), repr(subject))
    position = position_of(subject)
    if caption is None and isinstance(game := getattr(subject, "game", subject), Game):
        caption = game.comment or None
    if compact:
        return Picture(in_size(svg_compact(position, caption or "", marks), size), repr(position))
    return Picture(in_size(svg_board(position, caption, marks, PAPER), size), repr(position))


def draw_cycles(position: PositionLike, *, size: Size = "normal") -> Picture:
    """Draw the permutation that a redeal makes of a position's cards, as its cycles.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        size: `"normal"`, or `"large"` for a projector.

    Returns:
        A `Picture`, with a ring of cards for each of the explanation's `cycles`. It fits a slide.

    Raises:
        CruelError: The position cannot be read, or its rules shuffle or have no redeal.

    >>> draw_cycles("KH QH / KS QS")
    (K♥ K♠) (Q♥ Q♠)
    """
    redeal = explain_redeal(position)
    return Picture(in_size(svg_cycles(redeal), size), cycles_in_words(redeal))


def compare_redeals(position: PositionLike, *, size: Size = "normal") -> Picture:
    """Draw a position's top-first and bottom-first redeals side by side.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        size: `"normal"`, or `"large"` for a projector.

    Returns:
        A `Picture`, in which the differences are marked.

    Raises:
        CruelError: The position cannot be read, or its rules shuffle or have no redeal.

    >>> print(compare_redeals("KH QH JH / KS QS").description.splitlines()[0])
    The orders differ in 2 piles. Each exposes 1 card that the other buries.
    """
    redeals = both_redeals(position_of(position))
    results = (f"{redeal.before.rules.gather + ':':13} {redeal.after}" for redeal in redeals)
    return Picture(
        in_size(svg_comparison(*redeals), size), "\n".join([differences(*redeals), *results])
    )


def compare_positions(
    one: PositionLike,
    other: PositionLike,
    *,
    captions: tuple[str, str] = ("First", "Second"),
    size: Size = "normal",
) -> Picture:
    """Draw two positions side by side.

    Args:
        one: The position on the left.
        other: The position on the right.
        captions: The words above each.
        size: `"normal"`, or `"large"` for a projector.

    Returns:
        A `Picture`, which rings each card that lies elsewhere in the other position.

    Raises:
        CruelError: A position cannot be read, or there are not two captions.

    >>> compare_positions("KH JH / QH", "KH / QH JH")
    They differ in where J♥ lies.
    """
    if not isinstance(captions, tuple | list) or len(captions) != 2:
        raise CruelError(f"give two captions, one for each position, not {captions!r}")
    pair = position_of(one), position_of(other)
    moved = displaced(*pair)
    verb = "lies" if len(moved) == 1 else "lie"
    said = f"They differ in where {listed(moved)} {verb}." if moved else "The cards lie alike."
    if pair[0].rules != pair[1].rules:
        said += f" The rules differ: {pair[0].rules}; {pair[1].rules}."
    elif pair[0].redeals_left != pair[1].redeals_left:
        said += f" The redeals left differ: {pair[0].redeals_left} and {pair[1].redeals_left}."
    return Picture(in_size(svg_two_positions(pair, captions, said), size), said)
