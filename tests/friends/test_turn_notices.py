"""Games that wait, and notices of them. The only push service is a stand-in on loopback."""

import asyncio
import re
import socket
import stat
import time

import pytest

from crib.features.friends import subscribing, turn_notices, upkeep
from crib.storage import push as stored
from crib.web import push
from tests.friends.conftest import Host
from tests.friends.push_service import PushService, encoded, signed_claims


@pytest.fixture(autouse=True)
def nothing_is_sent_unasked(monkeypatch):
    monkeypatch.setattr(push, "LOOK_SECONDS", 3600)
    monkeypatch.setattr(turn_notices, "AWAY_SECONDS", 0)


@pytest.fixture
def service(monkeypatch):
    with PushService() as running:
        monkeypatch.setattr(subscribing, "SERVICES", [re.escape(running.origin)])
        yield running


@pytest.fixture
def table(host, service):
    """Ann asked for notices before Bob sat down. Each has to toss."""
    ann, bob = host.visitor(), host.visitor()
    made = ann.post("tables", name="Ann")
    ann.post("push/subscribe", **service.subscription())
    bob.post("tables/join", invite=made["invite"], name="Bob")
    ann.game = bob.game = made["game"]
    return ann, bob


def deliver(host):
    async def send():
        await asyncio.gather(*await host.hosting.pusher.send_due())

    host.client.portal.call(send)


def until_her_next_turn(ann, bob):
    while ann.move():
        pass
    while bob.move():
        pass


def test_a_notice_says_who_waits_and_nothing_else(host, service, table):
    ann, _ = table
    deliver(host)
    words = "It is your turn with Bob."
    assert service.messages() == [{"game": ann.game, "words": words, "waiting": 1}]
    assert ann.get("tables/waiting") == {"games": [{"game": ann.game, "words": words}]}


def test_a_notice_is_signed_with_the_key_that_the_browser_was_given(host, service, table):
    deliver(host)
    ((_, headers, _),) = service.got
    claims = signed_claims(headers["authorization"], table[0].get("push")["key"])
    assert (claims["aud"], headers["content-encoding"]) == (service.origin, "aes128gcm")
    assert 3600 < claims["exp"] - time.time() < 86_400


def test_the_host_sends_by_itself(host, service, monkeypatch):
    monkeypatch.setattr(push, "LOOK_SECONDS", 0.01)
    host.restart()
    ann, bob = host.table("Ann", "Bob")
    ann.post("push/subscribe", **service.subscription())
    bob.move()
    assert service.asked.wait(30)


def test_a_wait_is_told_once_even_across_a_restart(host, service, table):
    ann, bob = table
    deliver(host)
    host.restart()
    bob.move()
    deliver(host)
    assert len(service.got) == 1
    until_her_next_turn(ann, bob)
    deliver(host)
    assert len(service.got) == 2


def test_a_wait_that_ended_just_before_a_restart_does_not_hide_the_next(host, service, table):
    ann, bob = table
    deliver(host)
    ann.move()
    host.restart()
    while bob.move():
        pass
    deliver(host)
    assert len(service.got) == 2


def test_nothing_goes_to_someone_who_is_looking_until_they_leave(host, service, table):
    host.hall.came_or_went(1, streams=1)
    deliver(host)
    assert service.got == []
    host.hall.came_or_went(1, streams=0)
    deliver(host)
    assert len(service.got) == 1


def test_nothing_is_sent_of_a_turn_that_has_been_taken(host, service, table):
    table[0].move()
    deliver(host)
    assert service.got == []


@pytest.mark.parametrize("place", ["the table", "People"])
def test_an_offer_of_a_rematch_is_told(host, service, table, place):
    ann, bob = table
    bob.post("tables/resign", game=bob.game)
    while ann.move():
        pass
    if place == "People":
        game = bob.post("friends/rematch", friend=bob.get("friends")["friends"][0]["id"])["game"]
    else:
        game = bob.post("tables/again", game=bob.game)["game"]
    deliver(host)
    assert service.messages() == [
        {"game": game, "words": "Bob would like a rematch.", "waiting": 1}
    ]


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (500, True), (307, True)])
def test_only_a_dead_subscription_is_dropped_and_no_redirect_is_followed(
    host, service, table, status, kept
):
    service.status = status
    deliver(host)
    assert [path for path, _, _ in service.got] == ["/phone"]
    assert bool(table[0].get("push")["endpoint"]) == kept


def test_play_goes_on_while_a_service_hangs_and_the_queue_is_bounded(
    host, service, table, monkeypatch
):
    monkeypatch.setattr(push, "MOST_AT_ONCE", 1)
    service.answering.clear()
    (hanging,) = host.client.portal.call(host.hosting.pusher.send_due)
    assert service.asked.wait(30)
    until_her_next_turn(*table)
    assert host.client.portal.call(host.hosting.pusher.send_due) == {hanging}
    service.answering.set()
    deliver(host)
    deliver(host)
    assert len(service.got) == 2


def test_a_service_that_never_answers_is_given_up(host, service, table, monkeypatch, caplog):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.05)
    service.answering.clear()
    deliver(host)
    assert "did not reach" in caplog.text


@pytest.mark.parametrize(
    "origin",
    [
        "https://fcm.googleapis.com",
        "https://updates.push.services.mozilla.com",
        "https://web.push.apple.com",
        "https://wns2-par02p.notify.windows.com",
    ],
)
def test_the_browsers_own_services_are_known(origin):
    assert subscribing.service_of(f"{origin}/w/?token=a:B_c-%2b%3d") == origin


