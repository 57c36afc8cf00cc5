"""What the widgets share: one bundle, one snapshot, and messages that are always answered."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Literal

from traitlets import Bool, Enum, Unicode

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.changes import LOCK
from cruel_widget.widgets.notices import Notice, warning
from cruel_widget.widgets.published import Published, PublishingWidget

MALFORMED = "the board sent a message that Python cannot read, so nothing was played"
_STATIC = Path(__file__).parent.parent / "static"
_json = partial(json.dumps, separators=(",", ":"))


class CardWidget(PublishingWidget):
    """A subclass holds its state, sets it up before this constructor, and fills in the hooks."""

    _esm = _STATIC / "widget.js"
    _css = _STATIC / "widget.css"
    # Text, as messages are: JupyterLite would garble each None, and marimo each Card.
    _snapshot = Published[dict[str, Any]]().tag(sync=True, to_json=lambda value, _: _json(value))
    # marimo reruns the cells that read a widget only when its page writes a trait.
    _answered = Unicode().tag(sync=True)

    size = Enum[Literal["normal", "large"]](("normal", "large"), "normal").tag(sync=True)
    four_colour = Bool(False).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._revisions = count()
        self._last_message: str | None = None
        requests = {name: traits.pop(name) for name in self._requestable(traits)}
        with LOCK:
            try:
                super().__init__(self._values(), **traits)
                self._request({key: value for key, value in requests.items() if value is not None})
            except Exception:
                self.close()
                raise
        self.on_msg(lambda _widget, text, _buffers: self._receive(text))

    def _state(self) -> dict[str, Any]:
        """The value of each `Published` trait."""
        raise NotImplementedError

    def _perform(self, message: object) -> None:
        """Carry out a message, or raise `CruelError` and change nothing."""
        raise NotImplementedError

    def _say(self, notice: Notice) -> None:
        """Show a notice on the status line."""
        raise NotImplementedError

    def _picture(self) -> str:
        """SVG for those who read the notebook without a kernel."""
        raise NotImplementedError

    def _request(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            setattr(self, name, value)

    def _requestable(self, values: dict[str, Any]) -> list[str]:
        traits = self.traits()
        published = [name for name in values if isinstance(traits.get(name), Published)]
        return [name for name in published if not traits[name].read_only]

    def _refresh(self) -> None:
        with self._in_use():
            self._publish(self._values())

    def _values(self) -> dict[str, Any]:
        values = self._state()
        values["_snapshot"].update(revision=next(self._revisions), answers=self._last_message)
        return values

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the front end's trait writes, and repair those that are impossible."""
        synced = {name: value for name, value in sync_data.items() if name in self.keys}
        with self._errors_on_the_board():
            try:
                self._request({name: synced[name] for name in self._requestable(synced)})
                super().set_state({k: v for k, v in synced.items() if k not in self._published})
            finally:
                # The front end keeps a refused value until it is sent the true one.
                self.send_state(list(synced))

    def _receive(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (TypeError, ValueError):
            message = None
        with self._in_use():
            match message:
                case {"view": str(view), "isShown": bool(is_shown)}:
                    self._count_view(view, is_shown)
                    return
                case {"id": str(message_id)}:
                    self._last_message = message_id
            with self._errors_on_the_board():
                self._perform(message)
            if self._snapshot["answers"] != self._last_message:
                self._refresh()

    @contextmanager
    def _errors_on_the_board(self) -> Iterator[None]:
        # A notebook shows nothing of an error raised while a message is handled.
        with LOCK:
            try:
                yield
            except CruelError as error:
                self._say(warning(str(error)))
            except Exception as error:
                self.log.exception("Error while the board handled a message")
                self._say(Notice(f"Python raised {type(error).__name__}: {error}", "warning"))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0].update({"text/plain": repr(self), "image/svg+xml": self._picture()})
        return bundle
