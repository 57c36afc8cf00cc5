"""The two kinds of trait: options, which are ordinary, and those that show a widget's state."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import Bool, TraitError, TraitType

from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.game.changes import LOCK

T = TypeVar("T")
_declared = count()


class ImpossibleValueError(CruelError, TraitError):
    """Caught both by those who expect the package's errors and by those who expect a trait's."""


class UnreadableValueError(ImpossibleValueError, NotationError):
    """The same, for text that cannot be read."""


def option(help: str) -> "Bool[bool, bool | int]":
    """A switch that starts off, and that both Python and the page can set."""
    return Bool(False, help=help).tag(sync=True, option=True)


# TraitType takes no type arguments before traitlets 5.13.
class StateTrait(TraitType, Generic[T]):  # type: ignore[type-arg]
    """A trait whose value is `read(widget)`, as of the widget's last `_refresh`.

    Assigning calls `assign(widget, value)`, which changes the state or raises `CruelError`.
    Without `assign` the trait is read-only.
    """

    def __init__(
        self, read: Callable[[Any], T], assign: Callable[[Any, T], None] | None = None, *, help: str
    ) -> None:
        super().__init__(read_only=assign is None, help=help)
        self._read, self._assign, self.order = read, assign, next(_declared)

    if TYPE_CHECKING:

        def __get__(self, widget: object, kind: type) -> T: ...  # type: ignore[override]

    def __set__(self, widget: Any, value: T) -> None:
        if self._assign is None:
            raise ImpossibleValueError(f"{self.name} is read-only")
        try:
            with LOCK:
                self._assign(widget, value)
        except CruelError as error:
            is_text = isinstance(error, NotationError)
            raise (UnreadableValueError if is_text else ImpossibleValueError)(str(error)) from error

    def set(self, widget: Any, value: T) -> None:
        """Called by `set_trait`. traitlets uses that to confirm held values, or to undo them."""
        if value is self.get(widget):
            return
        if self._assign:
            self.__set__(widget, value)
        else:
            super().set(widget, value)

    def update(self, widget: Any) -> None:
        """Take the value from the state."""
        super().set(widget, self._read(widget))