def test_a_made_up_address_is_refused_without_any_connection(host, monkeypatch):
    ann, _ = host.table("Ann", "Bob")
    tried = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *to, **_: tried.append(to))
    monkeypatch.setattr(socket.socket, "connect", lambda *to: tried.append(to))
    with PushService() as own:
        for endpoint in (
            f"{own.origin}/a",
            "",
            "https://push.invalid/a",
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com.invalid/a",
            "https://fcm.googleapis.com@push.invalid/a",
            "https://push.invalid\\.push.apple.com/a",
            "https://push.invalid/.notify.windows.com/a",
            "https://fcm.googleapis.com/a\r\nHost: push.invalid",
            f"https://fcm.googleapis.com/{'a' * 3000}",
        ):
            refusal = ann.post("push/subscribe", 400, **own.subscription() | {"endpoint": endpoint})
            assert "does not know" in refusal["error"]
    assert (tried, stored.subscribers(host.hall.db)) == ([], set())


def test_a_stored_address_is_checked_again_before_it_is_used(host, service, table, monkeypatch):
    monkeypatch.setattr(subscribing, "SERVICES", [r"https://push\.invalid"])
    deliver(host)
    assert service.got == []


def test_keys_that_could_encrypt_nothing_are_refused(service, table):
    for bad in ({"auth": ""}, {"auth": "é" * 22}, {"p256dh": encoded(b"\4" + bytes(64))}):
        refusal = table[0].post("push/subscribe", 400, **service.subscription() | bad)
        assert "damaged" in refusal["error"]


def test_only_a_guests_latest_devices_are_told(host, service, table, monkeypatch):
    monkeypatch.setattr(subscribing, "MOST_SUBSCRIPTIONS", 2)
    key = table[0].post("guest/link")["link"].split("/")[-1]
    for name in ("tablet", "laptop"):
        (device := host.visitor()).post("guest/enter", key=key)
        device.post("push/subscribe", **service.subscription(name))
    deliver(host)
    assert sorted(path for path, _, _ in service.got) == ["/laptop", "/tablet"]


@pytest.mark.parametrize("how", ["turned off", "removed", "signed out", "somebody else's"])
def test_a_subscription_goes_with_its_guest_or_its_device(host, table, how):
    ann, bob = table
    if how == "turned off":
        ann.post("push/unsubscribe")
    elif how == "removed":
        deliver(host)
        ann.post("guest/remove", agreed=True)
    elif how == "signed out":
        tablet = host.visitor()
        tablet.post("guest/enter", key=ann.post("guest/link")["link"].split("/")[-1])
        tablet.post("guest/sign-out-others", agreed=True)
    else:
        ann.post("guest/enter", key=bob.post("guest/link")["link"].split("/")[-1], agreed=True)
    assert stored.subscribers(host.hall.db) == set()


def test_the_hosts_key_is_private_and_is_in_its_backup(host, table, tmp_path):
    ann, _ = table
    offer = ann.get("push")
    upkeep.back_up(host.hall, tmp_path / "copy")
    with Host(tmp_path / "copy") as ann.server:
        assert ann.get("push") == offer
        for hall in (host.hall, ann.server.hall):
            assert stat.S_IMODE(hall.db.path.stat().st_mode) == 0o600


def test_a_host_without_the_library_says_so(host, service, monkeypatch):
    monkeypatch.setattr(subscribing, "has_library", lambda: False)
    ann, _ = host.table("Ann", "Bob")
    offer = ann.get("push")
    assert (offer["key"], "not set up to send notices" in offer["why_not"]) == (None, True)
    assert ann.post("push/subscribe", 400, **service.subscription())["error"] == offer["why_not"]


def test_an_offer_that_is_withdrawn_and_made_again_is_told_once(host, service, table):
    ann, bob = table
    bob.post("tables/resign", game=bob.game)
    while ann.move():
        pass
    for _ in range(3):
        offer = bob.post("tables/again", game=bob.game)["game"]
        deliver(host)
        bob.post("tables/withdraw", game=offer)
    assert len(service.got) == 1


def test_a_seat_that_has_moved_no_longer_counts_on_the_old_devices_icon(host, service, table):
    ann, bob = table
    deliver(host)
    link = bob.post("tables/let-back", game=bob.game, seat=0)["link"]
    host.visitor().post("tables/join", invite=link.split("/")[-1], name="Ann")
    host.visitor().post("tables/join", invite=ann.post("tables")["invite"], name="Cy")
    deliver(host)
    assert [each["waiting"] for each in service.messages()] == [1, 1]


def test_nobody_else_hears_when_a_guest_opens_or_hides_a_page(host, table):
    told = []
    host.hall.tell = lambda guest, _: told.append(guest)
    host.hall.came_or_went(1, streams=1)
    host.hall.came_or_went(1, streams=0)
    assert set(told) == {1}


def test_the_host_goes_on_sending_after_an_unexpected_fault(host, service, monkeypatch, caplog):
    faults, notices_due = [RuntimeError("unexpected")], turn_notices.notices_due

    def fail_once(hall, most):
        if faults and most:  # A host that is stopping asks for none.
            raise faults.pop()
        return notices_due(hall, most)

    monkeypatch.setattr(turn_notices, "notices_due", fail_once)
    test_the_host_sends_by_itself(host, service, monkeypatch)
    assert "will try again" in caplog.text
