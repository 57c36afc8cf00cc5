"""The same work on many deals, and the rates that come of it."""
