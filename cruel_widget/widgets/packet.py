"""The numbered packet, as part of a snapshot. The form is `Line` in js/protocol.ts."""

from typing import Any

from cruel_widget.teaching.explanation import Explanation


def packs(redeal: Explanation) -> list[list[dict[str, Any]]]:
    """The packs between the cuts."""
    cut: list[list[dict[str, Any]]] = [[] for pile in redeal.after.piles if pile]
    for trace in redeal.traces:
        cut[trace.new_pile].append(
            {
                "card": trace.card,
                "place": trace.place,
                "origin": trace.pile,
                "endsExposed": not trace.new_depth,
            }
        )
    return cut
