"""Text as people type, paste and save it."""
