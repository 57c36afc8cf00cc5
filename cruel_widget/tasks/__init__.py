"""Tasks for students: puzzles and quiz questions, with their feedback and hints."""
