"""Cards, rules, scoring and the state of a game. Standard library only, and no I/O."""
