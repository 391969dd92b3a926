"""Remarks between people."""

from crib.core.rules import rules_for
from crib.features.friends import phrases
from crib.table.frames import OnShow


def offered(guest):
    found = guest.get("tables/remarks", game=guest.game)
    return {each["text"]: each["id"] for each in found["suited"]}


def say(guest, text, status=200):
    guest.post("tables/remark", status, game=guest.game, id=offered(guest)[text])


def heard(guest):
    return [
        (each["name"], each["text"], each["waiting"]) for each in guest.view()["link"]["remarks"]
    ]


def test_a_remark_waits_for_a_friend_and_stays_in_the_log(host):
    ann, bob = host.table("Ann", "Bob")
    say(ann, "Good luck!")
    say(ann, "Good luck!", 429)
    lines = len(bob.view()["frames"][0]["log"])
    host.restart()
    assert bob.get("play")["games"][0]["occasion"] == "Ann: “Good luck!”"
    assert heard(bob) == [("Ann", "Good luck!", True)]
    assert "Thank you!" in offered(bob)
    bob.move()
    assert heard(bob) == [("Ann", "Good luck!", False)]
    assert bob.view()["link"]["remarks"][0]["line"] == lines


def test_ones_own_remarks_can_be_sent_and_muted(host):
    ann, bob = host.table("Ann", "Bob")
    own = ann.post("remarks/add", occasion="zero-hand", text="<b>Nineteen</b>")["changed"]
    bob.post("tables/remark", 400, game=bob.game, id=own)
    ann.post("tables/remark", game=ann.game, id=own)
    assert heard(bob) == [("Ann", "<b>Nineteen</b>", True)]
    bob.post("tables/mute", game=bob.game, muted=True)
    assert "Nineteen" not in str([bob.view(), bob.get("play")])


def test_the_winner_and_the_loser_have_different_things_to_say(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    assert ["The cards were kind to me." in offered(each) for each in (ann, bob)] == [True, False]


def test_a_big_hand_suits_its_holder_their_partner_and_the_others_differently():
    table = phrases.FaceUp((20, 20), False, OnShow(0, (), False, "", points=16), None)
    rules, now = rules_for("partners"), {"winner": None, "awaited": False, "spoken_to": False}
    firsts = [
        phrases.for_occasions(phrases.occasions(table, rules, seat, **now))[0].text
        for seat in range(3)
    ]
    assert firsts == ["That will do nicely.", "What a hand!", "Well done, partner!"]


def test_what_is_offered_does_not_depend_on_hidden_cards(host):
    people = host.table("Ann", "Bob") + host.table("Cy", "Di")
    assert len({str(each.view()["frames"][-1]["hand"]) for each in people}) == 4
    assert len({str(offered(each)) for each in people}) == 1
