"""Programs that play: one game to watch, or many to compare."""
