"""Playing through the API as the page does."""


def next_move(table):
    """A legal move's body. `table` is the whole game, as `GET /api/game` gives it."""
    turn, move = table["turn"], {"game": table["game"], "move": table["move"]}
    if turn["prompt"] == "toss":
        dealt = [entry for entry in table["entries"] if entry["kind"] == "Dealt"][-1]
        return move | {"cards": dealt["cards"][: table["rules"]["tossed"]]}
    if turn["count"]:
        return move | {"points": 0}
    return move | {"cards": turn["playable"][:1]}


def caught_up(table, answer):
    """The whole game, from an answer that has only the new entries."""
    return answer | {"entries": table["entries"][: answer["seen"]] + answer["entries"]}


def choose(client, **settings):
    for name, value in settings.items():
        response = client.post("/api/settings/choose", json={"name": name, "value": value})
        assert response.status_code == 200, response.text


def play_until(client, prompt):
    table = client.get("/api/game").json()
    while table["turn"]["prompt"] != prompt:
        response = client.post("/api/game/move", json=next_move(table))
        assert response.status_code == 200, response.text
        table = caught_up(table, response.json())
    return table
