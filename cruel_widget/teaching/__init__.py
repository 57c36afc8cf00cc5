"""The redeal explained: as data, in words, step by step and as questions."""
