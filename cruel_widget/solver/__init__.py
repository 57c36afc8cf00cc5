"""Can a position be won? docs/solver.md has the method and the arguments for the proofs."""
