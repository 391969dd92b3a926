"""One live game, saved before it is shown. Every front end goes through here."""
