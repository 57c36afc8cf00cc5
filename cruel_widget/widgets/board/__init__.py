"""The playing board. docs/architecture.md says what each module does."""

from cruel_widget.widgets.board.widget import CruelWidget

__all__ = ["CruelWidget"]
