"""The table of every move, in text and in HTML."""

from html import escape

from cruel_widget.explaining.analysis import Analysis

_HEADINGS = ("move", "verdict", "moves to win", "shortest", "reason")
_NO_MOVE = "There is no legal move."


def text_table(analysis: Analysis) -> str:
    """A line for each move, under the headings."""
    rows = [_HEADINGS, *_cells(analysis)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(lines) if analysis.rows else _NO_MOVE


def html_table(analysis: Analysis) -> str:
    """The same cells. Only the reason wraps."""

    def row(tag: str, cells: tuple[str, ...]) -> str:
        styles = ["white-space:nowrap"] * (len(cells) - 1) + ["min-width:16em;max-width:32em"]
        return "".join(
            f'<{tag} style="text-align:left;{style}">{escape(cell)}</{tag}>'
            for cell, style in zip(cells, styles, strict=True)
        )

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in _cells(analysis))
    head = f"<thead><tr>{row('th', _HEADINGS)}</tr></thead>"
    return f"<table>{head}<tbody>{body}</tbody></table>" if body else f"<p>{_NO_MOVE}</p>"


def _cells(analysis: Analysis) -> list[tuple[str, ...]]:
    return [
        (
            str(row.move),
            row.verdict,
            str(row.moves_to_win or ""),
            ("proved" if row.is_shortest else "not proved") if row.moves_to_win else "",
            row.reason,
        )
        for row in analysis.rows
    ]
