"""Sheets of results, with one game in each row."""
