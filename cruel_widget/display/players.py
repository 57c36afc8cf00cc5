"""A comparison of players as a table with bars, in text and in HTML."""

from html import escape
from typing import NamedTuple

from cruel_widget.engine.text.cleaning import printable
from cruel_widget.engine.words import counted
from cruel_widget.players.comparison import PlayerComparison
from cruel_widget.solver.intervals import wilson

_BAR_CHARACTERS = 20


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
    if verdicts := list(comparison.verdicts.values()):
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
