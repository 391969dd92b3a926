"""A real `crib host`: its streams, a kill, and looking after it while it runs."""

import json
from contextlib import ExitStack

import httpx2 as httpx
import pytest

from crib.web.limits import STREAMS_EACH
from tests.friends.visitors import Visitor
from tests.serving import host


class Client(httpx.Client):
    def request(self, *arguments, **options):
        self.cookies.clear()
        return super().request(*arguments, **options)


@pytest.fixture
def running(home):
    with host(home) as server, Client(base_url=server.url, timeout=60, trust_env=False) as client:
        ann, bob = Visitor(client), Visitor(client)
        made = ann.post("tables", name="Ann")
        ann.game = bob.game = bob.post("tables/join", invite=made["invite"], name="Bob")["game"]
        yield server, ann, bob


def listen(person):
    cookie = "; ".join(f"{name}={value}" for name, value in person.cookies.items())
    return person.server.stream("GET", "/api/events", headers={"cookie": cookie})


def events(stream):
    return (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))


def test_a_stream_tells_of_ones_own_tables(running):
    _, ann, bob = running
    cy = Visitor(ann.server)
    own = cy.post("tables", name="Cy")["game"]
    with listen(cy) as others:
        with listen(bob) as stream:
            heard = events(stream)
            first = next(heard)
            assert first == {"game": bob.game, "version": first["version"], "yours": True}
            ann.move()
            assert next(heard)["version"] == first["version"] + 1
        cy.post("tables/withdraw", game=own)
        theirs = events(others)
        assert [next(theirs)["game"] for _ in range(2)] == [own, own]


def test_a_stream_ends_when_its_browser_is_signed_out(running):
    _, ann, bob = running
    phone = Visitor(ann.server)
    phone.post("guest/enter", key=ann.post("guest/link")["link"].rpartition("/")[2])
    with listen(phone) as stream:
        heard = events(stream)
        next(heard)
        ann.post("guest/sign-out-others", agreed=True)
        bob.move()
        assert next(heard, None) is None


def test_streams_are_limited(running):
    _, ann, _ = running
    with ExitStack() as streams:
        statuses = [streams.enter_context(listen(ann)).status_code for _ in range(STREAMS_EACH + 1)]
    assert statuses == [200] * STREAMS_EACH + [429]


@pytest.mark.exhaustive
def test_a_kill_loses_no_move_and_no_guest(running):
    server, ann, bob = running
    ann.move()
    before = ann.view()["frames"], bob.view()["frames"]
    server.kill()
    server.start()
    assert (ann.view()["frames"], bob.view()["frames"]) == before
    assert bob.move()


@pytest.mark.exhaustive
def test_a_backup_and_a_removal_while_it_runs(running, crib, tmp_path):
    server, ann, bob = running
    ann.move()
    before = bob.view()["frames"]
    assert "2 guests" in crib("host", "--backup", tmp_path / "copy").out
    assert "not an empty folder" in crib("host", "--backup", tmp_path / "copy").err
    listed = json.loads(crib("host", "--guests", "--json").out)["guests"]
    assert [each["names"] for each in listed] == [["Ann"], ["Bob"]]
    assert crib("host", "--remove-guest", 2, "--yes").status == 0
    bob.get("table", 404, game=bob.game)
    assert ann.view()["seats"][1]["name"] == "Expert"
    server.kill()
    server.home = tmp_path / "copy"
    server.start()
    assert bob.view()["frames"] == before


def test_a_running_host_keeps_its_folder_and_lends_its_address_to_a_link(running, crib):
    server, _, _ = running
    assert "a host is running" in crib("host", "--port", 0).err.lower()
    assert crib("host", "--link-guest", 1).out.startswith(f"{server.url}/#/me/")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--url crib.example.org", "such as https://"),
        ("--address everywhere", "such as 192.168"),
        ("--proxy nginx", "proxy's address"),
        ("--guests", "no host has run"),
    ],
)
def test_a_wrong_option_is_named(crib, options, cause):
    refused = crib("host", *options.split())
    assert (refused.status, cause in refused.err) == (2, True)
