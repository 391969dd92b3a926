"""Joining another data folder, or one game, to what is here. It never removes anything.

`plan` says what would arrive, `adding` brings it, and `games` has the rule for one game.
"""
