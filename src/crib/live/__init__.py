"""One live game, saved before it is shown. Every front end goes through here.

What the first frame can do without is imported where it is used, which keeps start-up short.
"""
