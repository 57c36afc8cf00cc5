"""The `cruel-widget` command."""
