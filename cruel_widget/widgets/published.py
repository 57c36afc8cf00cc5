"""Traits that change together, so that neither an observer nor the front end sees half a change."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from traitlets import Bunch, HasTraits, TraitError, TraitType

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.changes import call_each
from cruel_widget.widgets.resting import RestingWidget

T = TypeVar("T")


class ImpossibleValueError(CruelError, TraitError):
    """Caught both by those who expect the package's errors and by those who expect a trait's."""


class Published(TraitType[T, T]):
    """A trait of a `PublishingWidget`. Assigning to it only calls `request(widget, value)`."""

    def __init__(self, request: Callable[[Any, T], None] | None = None) -> None:
        super().__init__(read_only=request is None)
        self._request = request

    def get(self, obj: Any, cls: type[Any] | None = None) -> T | None:
        obj._wake()
        value: T | None = obj._published.get(self.name)
        return value

    def set(self, obj: Any, value: T) -> None:
        if self._request is None:
            raise ImpossibleValueError(f"{self.name} is read-only")
        with obj._in_use():
            try:
                self._request(obj, value)
            except CruelError as error:
                raise ImpossibleValueError(str(error)) from error


class PublishingWidget(RestingWidget):
    """A widget whose `Published` traits take their values from `_publish`, all in one step."""

    def __init__(self, published: dict[str, Any], **traits: Any) -> None:
        if unknown := [name for name in traits if not self.has_trait(name)]:
            raise TypeError(f"{type(self).__name__} takes no argument {unknown[0]!r}")
        self._published = published
        self._unannounced: deque[Bunch] = deque()
        super().__init__(**traits)

    def _publish(self, values: dict[str, Any]) -> None:
        """Set the values, send them in one message, and only then call the observers."""
        old, self._published = self._published, values
        changed = [name for name in values if values[name] != old[name]]
        self.send_state([name for name in changed if name in self.keys])
        announcing = bool(self._unannounced)
        self._unannounced.extend(
            Bunch(name=name, old=old[name], new=values[name], owner=self, type="change")
            for name in changed
        )
        # If an observer made this change, it waits its turn: all hear of changes in order.
        if not announcing:
            try:
                call_each(self._announcements())
            finally:
                self._unannounced.clear()

    def _announcements(self) -> Iterator[Callable[[], None]]:
        while self._unannounced:
            # Not self.notify_change, which would send each trait again.
            yield partial(HasTraits.notify_change, self, self._unannounced[0])
            self._unannounced.popleft()
