"""A game from a real table, given field by field. It is read and checked as a record is."""
