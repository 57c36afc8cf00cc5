"""Setting an assignment, the file of answers, and marking what a class hands in."""
