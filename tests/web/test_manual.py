"""docs/routes.md, and its example."""

import re
import subprocess
import sys
from pathlib import Path

from crib.api.routes import ROUTES
from tests.serving import Server
from tests.web.test_bad_input import fields_of

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/routes.md").read_text("utf-8")
EXAMPLE = ROOT / "examples/play_by_http.py"


def test_each_route_in_the_manual_is_there_with_every_field_that_it_takes():
    rows = re.findall(r"^\| `([A-Z]+) (/api/[^`]+)` (.*)", MANUAL, re.MULTILINE)
    assert rows
    for method, path, words in rows:
        for field in fields_of(ROUTES[method, path]):
            assert re.search(f"[`?&]{field}[`=]", words), f"{path} takes {field}"


def test_the_manual_shows_the_example_as_it_is():
    assert EXAMPLE.read_text("utf-8") in MANUAL


def test_the_example_plays_a_whole_game(home):
    with Server(home) as server:
        printed = subprocess.check_output([sys.executable, EXAMPLE, server.url], text=True)
    assert "121 to" in printed
