"""The page's code, which a kernel sends once for all of its widgets.

anywidget would load it again for each widget, and a saved notebook would store it again. So a
widget's own module is only the small js/loader.ts, which takes the rest from this model.
"""

import sys
from pathlib import Path

from ipywidgets import Widget
from traitlets import Unicode


def static_text(name: str) -> str:
    """A file that `npm run build` made. As a path, anywidget would watch it and keep the widget."""
    return (Path(__file__).parent.parent / "static" / name).read_text(encoding="utf-8")


class Bundle(Widget):  # type: ignore[misc]
    """A model with no view."""

    js = Unicode(static_text("widget.js")).tag(sync=True)
    css = Unicode(static_text("widget.css")).tag(sync=True)

    _shared: "Bundle | None" = None

    @classmethod
    def shared(cls, missing: "Bundle | None" = None) -> "Bundle":
        """The kernel's one bundle. It is made again if it was closed, or if the page misses it."""
        # marimo removes a model from the page when the cell that made it is run again.
        bundle = None if "marimo" in sys.modules else cls._shared
        cls._shared = bundle if bundle and bundle.comm and bundle is not missing else cls()
        return cls._shared
