"""The registry of reports, and the text that any of them becomes."""

import json
import sys
from types import SimpleNamespace

import pytest

from crib.api import reports
from crib.core.errors import CribError
from crib.core.match import Length
from crib.features import REPORTS, Listing, Query
from crib.plain.report import lines
from crib.table.prompts import Ask
from crib.text.report import Bar, Button, Chart, Facts, Grid, Hands, Heading, Paragraph, Report
from tests.matches.sittings import deals, finish, seated, sit, told
from tests.support import cards
from tests.windows import until


@pytest.fixture
def ada(home):
    with seated(home, seed=1) as session:
        yield session


def test_a_new_report_needs_only_its_module_and_its_line(ada, monkeypatch):
    module = SimpleNamespace(
        report=lambda session, query: Report(
            f"Teas for {session.player}",
            [Paragraph(query.choice)],
            buttons=[Button("pour", "Pour")],
        ),
        ACTIONS={"pour": lambda session: f"Poured for {session.player}."},
    )
    monkeypatch.setitem(sys.modules, "crib.features.tea.report", module)
    monkeypatch.setitem(REPORTS, "tea", Listing("tea.report", "Tea", "cups drunk"))
    assert told(ada, "tea", "green") == "Teas for Ada green"
    assert reports.press(ada, "tea", "pour") == "Poured for Ada."


def test_an_unknown_report_or_button_is_named(ada):
    with pytest.raises(CribError, match="no report 'tea'; choose me, people"):
        reports.report(ada, "tea")
    with pytest.raises(CribError, match="no button 'forget'"):
        reports.press(ada, "rules", "forget")


def test_every_report_and_each_of_its_choices_fits_a_terminal(ada):
    game = finish(sit(ada, table="five-card", opponent="classic", match=Length(3))).number
    for name in REPORTS:
        for choice in ("", *reports.report(ada, name, Query(game=game)).choices):
            report = reports.report(ada, name, Query(choice, game))
            assert report.chosen == choice or not choice
            assert json.loads(json.dumps(report.data)).keys() == report.data.keys()
            assert all(len(line) < 80 and line.isascii() for line in lines(report))


def test_why_tells_only_of_finished_deals(ada):
    window = sit(ada, opponent="classic")
    until(window, Ask.GO_ON)
    with pytest.raises(CribError, match="once a deal is over"):
        reports.report(ada, "why")
    (deal,) = deals(finish(window, most=1))
    until(window, Ask.PLAY)
    report = reports.report(ada, "why", Query(game=window.number))
    assert dict(report.blocks[0].rows)["Classic tossed"] == tuple(sorted(deal.tosses[1]))
    assert sum(isinstance(block, Heading) for block in report.blocks) == 5
    with pytest.raises(CribError, match="from 1 to 1"):
        reports.report(ada, "why", Query("2"))


def test_the_careers_button_analyses_games_that_wait(ada, engine):
    for _ in range(2):
        finish(sit(ada, table="short"))
    assert "does not yet cover 2 games" in told(ada, "career")
    assert not reports.report(ada, "career", Query("three")).buttons
    (button,) = reports.report(ada, "career").buttons
    assert reports.press(ada, "career", button.name) == "Analysed 2 games; none to go."
    assert not reports.report(ada, "career").buttons
    assert "Tosses, by game, newest last" in told(ada, "career")


def test_each_kind_of_block_as_text():
    blocks = [
        Facts([("Zoë", "word " * 16), ("Longer", "\x1b[2J")]),
        Heading("Cards"),
        Hands([("Kept", cards("5H TD"))]),
        Grid(("Toss", "Worth"), [("5H", "9.5"), ("10D", "12.0")], figures=(1,)),
        Chart("Form", [Bar("W", 3, "Won"), Bar("L", -1, "Lost")]),
        Paragraph("5H " * 30, "verbatim"),
    ]
    assert lines(Report("Title", blocks)) == [
        "Title",
        "  Zoe:    " + " ".join(["word"] * 14),
        "          word word",
        "  Longer: \\x1b[2J",
        "",
        "Cards",
        "  Kept: 5H 10D",
        "  Toss  Worth",
        "  5H      9.5",
        "  10D    12.0",
        "Form",
        "  W L",
        "  " + "5H " * 30,
    ]
