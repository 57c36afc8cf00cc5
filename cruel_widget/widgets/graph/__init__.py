"""`GraphWidget`: the way from a board's position to the win, and the turnings off it."""

from cruel_widget.widgets.graph.widget import GraphWidget

__all__ = ["GraphWidget"]
