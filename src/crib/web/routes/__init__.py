"""The API, a module to a part of the page. docs/routes.md describes every route."""

MODULES: tuple[str, ...] = (
    # One name a line.
)
"""Each is a module here with a list of `ROUTES`."""
