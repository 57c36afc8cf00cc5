"""A widget that nothing shows or observes stops listening to its game, until it is next used.

Jupyter keeps every widget that a cell has made. Otherwise, once `RedealWidget(board)` had been run
fifty times, each move would work out fifty redeals that nobody sees.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anywidget import AnyWidget
from traitlets import EventHandler

from cruel_widget.game.changes import LOCK


class RestingWidget(AnyWidget):
    """A subclass fills in the first three methods, as far as it needs them."""

    _is_resting = False
    _views: frozenset[str] | None = None
    """None while a first view may be on its way, which a busy kernel would not hear of."""

    def _halt(self) -> None:
        """End what only a view keeps going."""

    def _rest(self) -> None:
        """Stop listening."""

    def _resume(self) -> None:
        """Listen again, and show what has happened meanwhile."""

    def _count_view(self, view: str, is_shown: bool) -> None:
        # A closed page reports nothing. Its views then keep the widget awake, which is safe.
        views = self._views or frozenset()
        self._views = views | {view} if is_shown else views - {view}
        if not self._views:
            self._halt()
            self._rest_if_unused()

    def _rest_if_unused(self) -> None:
        if self._views == frozenset() and not (self._is_resting or self._is_observed()):
            self._rest()
            self._is_resting = True

    def _is_observed(self) -> bool:
        return any(
            not isinstance(observer, EventHandler)
            for by_kind in self._trait_notifiers.values()
            for observers in by_kind.values()
            for observer in observers
        )

    def _wake(self) -> None:
        if self._is_resting:
            with LOCK:
                if self._is_resting:
                    self._is_resting = False
                    self._resume()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        """Hold the lock, with the widget awake."""
        with LOCK:
            self._wake()
            yield

    def observe(self, *arguments: Any, **keywords: Any) -> None:
        """Call a function whenever a trait changes."""
        self._wake()
        super().observe(*arguments, **keywords)

    def unobserve(self, *arguments: Any, **keywords: Any) -> None:
        """Stop calling a function that `observe` was given."""
        with LOCK:
            super().unobserve(*arguments, **keywords)
            self._rest_if_unused()

    def close(self) -> None:
        """Remove the widget from the notebook."""
        self._is_resting, self._views = False, None
        super().close()

    @property
    def model_id(self) -> str:
        """The id by which outputs and boxes name the widget, just before they show it."""
        self._wake()
        self._views = self._views or None
        return str(super().model_id)
