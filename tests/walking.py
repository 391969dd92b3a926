"""Walking from the home screen to every page, by its links, in any browser."""

import re
from collections import deque

MOST_TAPS = 3
LINKS = """[...document.querySelectorAll("a[href^='#/']:not([data-back])")]
  .filter((link) => link.offsetWidth && !link.closest("details:not([open])"))
  .map((link) => link.getAttribute("href"))"""
"""A script that gives the addresses that one tap can reach."""
TO_THE_TABLE = ("#/game/", "#/new/guided")


def kind_of(address):
    """The same for two addresses that differ only in whom or what they show."""
    path = re.sub(r"/\d+(?=/|$)", "/N", address.partition("?")[0])
    return re.sub(r"^(#/(people|players|remarks|settings))/(?!everyone).+", r"\1/ID", path)


def walk(visit):
    """Call `visit` with one address of each kind, the nearest first. It returns that page's links.

    Returns the taps that each kind is from the home screen.
    """
    taps, waiting = {"#/": 0}, deque(["#/"])
    while waiting:
        address = waiting.popleft()
        for link in visit(address):
            if kind_of(link) not in taps and not link.startswith(TO_THE_TABLE):
                taps[kind_of(link)] = taps[kind_of(address)] + 1
                waiting.append(link)
    return taps
