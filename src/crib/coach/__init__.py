"""Grades, luck and puzzles, from the expert's engine."""
