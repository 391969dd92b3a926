"""Each person at a table by link has the result from their own side."""


def test_a_resignation_is_explained_and_a_rematch_is_offered(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    hers, his = (each.get("table/result", game=each.game) for each in (ann, bob))
    assert (hers["headline"], hers["moment"]) == ("Bob resigned. You win!", "win")
    assert (his["headline"], his["moment"]) == ("You resigned. Ann wins", "loss")
    assert hers["reasons"] == ["In each career, the score counts as 121 to 120."]
    assert his["career"][0] == {"value": "0\N{EN DASH}1", "label": "You against Ann"}
    assert (hers["way_on"]["kind"], hers["way_on"]["label"]) == ("by link", "Offer a rematch")
    ann.post("tables/again", game=ann.game)
    offer = bob.get("table/result", game=bob.game)["way_on"]
    assert (offer["label"], offer["news"]) == ("Accept the rematch", "Ann would like a rematch.")
