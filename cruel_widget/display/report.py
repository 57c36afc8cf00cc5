"""A redeal's derivation as a table, in text and in HTML. Piles count from 1, as on the screen."""

from cruel_widget.display.canvas import as_image
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.teaching.arithmetic import side
from cruel_widget.teaching.explanation import Explanation
from cruel_widget.teaching.sentences import findings
from cruel_widget.teaching.traces import Trace


def text_report(redeal: Explanation) -> str:
    """The findings, then a row for each card."""
    rows = [_headings(redeal), *(_cells(trace, redeal) for trace in redeal.traces)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)
    return "\n".join([*findings(redeal), *(lines if redeal.traces else [])])


def html_report(redeal: Explanation) -> str:
    """The diagram, the findings, and the table in a box that scrolls."""
    said = f"<p>{' '.join(findings(redeal))}</p>"
    if not redeal.traces:
        return said
    described = f"The piles before, the numbered packet, and the piles after: {redeal.after}"
    head = "".join(f"<th>{heading}</th>" for heading in _headings(redeal))
    body = "".join(_html_row(trace, redeal) for trace in redeal.traces)
    return (
        f"{as_image(svg_derivation(redeal), described)}{said}"
        '<div tabindex="0" style="max-height:27em;width:fit-content;max-width:100%;overflow:auto">'
        '<table style="margin:0"><thead style="position:sticky;top:0;'
        f'background:var(--jp-layout-color0,Canvas);color:var(--jp-ui-font-color1,CanvasText)">'
        f"<tr>{head}</tr></thead>"
        f"<tbody>{body}</tbody></table></div>"
    )


def _headings(redeal: Explanation) -> list[str]:
    lying = side(redeal.before.rules)
    return ["card", "pile", f"earlier + {lying}", "place", "new pile", f"{lying} after", "ends up"]


def _cells(trace: Trace, redeal: Explanation) -> list[str]:
    fate = "buried" if trace.new_depth else "exposed"
    changed = bool(trace.depth) != bool(trace.new_depth)
    return [
        trace.card.label,
        str(trace.pile + 1),
        f"{trace.cards_before} + {trace.cards_ahead}",
        str(trace.place),
        str(trace.new_pile + 1),
        str(trace.place % redeal.before.rules.pile_size),
        f"newly {fate}" if changed else fate,
    ]


def _html_row(trace: Trace, redeal: Explanation) -> str:
    follows_cut = trace.place and trace.place % redeal.before.rules.pile_size == 0
    style = "border-top:2px dashed gray;" if follows_cut else ""
    style += "" if trace.new_depth else "font-weight:bold"
    cells = "".join(f"<td>{cell}</td>" for cell in _cells(trace, redeal))
    return f'<tr style="{style}">{cells}</tr>'
