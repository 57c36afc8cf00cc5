"""What a student is asked: puzzles and quiz questions, with their feedback and hints."""
