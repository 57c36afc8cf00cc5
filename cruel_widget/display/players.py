"""A comparison of players as a table with bars, in text, in HTML and in SVG."""

from html import escape
from typing import NamedTuple

from cruel_widget.display.canvas import BOLD, MARGIN, PAPER, document, paragraph, text
from cruel_widget.engine.text.cleaning import printable
from cruel_widget.engine.words import counted
from cruel_widget.players.comparison import PlayerComparison
from cruel_widget.surveys.intervals import wilson

_BAR_CHARACTERS = 20
_SCALE = 1000


class _Row(NamedTuple):
    name: str
    rate: float
    interval: tuple[float, float]
    difference: str = ""

    @property
    def rate_text(self) -> str:
        low, high = self.interval
        return f"{self.rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def text_comparison(comparison: PlayerComparison) -> str:
    """A line for each player, between the caption and the notes."""
    rows = _rows(comparison)
    cells = [_headings(comparison), *([printable(r.name), r.rate_text, r.difference] for r in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    bars = ["", *("█" * round(_BAR_CHARACTERS * row.rate) for row in rows)]
    lines = [
        "  ".join([*map(str.ljust, line, widths), bar]).rstrip()
        for line, bar in zip(cells, bars, strict=True)
    ]
    return "\n".join([_caption(comparison), *(lines if rows else [])])


def html_comparison(comparison: PlayerComparison) -> str:
    """The same table. The bar lies under its rate, so that all fits a phone."""
    rows, left = _rows(comparison), 'style="text-align:left"'
    head = "".join(f"<th {left}>{escape(heading)}</th>" for heading in _headings(comparison))
    body = "".join(
        f"<tr><th {left}>{escape(row.name)}</th><td {left}>{row.rate_text}{_bar(row)}</td>"
        f"<td {left}>{row.difference}</td></tr>"
        for row in rows
    )
    table = (
        '<table style="margin-left:0;font-size:1em;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
    return f"<p>{_caption(comparison)}</p>{table if rows else ''}"


def svg_players(comparison: PlayerComparison, caption: str | None) -> str:
    """A bar for each player's rate, with its interval, on a scale from 0 to 100%."""
    said = paragraph(
        _caption(comparison) if caption is None else caption, MARGIN, MARGIN, _SCALE, 24
    )
    parts, y = [said.markup], MARGIN + said.height + 10
    for row in _rows(comparison):
        name = paragraph(f"{row.name}: {row.rate_text}", MARGIN, y, _SCALE, 24, BOLD)
        y, (low, high) = y + name.height + 2, (MARGIN + _SCALE * end for end in row.interval)
        parts += [
            name.markup,
            f'<path d="M{MARGIN} {y:g}h{_SCALE}v30H{MARGIN}Z" fill="#e8ebe9"/>',
            f'<path d="M{MARGIN} {y:g}h{_SCALE * row.rate:.1f}v30H{MARGIN}Z" fill="#6cc49a"/>',
            f'<path d="M{low:.1f} {y + 7:g}v16m0-8H{high:.1f}m0-8v16" fill="none" '
            f'stroke="{PAPER.ink}" stroke-width="3"/>',
        ]
        y += 44
    ends = [("0%", 0, "start"), ("deals won", 0.5, "middle"), ("100%", 1, "end")]
    parts += [
        text(MARGIN + _SCALE * x, y + 14, label, f'text-anchor="{at}"') for label, x, at in ends
    ]
    return document(_SCALE + 2 * MARGIN, y + 14 + MARGIN, repr(comparison), PAPER, parts)


def _bar(row: _Row) -> str:
    low, high = row.interval
    return (
        '<div aria-hidden="true" style="position:relative;width:min(20em,24vw);height:12px;'
        f'margin-top:3px;background:#8883"><div style="width:{row.rate:.1%};height:100%;'
        'background:#3a9d6e"></div><div style="position:absolute;top:5px;'
        f'left:{low:.1%};width:{high - low:.1%};border-top:2px solid"></div></div>'
    )


def _headings(comparison: PlayerComparison) -> list[str]:
    first, *others = comparison.players
    return ["Player", "Deals won", f"Points ahead of {printable(first)}" if others else ""]


def _rows(comparison: PlayerComparison) -> list[_Row]:
    rows = []
    for each in comparison.summary():
        difference = ""
        if each["difference"] is not None:
            low, high = each["difference_interval"]
            difference = f"{100 * each['difference']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        rows.append(_Row(each["player"], each["win_rate"], each["interval"], difference))
    if not comparison.interrupted and (verdicts := list(comparison.verdicts.values())):
        wins, deals = verdicts.count("winnable"), len(verdicts)
        interval = wilson(wins, deals, verdicts.count("unknown"))
        rows.append(_Row("ceiling (solver)", wins / deals, interval))
    return rows


def _caption(comparison: PlayerComparison) -> str:
    if not (summary := comparison.summary()):
        return "The comparison was interrupted before any deal was finished."
    stopped = ", then interrupted" if comparison.interrupted else ""
    said = f"{counted(summary[0]['deals'], 'deal')} of {comparison.rules}{stopped}."
    if undecided := list(comparison.verdicts.values()).count("unknown"):
        said += f" The solver could not decide {undecided:,}, so the ceiling may be higher."
    return f"{said} The brackets hold 95% intervals."
