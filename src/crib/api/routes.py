"""Every route, by method and path. docs/routes.md describes those that a program may rely on."""

from crib.api import (
    analyser,
    backups,
    changes,
    friends,
    guests,
    home_page,
    importing,
    learn,
    people,
    practice,
    records,
    remarks,
    report_routes,
    review,
    seating,
    settings,
    table,
    who,
)

_MODULES = (
    table,
    home_page,
    seating,
    settings,
    friends,
    guests,
    report_routes,
    review,
    learn,
    practice,
    analyser,
    remarks,
    records,
    importing,
    who,
    people,
    backups,
    changes,
)
ROUTES = {key: route for module in _MODULES for key, route in module.ROUTES.items()}
