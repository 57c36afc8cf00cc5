"""The redeal explained: as data, in words and step by step."""
