"""Changes to both data files that can be undone later, at about the cost of what changed.

`recording` makes one, `log` lists and forgets them, and `undoing` takes one back. They learn the
tables from the files, so a new table needs nothing here unless its rows are running sums.
"""
