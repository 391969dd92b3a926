"""Every route, by method and path. docs/routes.md describes them."""

from crib.api import backups, friends, pages, people, records, remarks, seating, study, table

_MODULES = table, seating, friends, pages, study, remarks, records, people, backups
ROUTES = {key: route for module in _MODULES for key, route in module.ROUTES.items()}
