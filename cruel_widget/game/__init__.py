"""A game in progress: the tree of lines that have been tried."""
