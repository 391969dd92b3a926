"""The API, a module to a part of the page. docs/routes.md describes every route."""

MODULES: tuple[str, ...] = (
    # One name a line.
    "game",
    "matches",
    "career",
    "review",
    "scouting",
    "practice",
    "analyser",
    "remarks",
    "fairness",
    "games",
    "rules",
    "settings",
)
"""Each is a module here with a list of `ROUTES`."""
