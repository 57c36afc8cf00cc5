"""Commands for people who work from a clone."""
