"""The notebook widgets. Only this package knows anywidget and traitlets."""
